//! Stating the answer and asking for a given number instead.

use super::{Clause, Story, bare, mentions};
use crate::{
    Kind, Quantity,
    augment::origin::{Draft, short_decimal},
};

/// Whether a clause takes its subject from the one before, and would take another if it moved.
fn borrows_subject(clause: &str) -> bool {
    let adverbs = "正好 恰好 刚好 大约 约 还 却 就 也 又 只 仅".split(' ');
    let rest = adverbs.fold(bare(clause), |rest, adverb| rest.strip_prefix(adverb).unwrap_or(rest));
    rest.starts_with(['是', '比', '占', '为']) || rest.starts_with("相当") || rest.starts_with("等于")
}

impl Clause<'_> {
    /// The question word that can take a quantity's place. Only a share that ends the story can be asked for.
    fn question_word(&self, quantity: &Quantity, is_last: bool) -> Option<&'static str> {
        let text = self.text;
        let (before, after) = self.around(quantity);
        let is_in_digits = text[before.len()..text.len() - after.len()].contains(|c: char| c.is_ascii_digit());
        let is_fragment = text.ends_with(['后', '时', '前']) && !text.ends_with("小时")
            || text.starts_with(['按', '照', '以', '从', '在', '把', '若', '要', '当', '用', '给', '除'])
                && !text.starts_with("用去")
            || mentions(text, "： : 、 第几 约");
        let is_no_count = before.ends_with(['第', '前', '后', '按', '打', '以', '每'])
            || after.starts_with(['月', '折', '成', '多'])
            || mentions(after, "年级 出售 销售 优惠 又")
            || before.ends_with(['长', '高', '宽']) && before.chars().nth_back(2) == Some('一')
            || after.contains('的') && !before.ends_with('了');
        let ends_share = is_last
            && after.is_empty()
            && (before.ends_with(['多', '少', '了', '加', '产', '价', '低', '高'])
                || before.ends_with('的') && !before.contains('比'));
        match quantity.kind() {
            _ if is_fragment || is_no_count || !is_in_digits || borrows_subject(text) => None,
            Kind::Percent if ends_share => Some("百分之几"),
            Kind::Fraction if ends_share => Some("几分之几"),
            Kind::Integer | Kind::Decimal if (1..=6).contains(&after.chars().count()) => Some("多少"),
            _ => None,
        }
    }
}

impl Story<'_> {
    /// The question as a statement of its answer.
    fn answered(&self) -> Option<String> {
        let question = bare(self.clauses.last()?.text).replace('=', "是");
        let value = self.origin.value();
        let is_vague = mentions(
            &question,
            "至少 至多 最 约 第几 几时 几点 几折 几成 多少时间 多少路 多少分之 各 几个几 和是 ^ 你 算一算 想一想 猜",
        );
        if is_vague || question.matches("多少").count() + question.replace("几分之几", "几").matches('几').count() > 1
        {
            return None;
        }
        let (asked, answer) = if question.contains("几分之几") {
            ("几分之几", Some(format!("({value})")).filter(|fraction| !value.is_integer() && fraction.len() <= 7)?)
        } else if question.contains("百分之") {
            ("百分之几", short_decimal(&value.checked_mul(&100.into()).ok()?)? + "%")
        } else if question.contains("多少钱") {
            ("多少钱", short_decimal(value).filter(|_| !mentions(self.origin.text(), "角 分 万"))? + "元")
        } else {
            // Without a unit, a value below 1 may be a rate that wants a percent sign.
            let has_unit = !question.ends_with("多少") && !question.ends_with('几') && !question.contains("多少%");
            (
                if question.contains("多少") { "多少" } else { "几" },
                short_decimal(value).filter(|_| has_unit || *value > 1.into())?,
            )
        };
        question.contains(asked).then(|| question.replacen(asked, &answer, 1))
    }

    pub(super) fn reversal(&self, at: usize, quantity: &Quantity) -> Option<Draft> {
        let equation = self.origin.solved_for(quantity.value())?;
        let (clause, answer) = (&self.clauses[at], self.answered()?);
        let facts = &self.clauses[..self.clauses.len() - 1];
        let (before, after) = clause.around(quantity);
        let is_last = at + 1 == facts.len() && at > 0;
        let asked = clause.question_word(quantity, is_last)?;
        // 每行多少棵 is no question where another clause says 每行120棵.
        let start = bare(before).trim_start_matches("平均");
        let start: String = start.chars().take(if start.starts_with('每') { 2 } else { usize::MAX }).collect();
        let is_echoed = |other: &Clause| other.span != clause.span && !start.is_empty() && other.text.contains(&start);
        let is_lost = !is_last && start.chars().count() < 3 && mentions(self.origin.text(), "照这样");
        if is_lost || self.clauses.iter().any(|other| is_echoed(other) || bare(other.text).is_empty()) {
            return None;
        }
        // The last fact can simply become the question. An earlier one stays, since later clauses may lean on it.
        let mut text = Self::told(&facts[..at]);
        if is_last {
            let is_tied = borrows_subject(&answer) || mentions(&answer, "这样 其余 其中") || before.contains('后');
            (!is_tied).then_some(())?;
        } else {
            (clause.quantities.len() == 1 && !before.is_empty()).then_some(())?;
            text += &format!("{before}若干{after}{}{}", clause.stop, Self::told(&facts[at + 1..]));
        }
        Some(Draft { text: format!("{text}{answer}，{}{asked}{after}？", self.recalled(at, before)), equation })
    }

    /// The start of a clause, as it reads when the story has gone on: 一根绳长 as 这根绳长, 仓库有 as 仓库原来有.
    fn recalled(&self, at: usize, start: &str) -> String {
        let is_introduction = at == 0 && start.starts_with('一') && start.chars().count() > 2;
        let start = if is_introduction { start.replacen('一', "这", 1) } else { bare(start).to_owned() };
        let start = start.strip_prefix("其中").unwrap_or(&start);
        let has_changed = at == 0 && mentions(self.origin.text(), "还剩 现在 现有 又") && !mentions(start, "原 共");
        match start.strip_suffix('有') {
            Some(owner) if has_changed => format!("{owner}原来有"),
            _ => start.to_owned(),
        }
    }
}
