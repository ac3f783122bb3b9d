//! A seeded generator of English and Chinese word problems from story files.

mod chinese;
mod compose;
mod english;
mod formula;
mod moments;
mod numbers;
mod parse;
mod people;
mod prose;
mod question;
mod story;
mod template;
mod world;

use rand::{RngExt, SeedableRng, distr::weighted::WeightedIndex};
use rand_chacha::ChaCha8Rng as Random;

use crate::{Language, Numbers, Problem, Reader, Tokens};
use parse::Lines;
use story::{Story, Task};
use template::Lists;

/// The names and texts of story files, the shared lists first.
type Files = &'static [(&'static str, &'static str)];

include!(concat!(env!("OUT_DIR"), "/stories.rs"));

/// The shares of problems with one step, two, three, and more.
const SHARES_BY_STEPS: [f64; 4] = [0.34, 0.32, 0.18, 0.16];
/// How often the built-in stories give way to a set of composed problems.
const COMPOSED: f64 = 0.1;
/// The numbers that the embedded models have, besides a text's own and its conversions.
const CONSTANTS: [i64; 6] = [1, 2, 3, 4, 10, 100];

/// A story that cannot be read or told.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {reason}")]
pub struct StoryError {
    file: String,
    line: usize,
    reason: String,
}

/// Writes English or Chinese word problems, each with its equation and answer.
///
/// A story is a small world of facts about which several questions can be asked, so the same sentences lead to
/// different answers. `docs/generator.md` describes the format of story files.
///
/// ```
/// let mut generator = mwp_data::Generator::without_stories();
/// let story = "story shells
///     let a b = 2..30
///     - P [found|picked up] {a} shells and then {b} more
///     ? a + b: how many shells does P have";
/// generator.add_stories("beach.txt", story)?;
/// let problem = generator.problems(1).next().unwrap()?;
/// assert_eq!(problem.equation().unwrap().operator_count(), 1);
/// # Ok::<(), mwp_data::StoryError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    lists: Lists,
    stories: Vec<Story>,
    /// The language in which it also composes problems.
    composes: Option<Language>,
}

impl Generator {
    /// A generator with the built-in English stories.
    pub fn new() -> Self {
        Self::built_in(&EN[1..], Some(Language::English))
    }

    /// A generator with the built-in Chinese stories.
    pub fn chinese() -> Self {
        Self::built_in(&ZH[1..], Some(Language::Chinese))
    }

    /// A generator with the built-in lists of words, but no stories.
    pub fn without_stories() -> Self {
        Self::built_in(&[], None)
    }

    fn built_in(files: Files, composes: Option<Language>) -> Self {
        let mut generator = Self { lists: Lists::new(), stories: Vec::new(), composes };
        // A story may use the lists of any file, so those are read first.
        for pass in [Lines::Lists, Lines::Stories] {
            for (file, text) in [EN[0], ZH[0]].iter().chain(files) {
                generator.read(file, text, pass).expect("the built-in files are well formed");
            }
        }
        generator
    }

    /// Adds the lists and stories in `text`, after trying out each question. Errors call the text `file`.
    ///
    /// # Errors
    /// If the text is malformed, has no story, or has a question that cannot be told. Nothing is added then.
    pub fn add_stories(&mut self, file: &str, text: &str) -> Result<(), StoryError> {
        const TRIALS: usize = 20;
        let mut extended = self.clone();
        extended.read(file, text, Lines::All)?;
        let added = &extended.stories[self.stories.len()..];
        if added.is_empty() {
            return Err(StoryError { file: file.into(), line: 1, reason: "there is no story in the file".into() });
        }
        let mut random = Random::seed_from_u64(0);
        for task in added.iter().flat_map(Story::tasks) {
            for _ in 0..TRIALS {
                task.tell(&extended.lists, 0, &mut random)?;
            }
        }
        *self = extended;
        Ok(())
    }

    /// An endless series of problems that depends only on the stories and the seed; empty if there are no stories.
    ///
    /// An id is `STORY.QUESTION-POSITION`, both numbers counted from 1. An item is an error if a rare wording of an
    /// added story is faulty.
    pub fn problems(&self, seed: u64) -> impl Iterator<Item = Result<Problem, StoryError>> + '_ {
        let mut random = Random::seed_from_u64(seed);
        let tasks: Vec<_> = self.stories.iter().flat_map(Story::tasks).collect();
        let class = |task: &Task| task.steps().clamp(1, SHARES_BY_STEPS.len()) - 1;
        let mut totals = [0.0; SHARES_BY_STEPS.len()];
        for task in &tasks {
            totals[class(task)] += task.weight();
        }
        let chances = tasks.iter().map(|task| task.weight() * SHARES_BY_STEPS[class(task)] / totals[class(task)]);
        let lottery = WeightedIndex::new(chances).ok();
        let mut composed = Vec::new();
        (1..).map_while(move |position| {
            if let Some(language) = self.composes.filter(|_| composed.is_empty() && random.random_bool(COMPOSED)) {
                composed = compose::contrasting_set(language, &self.lists, position, &mut random);
            }
            if let Some(problem) = composed.pop() {
                return Some(Ok(problem));
            }
            let task = &tasks[random.sample(lottery.as_ref()?)];
            Some(task.tell(&self.lists, position, &mut random))
        })
    }

    /// The questions that would teach a model like the embedded ones nothing, each with the cause: most often the
    /// equation needs a number that the text neither states nor calls for.
    pub fn unteachable(&self) -> impl Iterator<Item = StoryError> + '_ {
        const TRIALS: usize = 3;
        let (reader, constants) = (Reader::new(Numbers::School, Tokens::Characters), CONSTANTS.map(Into::into));
        let mut random = Random::seed_from_u64(0);
        self.stories.iter().flat_map(Story::tasks).filter_map(move |task| {
            let mut fault = || {
                let problem = match task.tell(&self.lists, 0, &mut random) {
                    Ok(problem) => problem,
                    Err(error) => return Some(error),
                };
                let lessons = problem.lessons(&reader.read(problem.text()).ok()?);
                let unbound = lessons.iter().find_map(|lesson| lesson.bind(&constants)?.err()).map(|it| it.to_string());
                let is_lost = lessons.len() < problem.equations().len().max(1);
                let reason =
                    unbound.or(is_lost.then(|| "the answers do not match the questions as they are read".into()))?;
                Some(task.error(&format!("{reason}: {}", problem.text())))
            };
            (0..TRIALS).map(|_| fault()).collect::<Option<Vec<_>>>()?.pop()
        })
    }

    /// The entries of a list, of which only the last field.
    pub(crate) fn list(&self, name: &str) -> impl Iterator<Item = &str> {
        self.lists.get(name).into_iter().flatten().filter_map(|entry| entry.rsplit('/').next())
    }

    /// The name of each story, with its number of questions.
    pub fn stories(&self) -> impl Iterator<Item = (&str, usize)> {
        self.stories.iter().map(|story| (story.name.as_str(), story.questions.len()))
    }

    fn read(&mut self, file: &str, text: &str, lines: Lines) -> Result<(), StoryError> {
        parse::read(file, text, lines, &mut self.lists, &mut self.stories)
    }
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> Option<&'a T> {
    items.get(random.random_range(0..items.len().max(1)))
}
