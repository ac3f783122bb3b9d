//! Which words of a problem come back in it. A small encoder is slow to learn that two far words are the same one, and
//! yet that says whom the question is about, and which side of a comparison is known.

use mwp_model::Input;

use crate::words;

/// Longer repeats count as this long.
const LONGEST: usize = 3;
const LENGTHS: usize = LONGEST + 1;

/// What a word's repeat says, each with an id for every length.
#[derive(Clone, Copy)]
enum Echo {
    /// A word of the facts comes back in the question.
    Asked,
    /// There it follows "than" or the like.
    AskedAgainst,
    /// A word of the question stood in the facts.
    Told,
    Earlier,
    Later,
}

pub const IDS: usize = 5 * LENGTHS;

const ASKING: [&str; 11] = ["how", "what", "which", "who", "find", "when", "几", "谁", "哪", "吗", "求"];
const COMPARING: [&str; 6] = ["than", "as", "比", "是", "占", "与"];

/// The ids of each word of an input. Numbers and punctuation have none.
pub fn of(input: &Input) -> Vec<Vec<usize>> {
    let (words, stems, clauses) = (input.words(), words::stems(input), words::clauses(input));
    let asks = |&at: &usize| {
        ASKING.contains(&words[at].as_str())
            || words[at] == "多少"
            || at > 0 && words[at - 1] == "多" && words[at] == "少"
    };
    let last = (0..words.len()).rfind(asks).or_else(|| stems.iter().rposition(Option::is_some));
    let question = last.map_or(0, |last| clauses.partition_point(|&clause| clause < clauses[last]));
    let against = (question..words.len()).find(|&at| COMPARING.contains(&words[at].as_str())).unwrap_or(words.len());

    // The length of the longest repeat that a word is part of, with its twin among some places.
    let repeat = |at: usize, places: std::ops::Range<usize>| {
        let same = |a: Option<usize>, b: Option<usize>| {
            let stem = |place: Option<usize>| *stems.get(place?)?;
            stem(a).is_some() && stem(a) == stem(b)
        };
        let length = |twin: usize| {
            let after = (1..LONGEST).take_while(|by| same(Some(at + by), Some(twin + by))).count();
            let before = (1..LONGEST).take_while(|&by| same(at.checked_sub(by), twin.checked_sub(by))).count();
            (1 + before + after).min(LONGEST)
        };
        places.filter(|&twin| stems[twin] == stems[at] && clauses[twin] != clauses[at]).map(length).max().unwrap_or(0)
    };
    let ids = |at: usize| {
        let echoes = match stems[at] {
            None => Vec::new(),
            Some(_) if at >= question => vec![(Echo::Told, 0..question)],
            Some(_) => vec![
                (Echo::Asked, question..against),
                (Echo::AskedAgainst, against..words.len()),
                (Echo::Earlier, 0..at),
                (Echo::Later, at..question),
            ],
        };
        echoes.into_iter().map(|(echo, places)| echo as usize * LENGTHS + repeat(at, places)).collect()
    };
    (0..words.len()).map(ids).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use mwp_data::Reader;

    use super::*;

    #[test]
    fn a_word_knows_where_it_comes_back() {
        let text = "Ann has 5 red berries. Bob has 3 plums. How many more red berry pies has Bob than Ann? ";
        let input = Input::new(&Reader::default().read(text).unwrap()).unwrap();
        let all = of(&input);
        let lengths = |word: &str| {
            let at = input.words().iter().position(|it| it == word).unwrap();
            all[at].iter().map(|id| id % LENGTHS).collect_vec()
        };
        assert_eq!(lengths("ann"), [0, 1, 0, 0]);
        assert_eq!(lengths("berries"), [2, 0, 0, 0]);
        assert_eq!(lengths("has"), [1, 0, 0, 1]);
        assert_eq!([lengths("berry"), lengths("pies")], [[2], [0]]);
    }
}
