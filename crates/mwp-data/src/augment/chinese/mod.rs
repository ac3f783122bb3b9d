//! Variants of Chinese problems. A question word stands where its answer does, which makes the grammar short.

mod asides;
mod reversal;

use std::ops::Range;

use itertools::Itertools;
use mwp_normalize::{Op, Rational};

use self::asides::{ASIDES, Aside};
use super::{
    Variation,
    origin::{Draft, Origin},
    random::Random,
};
use crate::{Kind, Quantity};

const STOPS: &str = "，,。．；;？?";
/// Words that tie a clause to the ones before it.
const LINKS: &str =
    "它 他 她 这 那 其 又 还 再 也 剩 余 现 后 只 正好 恰好 共 如果 若 要 则 就 但 而 且 结果 实际 每 平均 两";
const VERBS: &str = "有 卖出 卖了 售出 修了 看了 读了 运来 运走 运了 种了 栽了 植树 做了 生产 加工 用去 用了 行了 行驶 吃了 捐款 捐了 收了 摘了 买了 跳了 写了";

pub fn drafts(origin: &Origin, variation: Variation, random: &mut Random) -> Vec<Draft> {
    let Some(story) = Story::parse(origin) else { return Vec::new() };
    let facts = 0..story.clauses.len() - 1;
    match variation {
        Variation::Unanswerable => Vec::new(),
        Variation::Reversal => facts
            .flat_map(|at| story.clauses[at].quantities.iter().map(move |q| (at, q)))
            .filter_map(|(at, quantity)| story.reversal(at, quantity))
            .collect(),
        Variation::Reordering => facts.skip(1).filter_map(|at| story.swap(at - 1)).collect(),
        Variation::Distractor => ASIDES.iter().filter_map(|aside| story.with_aside(aside, random)).collect(),
        Variation::Question => facts.skip(1).filter_map(|at| story.questions(at - 1)).flatten().collect(),
    }
}

fn mentions(text: &str, list: &str) -> bool {
    list.split_whitespace().any(|word| text.contains(word))
}

/// Without the words that only introduce a condition or a question.
fn bare(clause: &str) -> &str {
    let openers = "请问 问： 问 求 那么 则 已知 如果".split(' ');
    openers.fold(clause, |clause, opener| {
        clause.strip_prefix(opener).filter(|rest| !rest.starts_with(['题', '：'])).unwrap_or(clause)
    })
}

struct Clause<'a> {
    span: Range<usize>,
    text: &'a str,
    /// The mark that ends it.
    stop: &'a str,
    quantities: Vec<&'a Quantity>,
}

impl<'a> Clause<'a> {
    /// The text before and after one of its quantities.
    fn around(&self, quantity: &Quantity) -> (&'a str, &'a str) {
        let span = quantity.span();
        (&self.text[..span.start - self.span.start], &self.text[span.end - self.span.start..])
    }

    /// `上午 | 卖出 | 25 | 台电扇`.
    fn count(&self) -> Option<(&'a str, &'static str, &'a Rational, &'a str)> {
        let [quantity] = self.quantities[..] else { return None };
        let (before, things) = self.around(quantity);
        let (subject, verb) = VERBS.split(' ').find_map(|verb| Some((before.strip_suffix(verb)?, verb)))?;
        let is_count =
            matches!(quantity.kind(), Kind::Integer | Kind::Decimal) && quantity.written() == quantity.value();
        let is_plain = !mentions(self.text, LINKS) && !mentions(self.text, "比 全 总 原 计划 多 少 倍 的 已 时");
        (is_count && is_plain && !things.is_empty()).then_some((subject, verb, quantity.value(), things))
    }

    /// What stands before 是, 比, 占 or 有.
    fn subject(&self) -> Option<&'a str> {
        let subject = &self.text[..self.text.find(['是', '比', '占', '有'])?];
        (subject.chars().count() > 1 && !mentions(self.text, LINKS) && bare(self.text) == self.text).then_some(subject)
    }
}

/// A problem as clauses, of which the last is its one question.
struct Story<'a> {
    origin: &'a Origin,
    clauses: Vec<Clause<'a>>,
}

impl<'a> Story<'a> {
    fn parse(origin: &'a Origin) -> Option<Self> {
        let text = origin.text().trim_end();
        let quantities = origin.quantities();
        let stops = text
            .match_indices(|c| STOPS.contains(c))
            .filter(|(at, _)| !quantities.iter().any(|q| q.span().contains(at)));
        let mut clauses = Vec::new();
        let mut start = 0;
        for (end, stop) in stops.chain([(text.len(), "")]) {
            let quantities =
                quantities.iter().filter(|quantity| (start..end).contains(&quantity.span().start)).collect();
            if start < end {
                clauses.push(Clause { span: start..end, text: &text[start..end], stop, quantities });
            }
            start = end + stop.len();
        }
        let (question, facts) = clauses.split_last()?;
        // Brackets and quotes may reach across clauses, and a formula is no story.
        let is_prose = !mentions(text, "（ “ + * □") && !facts.iter().any(|fact| mentions(fact.text, "多少 几 ="));
        (is_prose && !facts.is_empty() && mentions(question.text, "多少 几 =")).then_some(Self { origin, clauses })
    }

    fn told(clauses: &[Clause]) -> String {
        clauses.iter().flat_map(|clause| [clause.text, clause.stop]).collect()
    }

    /// Swaps a clause with the next, if each has a subject of its own.
    fn swap(&self, at: usize) -> Option<Draft> {
        let [first, second, next, ..] = &self.clauses[at..] else { return None };
        let is_parallel = self.parallel(at).is_some_and(|(a, _)| first.text.starts_with(a) && !a.contains('第'));
        let compares = || {
            let (subject, _) = (first.subject()?, second.subject()?);
            let (_, compared) = second.text.split_once(['是', '比', '占'])?;
            let topic: String = subject.chars().take(2).collect();
            Some(compared.starts_with(&topic) && !second.text.contains('第') && !first.quantities.is_empty())
        };
        let is_free = (next.subject().is_some() || at + 3 == self.clauses.len())
            && !mentions(next.text, "它 他 她 这 其")
            && !next.text.starts_with(['比', '是', '占', '每']);
        if !is_free || !is_parallel && compares() != Some(true) {
            return None;
        }
        let swapped = [second.text, first.stop, first.text, second.stop].concat();
        Some(self.origin.retold(Self::told(&self.clauses[..at]) + &swapped + &Self::told(&self.clauses[at + 2..])))
    }

    /// The subjects of two clauses that count the same thing for like subjects: 上午 and 下午, 甲车 and 乙车.
    fn parallel(&self, at: usize) -> Option<(&'a str, &'a str)> {
        let ((a, a_verb, _, a_things), (b, b_verb, _, b_things)) =
            (self.clauses[at].count()?, self.clauses[at + 1].count()?);
        let a = &a[a.char_indices().nth_back(b.chars().count().checked_sub(1)?)?.0..];
        let differences = a.chars().zip(b.chars()).filter(|(a, b)| a != b).count();
        (a_verb == b_verb && a_things == b_things && differences == 1 && b.chars().count() > 1).then_some((a, b))
    }

    fn questions(&self, at: usize) -> Option<Vec<Draft>> {
        let (a, b) = self.parallel(at)?;
        let ((_, verb, a_value, things), (_, _, b_value, _)) =
            (self.clauses[at].count()?, self.clauses[at + 1].count()?);
        let ((more, high), (fewer, low)) =
            [(a, a_value), (b, b_value)].into_iter().sorted_by(|a, b| b.1.cmp(a.1)).collect_tuple()?;
        let story = Self::told(&self.clauses[..=at]) + self.clauses[at + 1].text + "，";
        let done = if verb == "有" { "" } else { verb };
        let asked = [
            (format!("{a}和{b}一共{verb}多少{things}？"), a_value, Op::Add, b_value),
            (format!("{more}比{fewer}多{done}多少{things}？"), high, Op::Sub, low),
            (format!("{fewer}比{more}少{done}多少{things}？"), high, Op::Sub, low),
        ];
        Some(
            asked
                .into_iter()
                .filter_map(|(question, a, op, b)| self.origin.asking(story.clone() + &question, a, op, b))
                .collect(),
        )
    }

    fn with_aside(&self, aside: &Aside, random: &mut Random) -> Option<Draft> {
        let text = self.origin.text();
        let topic = aside.topics.split(' ').find(|topic| text.starts_with(topic) && !mentions(text, aside.clashes))?;
        let number = self.origin.idle_number(aside.numbers.clone(), random)?;
        let sentence = aside.sentence.replace('@', topic).replace('#', &number.to_string());
        // Only between sentences, and not where the next one points back.
        let starts_sentence = |&at: &usize| {
            at == 0
                || "。．".contains(self.clauses[at - 1].stop) && !mentions(self.clauses[at].text, "它 他 她 这 其 每")
        };
        let at = random.pick((0..self.clauses.len()).filter(starts_sentence))?;
        Some(self.origin.retold(format!(
            "{}{sentence}。{}",
            Self::told(&self.clauses[..at]),
            Self::told(&self.clauses[at..])
        )))
    }
}
