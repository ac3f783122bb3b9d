//! Expands alternatives, lists and the words cast for one telling. Numbers are left for later.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::{RngExt, seq::index};

use super::{Random, pick};

/// Lists may use lists, so expansion is cut off after this many replacements or at this length.
const MAX_REPLACEMENTS: usize = 500;
pub const MAX_BYTES: usize = 20_000;

const RECASTS: usize = 10;

pub type Lists = BTreeMap<String, Vec<String>>;

/// Words that stay the same throughout a problem.
#[derive(Debug, Clone)]
pub struct Role {
    /// Each group takes a different entry, and each name in it one of the entry's fields.
    pub groups: Vec<Vec<String>>,
    pub entries: Vec<String>,
}

pub struct Words<'a> {
    lists: &'a Lists,
    cast: BTreeMap<&'a str, String>,
    /// Which side of every `<this|that>` is taken.
    second: bool,
}

impl<'a> Words<'a> {
    pub fn cast(roles: &'a [Role], lists: &'a Lists, random: &mut Random) -> Result<Self, String> {
        let mut words = Self { lists, cast: BTreeMap::new(), second: random.random_bool(0.45) };
        for role in roles {
            // Different entries can expand to the same word, which would make two things one.
            for _ in 0..RECASTS {
                words.fill(role, random)?;
                if role.groups.iter().map(|names| words.cast.get(names[0].as_str())).all_unique() {
                    break;
                }
            }
        }
        Ok(words)
    }

    fn fill(&mut self, role: &'a Role, random: &mut Random) -> Result<(), String> {
        let chosen = index::sample(random, role.entries.len(), role.groups.len());
        for (names, entry) in role.groups.iter().zip(chosen) {
            for (name, field) in names.iter().zip(role.entries[entry].split('/')) {
                let word = self.expand(field, random)?;
                self.cast.insert(name, word);
            }
        }
        Ok(())
    }

    pub fn expand(&self, template: &str, random: &mut Random) -> Result<String, String> {
        let mut text = template.to_owned();
        let mut done = 0;
        for _ in 0..MAX_REPLACEMENTS {
            let Some(start) = text[done..].find(['[', '<', '{']).map(|offset| done + offset) else { return Ok(text) };
            let (parts, mut end) = bracketed(&text, start)?;
            let replacement = match text.as_bytes()[start] {
                b'[' => parts[random.random_range(0..parts.len())].to_owned(),
                b'<' => parts[usize::from(self.second) % parts.len()].to_owned(),
                _ => {
                    let Some(word) = self.look_up(&text[start + 1..end - 1], random)? else {
                        done = end;
                        continue;
                    };
                    let is_plural = text[end..].starts_with('s');
                    end += usize::from(is_plural);
                    if is_plural { mwp_text::plural(word) } else { word.to_owned() }
                }
            };
            text.replace_range(start..end, &replacement);
            if text.len() > MAX_BYTES {
                break;
            }
        }
        Err("a sentence keeps growing; does a list use itself?".into())
    }

    /// An entry of a list that need not exist, expanded.
    pub fn any_of(&self, list: &str, random: &mut Random) -> Result<Option<String>, String> {
        let entry = self.lists.get(list).and_then(|entries| pick(entries, random));
        entry.map(|entry| self.expand(entry, random)).transpose()
    }

    /// `None` for a number.
    fn look_up(&self, name: &str, random: &mut Random) -> Result<Option<&str>, String> {
        match self.cast.get(name).or_else(|| pick(self.lists.get(name)?, random)) {
            Some(word) => Ok(Some(word)),
            None if name.find(['%', '/', ':']).unwrap_or(name.len()) == 1 => Ok(None),
            None => Err(format!("`{{{name}}}` is neither a word of the story nor a list")),
        }
    }
}

/// The alternatives in the bracket that opens at `start`, and the position after it.
fn bracketed(text: &str, start: usize) -> Result<(Vec<&str>, usize), String> {
    let (mut parts, mut from, mut depth) = (Vec::new(), start + 1, 0);
    for (position, byte) in text.bytes().enumerate().skip(start + 1) {
        match byte {
            b'[' | b'<' | b'{' => depth += 1,
            b']' | b'>' | b'}' if depth > 0 => depth -= 1,
            b'|' | b']' | b'>' | b'}' if depth == 0 => {
                parts.push(&text[from..position]);
                from = position + 1;
                if byte != b'|' {
                    return Ok((parts, from));
                }
            }
            _ => {}
        }
    }
    Err("a bracket is not closed".into())
}
