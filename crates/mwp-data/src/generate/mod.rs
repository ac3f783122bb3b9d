//! A seeded generator of English and Chinese word problems from story files.

mod chinese;
mod english;
mod numbers;
mod parse;
mod people;
mod prose;
mod story;
mod template;

use rand::{RngExt, SeedableRng, distr::weighted::WeightedIndex};
use rand_chacha::ChaCha8Rng as Random;

use crate::Problem;
use story::{Story, Task};
use template::Lists;

macro_rules! embed {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../stories/", $name, ".txt")))),*] };
}

/// The names and texts of story files.
type Files = &'static [(&'static str, &'static str)];

const VOCABULARY: Files = embed!("words" "zh/words");
const ENGLISH: Files = embed! {
    "change" "compare" "combine" "groups" "money" "rates" "parts" "measures" "numbers" "product-scenes" "sum-scenes"
    "two-step-scenes" "workplaces" "questions" "everyday" "chains" "three-part-scenes" "gap-scenes" "proportions"
    "wording" "life-animals" "life-budgets" "life-hidden" "life-home" "life-outings" "life-paces" "life-people"
    "life-plans" "life-school" "life-shops" "life-sport" "life-travel" "life-work" "reading-amounts"
    "reading-conditions" "reading-frames" "reading-games" "reading-kitchen" "reading-nature" "reading-school"
    "reading-shops" "reading-travel" "reading-work" "upper-asked" "upper-averages" "upper-decimals" "upper-figures"
    "upper-fractional" "upper-fractions" "upper-percents" "upper-prices" "upper-ratios" "upper-shapes" "upper-speeds"
    "upper-textbook" "upper-units" "upper-world" "review-crafts" "review-family" "review-jobs" "review-land"
    "review-tales" "review-town" "sheet-change" "sheet-compare" "sheet-first" "sheet-groups" "sheet-money" "sheet-parts"
    "sheet-rates" "sheet-sharing" "sheet-steps" "sheet-turns" "review-brief" "review-class" "review-kitchen"
    "review-play" "review-science" "review-short" "review-verbs" "review-world" "sheet-charts" "sheet-tales"
    "sheet-voices"
};
const CHINESE: Files = embed! {
    "zh/change" "zh/compare" "zh/parts" "zh/groups" "zh/shopping" "zh/rates" "zh/travel" "zh/percents" "zh/fractions"
    "zh/shapes" "zh/units" "zh/puzzles" "zh/talk" "zh/scenes" "zh/playtime" "zh/wordings" "zh/steps" "zh/review-classic"
    "zh/review-daily" "zh/review-figures" "zh/review-longer" "zh/review-market" "zh/review-measures" "zh/review-mixed"
    "zh/review-more" "zh/review-school" "zh/review-shares" "zh/review-short" "zh/review-steps" "zh/review-upper"
    "zh/review-work"
};

/// The shares of problems with one step, two steps, and more.
const SHARES_BY_STEPS: [f64; 3] = [0.46, 0.39, 0.15];
const CHINESE_SHARES_BY_STEPS: [f64; 3] = [0.35, 0.45, 0.2];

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
    shares_by_steps: [f64; 3],
}

impl Generator {
    /// A generator with the built-in English stories.
    pub fn new() -> Self {
        Self::built_in(ENGLISH, SHARES_BY_STEPS)
    }

    /// A generator with the built-in Chinese stories.
    pub fn chinese() -> Self {
        Self::built_in(CHINESE, CHINESE_SHARES_BY_STEPS)
    }

    /// A generator with the built-in lists of words, but no stories.
    pub fn without_stories() -> Self {
        Self::built_in(&[], SHARES_BY_STEPS)
    }

    fn built_in(files: Files, shares_by_steps: [f64; 3]) -> Self {
        let mut generator = Self { lists: Lists::new(), stories: Vec::new(), shares_by_steps };
        for (file, text) in VOCABULARY.iter().chain(files) {
            generator.read(file, text).expect("the built-in files are well formed");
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
        extended.read(file, text)?;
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
        let class = |task: &Task| task.equation.operator_count().clamp(1, SHARES_BY_STEPS.len()) - 1;
        let mut totals = [0.0; SHARES_BY_STEPS.len()];
        for task in &tasks {
            totals[class(task)] += task.weight();
        }
        let chances = tasks.iter().map(|task| task.weight() * self.shares_by_steps[class(task)] / totals[class(task)]);
        let lottery = WeightedIndex::new(chances).ok();
        (1..).map_while(move |position| {
            let task = &tasks[random.sample(lottery.as_ref()?)];
            Some(task.tell(&self.lists, position, &mut random))
        })
    }

    /// The name of each story, with its number of questions.
    pub fn stories(&self) -> impl Iterator<Item = (&str, usize)> {
        self.stories.iter().map(|story| (story.name.as_str(), story.questions.len()))
    }

    fn read(&mut self, file: &str, text: &str) -> Result<(), StoryError> {
        parse::read(file, text, &mut self.lists, &mut self.stories)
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
