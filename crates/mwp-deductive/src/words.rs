//! Which words of a problem are the same one, and which share a clause.

use std::collections::HashMap;

use mwp_model::Input;

/// For each word, the place where it first stands, in the singular or the plural. Numbers and punctuation have none.
pub fn stems(input: &Input) -> Vec<Option<usize>> {
    let mut firsts = HashMap::new();
    let words = input.words().iter().enumerate();
    words
        .map(|(at, word)| {
            let is_word = word.starts_with(char::is_alphabetic) && !input.positions().contains(&at);
            is_word.then(|| *firsts.entry(stem(word)).or_insert(at))
        })
        .collect()
}

/// For each word, the number of its clause.
pub fn clauses(input: &Input) -> Vec<usize> {
    let ends_clause = |word: &String| word.chars().all(|c| ",.;?!，。；？！".contains(c));
    let clause_of = |ended: &mut usize, word| Some(std::mem::replace(ended, *ended + usize::from(ends_clause(word))));
    input.words().iter().scan(0, clause_of).collect()
}

/// Enough of a word to be the same in the singular and the plural. Trained weights depend on this rule.
fn stem(word: &str) -> &str {
    let stem = word.trim_end_matches(['s', 'e', 'i', 'y']);
    if stem.len() >= 3 { stem } else { word }
}
