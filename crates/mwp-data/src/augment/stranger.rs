//! Questions about what their story lacks.

use std::{collections::HashMap, sync::LazyLock};

use itertools::Itertools;
use mwp_text::plural;

use super::random::Random;
use crate::Generator;

pub const CLASSIFIERS: &str = "个只本支枝张条件辆棵朵名位根颗头枚";

/// In each of these lists, no word is another's name for the same thing. So there is none of people: a pupil is a child.
const THINGS: [&str; 8] = ["thing", "food", "crop", "animal", "flower", "cheap", "dear", "baked"];
const NAMES: [&str; 2] = ["woman", "man"];
const CHINESE_THINGS: [&str; 11] =
    ["水果", "蔬菜", "点心", "文具", "藏品", "玩具", "树木", "花卉", "书籍", "动物", "zh-livestock"];
const CHINESE_NAMES: [&str; 3] = ["zh-woman", "zh-man", "zh-family"];
/// Their entries are a phrase, and after each `|` a word that would make it answerable.
const GUARDED: [&str; 6] =
    ["other-measure", "other-comparative", "other-weekday", "color", "zh-other-measure", "zh-other-grade"];
const UNASKED: [&str; 2] = ["unasked", "zh-unasked"];

static LISTS: LazyLock<HashMap<&str, Vec<String>>> = LazyLock::new(|| {
    let words = Generator::without_stories();
    let list = |name: &'static str| {
        let entries = words.list(name).filter(|entry| !entry.contains(['{', '[']));
        (name, entries.map(if THINGS.contains(&name) { plural } else { str::to_owned }).collect())
    };
    [&THINGS[..], &NAMES, &CHINESE_THINGS, &CHINESE_NAMES, &GUARDED, &UNASKED].concat().into_iter().map(list).collect()
});

pub struct Stranger<'a> {
    pub story: &'a str,
    pub question: &'a str,
    pub is_chinese: bool,
}

impl Stranger<'_> {
    /// The question, about another thing, person, day or measure.
    pub fn about_another(&self, random: &mut Random) -> Option<String> {
        let (things, names) =
            if self.is_chinese { (&CHINESE_THINGS[..], &CHINESE_NAMES[..]) } else { (&THINGS[..], &NAMES[..]) };
        let listed = |lists: &[&'static str]| {
            let entries = lists.iter().flat_map(|&list| LISTS[list].iter().map(move |entry| (phrase(entry), list)));
            entries.filter(|(word, _)| self.place(word).is_some()).collect_vec()
        };
        let mut words = listed(&[things, names].concat());
        let unlisted = [(self.counted_noun(), random.pick(things)?), (self.name(), random.pick(names)?)];
        let unlisted = unlisted.into_iter().filter_map(|(word, &list)| Some((word?, list)));
        words = words.into_iter().chain(unlisted).unique_by(|it| it.0).collect();
        words.retain(|(word, _)| self.story.contains(word));
        words.extend(listed(&GUARDED));

        let (word, list) = random.pick(words)?;
        let (at, other) = (self.place(word)?, self.foreign(list, random)?);
        Some([&self.question[..at], other, &self.question[at + word.len()..]].concat())
    }

    /// The question, about those of a colour, where the story tells none.
    pub fn about_some(&self, random: &mut Random) -> Option<String> {
        let (noun, text) = (self.counted_noun()?, self.text());
        let is_colourless = LISTS["color"].iter().all(|color| !text.contains(&format!(" {color}")));
        let (at, color) = (self.place(noun)?, random.pick(&LISTS["color"])?);
        (is_colourless && !self.is_chinese).then(|| format!("{}{color} {}", &self.question[..at], &self.question[at..]))
    }

    /// A question that has nothing to do with the story.
    pub fn unasked(&self, random: &mut Random) -> Option<String> {
        self.foreign(UNASKED[usize::from(self.is_chinese)], random).map(str::to_owned)
    }

    fn text(&self) -> String {
        [self.story, self.question].concat().to_lowercase()
    }

    /// An entry of a list that the text says nothing of.
    fn foreign(&self, list: &str, random: &mut Random) -> Option<&'static str> {
        let text = self.text();
        let is_absent = |word: &str| !text.contains(word.to_lowercase().trim_end_matches('s'));
        random.pick(LISTS[list].iter().filter(|entry| entry.split('|').all(is_absent))).map(|entry| phrase(entry))
    }

    /// Where the question has a whole word.
    fn place(&self, word: &str) -> Option<usize> {
        let is_whole = |&at: &usize| {
            self.question[..at].ends_with(' ') && !self.question[at + word.len()..].starts_with(char::is_alphabetic)
        };
        self.question.find(word).filter(|at| self.is_chinese || is_whole(at))
    }

    /// What the story counts and the question names.
    fn counted_noun(&self) -> Option<&str> {
        let mut after_numbers = self.story.split(|c: char| c.is_ascii_digit()).skip(1);
        if self.is_chinese {
            let nouns = after_numbers.filter_map(|it| it.strip_prefix(|c| CLASSIFIERS.contains(c)));
            let nouns = nouns.filter_map(|it| it.split(['，', '。', '、', '和', ',']).next());
            return nouns.filter(|noun| (2..=4).contains(&noun.chars().count())).find(|it| self.question.contains(it));
        }
        let asked = self.question.split_once("ow many ")?.1.trim_start_matches("more ").trim_start_matches("fewer ");
        let noun = asked.split(' ').next().filter(|noun| noun.ends_with('s') && noun.len() > 3)?;
        let is_unit =
            LISTS["other-measure"].iter().flat_map(|entry| entry.split('|')).any(|it| it == noun.trim_end_matches('s'));
        (!is_unit && after_numbers.any(|it| it.trim_start().starts_with(noun))).then_some(noun)
    }

    /// The first word of an English question that is written as a name is, and stands alone.
    fn name(&self) -> Option<&str> {
        let is_name = |word: &&str| word.len() > 2 && word.starts_with(|c: char| c.is_ascii_uppercase());
        let names = self.question.split([' ', '?', '\'', ',']).skip(1).filter(is_name);
        names.exactly_one().ok().filter(|name| !name.ends_with("day") && !self.is_chinese)
    }
}

fn phrase(entry: &str) -> &str {
    entry.split('|').next().unwrap_or(entry)
}
