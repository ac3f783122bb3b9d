//! Reads story files.

use itertools::Itertools;
use mwp_normalize::Rational;

use super::{
    StoryError,
    formula::{declared, formula, letter},
    numbers::{Declaration, Letters, Pool},
    question,
    story::{Fact, Story, Told},
    template::{Lists, Role},
};

const MAX_WEIGHT: usize = 100;

/// Which of a file's lines are read.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    All,
    Lists,
    Stories,
}

pub fn read(
    file: &str,
    text: &str,
    lines: Lines,
    lists: &mut Lists,
    stories: &mut Vec<Story>,
) -> Result<(), StoryError> {
    let first = stories.len();
    let error = |line, reason| StoryError { file: file.into(), line, reason };
    for (line, content) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim)) {
        let is_skipped = lines == if content.starts_with("list ") { Lines::Stories } else { Lines::Lists };
        if is_skipped || content.is_empty() || content.starts_with('#') {
            continue;
        }
        let (keyword, rest) = content.split_once(' ').unwrap_or((content, ""));
        let result = match (keyword, stories[first..].last_mut()) {
            ("list", _) => extend_list(rest, lists),
            ("story", _) => heading(rest, file, line, stories).map(|story| stories.push(story)),
            (_, Some(story)) => extend_story(story, keyword, rest, line, lists),
            (_, None) => Err("expected `story` or `list`".into()),
        };
        result.map_err(|reason| error(line, reason))?;
    }
    match stories[first..].iter().find(|story| story.questions.is_empty()) {
        Some(story) => Err(error(story.line, format!("story `{}` has no question", story.name))),
        None => Ok(()),
    }
}

fn extend_list(text: &str, lists: &mut Lists) -> Result<(), String> {
    let (name, text) = text.split_once(':').ok_or("expected `list NAME: entry, entry`")?;
    if name.trim().len() < 2 {
        return Err("a list's name needs two letters or more".into());
    }
    lists.entry(name.trim().into()).or_default().extend(entries(text));
    Ok(())
}

fn entries(text: &str) -> Vec<String> {
    text.split(',').map(|entry| entry.trim().to_owned()).collect()
}

fn heading(text: &str, file: &str, line: usize, known: &[Story]) -> Result<Story, String> {
    let mut words = text.split_whitespace();
    let name = words.next().ok_or("the story has no name")?.to_owned();
    if known.iter().any(|story| story.name == name) {
        return Err(format!("there is already a story `{name}`"));
    }
    let (mut shuffled, mut signed, mut weight) = (false, false, 1);
    for option in words {
        match option.strip_prefix('x').and_then(|times| times.parse().ok()) {
            Some(times @ 1..=MAX_WEIGHT) => weight = times,
            _ if option == "shuffled" => shuffled = true,
            _ if option == "signed" => signed = true,
            _ => {
                return Err(format!(
                    "expected `shuffled`, `signed` or a weight from `x1` to `x{MAX_WEIGHT}`, found {option:?}"
                ));
            }
        }
    }
    let (roles, numbers, facts, questions) = Default::default();
    Ok(Story { name, file: file.into(), line, weight, shuffled, signed, roles, numbers, facts, questions })
}

fn extend_story(story: &mut Story, keyword: &str, rest: &str, line: usize, lists: &Lists) -> Result<(), String> {
    let fact = |told| {
        let (text, vague) = rest.split_once("//").map_or((rest, None), |(text, vague)| (text, Some(vague.into())));
        Fact { told, text: text.into(), vague }
    };
    match keyword {
        "with" => rest.split(';').try_for_each(|part| role(part, lists).map(|role| story.roles.push(role)))?,
        "let" => {
            rest.split(';').try_for_each(|part| declaration(part, story, lists).map(|new| story.numbers.push(new)))?
        }
        "-" => story.facts.push(fact(Told::IfNeeded)),
        "+" => story.facts.push(fact(Told::Always)),
        "~" => story.facts.push(fact(Told::Sometimes)),
        "*" => story.facts.push(fact(Told::SometimesAnywhere)),
        "?" => story.questions.push(question::parse(rest, line, story.questions.len() + 1, &story.numbers)?),
        _ => return Err(format!("a line cannot start with {keyword:?}")),
    }
    Ok(())
}

fn role(text: &str, lists: &Lists) -> Result<Role, String> {
    let (names, source) = text.split_once(':').ok_or("expected `with NAMES: LIST`")?;
    let groups: Vec<Vec<String>> =
        names.split_whitespace().map(|group| group.split('/').map_into().collect()).collect();
    let entries = if source.contains(',') {
        entries(source)
    } else {
        lists.get(source.trim()).ok_or_else(|| format!("there is no list {:?}", source.trim()))?.clone()
    };
    if groups.iter().flatten().any(|name| name.len() < 2) {
        return Err("a word's name needs two letters or more; single letters are numbers".into());
    }
    if entries.len() < groups.len() {
        return Err("the list has fewer entries than there are names".into());
    }
    let fields = groups.iter().map(Vec::len).max().unwrap_or(0);
    match entries.iter().find(|entry| entry.split('/').count() < fields) {
        Some(entry) => Err(format!("the entry {entry:?} needs {fields} fields")),
        None => Ok(Role { groups, entries }),
    }
}

fn declaration(text: &str, story: &Story, lists: &Lists) -> Result<Declaration, String> {
    let (names, source) = text.split_once(['=', '~']).ok_or("expected `let LETTERS = RANGE` or `= FORMULA`")?;
    let letters: Vec<_> = names.split_whitespace().map(letter).try_collect()?;
    if Letters::of(letters.iter().copied()).meets(declared(&story.numbers)) {
        return Err(format!("{:?} is declared twice", names.trim()));
    }
    let source = source.trim();
    let pools = match lists.get(source) {
        Some(entries) => entries.iter().map(|entry| pool(entry)).try_collect()?,
        None if source.contains("..")
            || source.contains('|')
            || source.contains(['.', ':']) && pool(source).is_ok() =>
        {
            vec![pool(source)?]
        }
        None => {
            let [letter] = letters[..] else { return Err("a formula defines one letter".into()) };
            return Ok(Declaration::Derived {
                letter,
                formula: formula(source, &story.numbers)?,
                whole: text.contains('='),
            });
        }
    };
    Ok(Declaration::Drawn { letters, pools })
}

pub fn pool(text: &str) -> Result<Pool, String> {
    let time = |text: &str| {
        let (hour, minutes) = text.split_once(':')?;
        Some(Rational::from(60 * i64::from(hour.parse::<u8>().ok()?) + i64::from(minutes.parse::<u8>().ok()?)))
    };
    let number = |text: &str| {
        let value = time(text.trim()).or_else(|| text.trim().parse().ok());
        value
            .filter(|value| !value.is_zero())
            .ok_or_else(|| format!("{:?} is not a number other than zero", text.trim()))
    };
    let Some((low, rest)) = text.split_once("..") else {
        return text.split('|').map(number).try_collect().map(Pool::Choice);
    };
    let (high, step) = rest.split_once(" by ").unwrap_or((rest, "1"));
    let (low, high, step) = (number(low)?, number(high)?, number(step)?);
    let steps = high.checked_sub(&low).and_then(|width| width.checked_div(&step)).ok();
    let steps = steps.and_then(|steps| steps.floor().to_i64()).filter(|&steps| steps >= 0);
    Ok(Pool::Range { low, step, steps: steps.ok_or("the range is empty or too wide")? })
}
