//! Problems without an answer, made from those that have one.

use std::ops::Range;

use itertools::Itertools;
use mwp_normalize::{Expr, Node, Op, Rational};
use mwp_text::{Kind, Language, Numbers, Quantity, Reader, Reading, Refusal, Tokens};

use super::{
    random::Random,
    stranger::{CLASSIFIERS, Stranger},
};
use crate::Problem;

struct Sound {
    reading: Reading,
    template: Expr,
    /// Where the question starts. It runs to the end.
    question: usize,
    is_chinese: bool,
}

pub fn variants(problem: &Problem, limit: usize, random: &mut Random) -> Vec<Problem> {
    let Some(sound) = Sound::of(problem) else { return Vec::new() };
    let id = |number| format!("{}~unanswerable{number}", problem.id());
    let unanswerable = |text: Option<String>| Some((text?, Refusal::Unanswerable, None));
    // The subtler faults come up more often.
    let drafts = random
        .shuffled(vec![0, 0, 0, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5, 6, 6, 6, 6, 6])
        .into_iter()
        .filter_map(|way| match way {
            0 => unanswerable(sound.vague(random)),
            1 => unanswerable(sound.without_fact(random)),
            2 => unanswerable(sound.asking(|it| it.about_another(random))),
            3 => unanswerable(sound.asking(|it| it.unasked(random))),
            4 => unanswerable(sound.asking(|it| it.about_some(random))),
            5 => Some((
                sound.text()[..sound.question].trim_end_matches([' ', ',', '，']).to_owned(),
                Refusal::NoQuestion,
                None,
            )),
            _ => sound.overdrawn(random).map(|(text, equation)| (text, Refusal::Contradiction, Some(equation))),
        });
    let drafts =
        drafts.filter(|(text, ..)| text.contains(|c: char| c.is_ascii_digit())).unique_by(|(text, ..)| text.clone());
    let label = |((text, refusal, equation), number): ((_, _, Option<Expr>), _)| {
        Problem::new(id(number), text).with_equations(equation.into_iter().collect()).with_refusal(refusal)
    };
    drafts.take(limit).zip(1..).map(label).collect()
}

impl Sound {
    fn of(problem: &Problem) -> Option<Self> {
        problem.equation()?;
        let reading = Reader::new(Numbers::School, Tokens::Characters).read(problem.text()).ok()?;
        let lesson = problem.lessons(&reading).pop().filter(|lesson| lesson.reading == reading)?;
        let template = lesson.bind(&[1, 2, 3, 4, 10, 100].map(Into::into))?.ok()?.template().clone();
        let is_chinese = reading.language() == Language::Chinese;
        let mut sound = Self { reading, template, question: 0, is_chinese };
        sound.question = sound.clauses().last()?.start;
        let question = sound.text()[sound.question..].to_lowercase();
        let asks = question.starts_with("how ")
            || question.starts_with("what ")
            || question.contains("多少")
            || question.contains('几');
        (asks && sound.question > 0).then_some(sound)
    }

    fn text(&self) -> &str {
        self.reading.text()
    }

    /// Sentences, or in Chinese the runs between commas.
    fn clauses(&self) -> Vec<Range<usize>> {
        let tokens = self.reading.tokens().iter().tuple_windows();
        let starts = tokens.filter(|(before, mark, _)| {
            [".", "?", "!"].contains(&mark.text()) && !["mr", "mrs", "ms", "dr"].contains(&before.text())
                || self.is_chinese && mark.text() == ","
        });
        let starts = starts.map(|(.., next)| next.span().start);
        [0].into_iter()
            .chain(starts)
            .chain([self.text().len()])
            .tuple_windows()
            .map(|(start, end)| start..end)
            .collect()
    }

    fn replaced(&self, span: Range<usize>, words: &str) -> String {
        [&self.text()[..span.start], words, &self.text()[span.end..]].concat()
    }

    /// The numbers that the answer needs, and that neither the text nor common knowledge gives a second time.
    fn needed(&self) -> impl Iterator<Item = &Quantity> {
        let all = self.reading.quantities();
        let is_alone = move |quantity: &&Quantity| {
            all.iter().filter(|other| other.value() == quantity.value()).count() == 1
                && self.reading.conversions().iter().all(|conversion| conversion.value() != quantity.value())
                && matches!(quantity.kind(), Kind::Integer | Kind::Decimal)
                && *quantity.value() > 2.into()
        };
        all.iter()
            .enumerate()
            .filter(|(at, _)| self.template.nodes().contains(&Node::Quantity(*at)))
            .map(|(_, it)| it)
            .filter(is_alone)
    }

    fn vague(&self, random: &mut Random) -> Option<String> {
        let span = random.pick(self.needed())?.span();
        let (before, after) = (&self.text()[..span.start], &self.text()[span.end..]);
        if self.is_chinese {
            let classifier = after.chars().next().filter(|c| c.is_alphabetic())?;
            let (words, skipped) = if CLASSIFIERS.contains(classifier) {
                (random.pick(["一些", "一些", "许多", "很多", "不少"])?, classifier.len_utf8())
            } else {
                (random.pick(["若干", "若干", "好几"])?, 0)
            };
            return Some(self.replaced(span.start..span.end + skipped, words));
        }
        if let Some(sign) = before.trim_end().strip_suffix('$') {
            return Some(self.replaced(
                sign.len()..span.end,
                random.pick(["some money", "a few dollars", "a lot", "a certain amount"])?,
            ));
        }
        let bound = ["more than", "less than", "over"].map(|words| format!("{words} {}", &self.text()[span.clone()]));
        let is_object =
            ["ed ", " has ", " had ", " bought ", " are ", " were "].iter().any(|verb| before.ends_with(verb));
        let bound = random.pick(bound.iter().filter(|_| is_object)).map(String::as_str);
        let is_comparison = [" more", " fewer", " less", " times", " of "].iter().any(|word| after.starts_with(word));
        let words = ["some", "some", "several", "a few", "many", "a number of", "a lot of"].into_iter();
        let words = words.take(if is_comparison { 4 } else { 7 }).chain(bound);
        let is_free = after.starts_with(' ')
            && ![" a ", " the ", "total of ", "exactly "].iter().any(|word| before.ends_with(word));
        is_free.then(|| Some(self.replaced(span, random.pick(words)?)))?
    }

    /// A sum that loses a term is just a shorter sum, so only other equations serve.
    fn without_fact(&self, random: &mut Random) -> Option<String> {
        let is_sum = matches!(self.template.operators().last(), Some(Op::Add | Op::Sub));
        let has_sum = self.template.operators().any(|op| matches!(op, Op::Add | Op::Sub));
        let needed = self.needed().map(|quantity| quantity.span().start).collect_vec();
        let is_safe = |clause: &Range<usize>| {
            let is_opening = clause.start == 0 && self.template.operator_count() == 1 && is_sum;
            clause.end <= self.question && needed.iter().any(|at| clause.contains(at)) && (is_opening || !has_sum)
        };
        Some(self.replaced(random.pick(self.clauses().into_iter().filter(is_safe))?, ""))
    }

    fn asking(&self, question: impl FnOnce(&Stranger<'_>) -> Option<String>) -> Option<String> {
        let (story, own) = self.text().split_at(self.question);
        Some(story.to_owned() + &question(&Stranger { story, question: own, is_chinese: self.is_chinese })?)
    }

    /// Makes a stock smaller than what is taken from it.
    fn overdrawn(&self, random: &mut Random) -> Option<(String, Expr)> {
        let (Op::Sub, stock, taken) = self.template.split()? else { return None };
        let [Node::Quantity(index)] = *stock.nodes() else { return None };
        let (mut operands, quantity) = (self.reading.operands(), &self.reading.quantities()[index]);
        let most = taken.evaluate(&operands).ok()?.floor().to_i64()?.min(10_000);
        let is_left = ["left", "remain", "剩"].iter().any(|word| self.text()[self.question..].contains(word));
        if !is_left || taken.nodes().contains(&Node::Quantity(index)) || quantity.written() != quantity.value() {
            return None;
        }
        operands[index] =
            random.pick((2.max(most / 2)..most).map(Rational::from).filter(|number| !operands.contains(number)))?;
        Some((self.replaced(quantity.span(), &operands[index].to_string()), self.template.substitute(&operands)))
    }
}
