//! The number of English nouns.

const IRREGULAR_PLURALS: &[(&str, &str)] = &[
    ("calf", "calves"),
    ("child", "children"),
    ("deer", "deer"),
    ("fish", "fish"),
    ("foot", "feet"),
    ("goldfish", "goldfish"),
    ("goose", "geese"),
    ("leaf", "leaves"),
    ("knife", "knives"),
    ("life", "lives"),
    ("loaf", "loaves"),
    ("man", "men"),
    ("mango", "mangoes"),
    ("mouse", "mice"),
    ("person", "people"),
    ("potato", "potatoes"),
    ("quiz", "quizzes"),
    ("scarf", "scarves"),
    ("sheep", "sheep"),
    ("shelf", "shelves"),
    ("tomato", "tomatoes"),
    ("wolf", "wolves"),
    ("woman", "women"),
];

/// Singulars that the rules would get wrong.
const IN_E: &str = "cookie movie brownie pie tie smoothie calorie hoodie veggie zombie beanie rookie selfie goalie rose \
    house horse case vase purse prize nurse base course purchase suitcase blouse cheese hose dose expense quiche necklace";

/// The plural of a noun phrase: "red box", "loaf of bread".
pub fn plural(phrase: &str) -> String {
    let (head, tail) = phrase.split_at(phrase.find(" of ").unwrap_or(phrase.len()));
    let (before, noun) = head.split_at(head.rfind(' ').map_or(0, |space| space + 1));
    let noun = if let Some((_, plural)) = IRREGULAR_PLURALS.iter().find(|(singular, _)| *singular == noun) {
        (*plural).to_owned()
    } else if let Some(stem) = noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        format!("{stem}ies")
    } else if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        format!("{noun}es")
    } else {
        format!("{noun}s")
    };
    format!("{before}{noun}{tail}")
}

/// The singular of a word in lower case, if it looks like a plural.
pub fn singular(word: &str) -> Option<String> {
    if let Some((singular, _)) = IRREGULAR_PLURALS.iter().find(|(_, plural)| *plural == word) {
        return Some((*singular).to_owned());
    }
    let plain = word
        .strip_suffix('s')
        .filter(|_| word.len() > 3 && !word.ends_with("ss") && !["this", "times"].contains(&word))?;
    let stems = [word.strip_suffix("ies").map(|it| format!("{it}y")), word.strip_suffix("es").map(Into::into)];
    let shorter =
        stems.into_iter().flatten().find(|stem| plural(stem) == word && !IN_E.split(' ').any(|it| it == plain));
    Some(shorter.unwrap_or_else(|| plain.to_owned()))
}
