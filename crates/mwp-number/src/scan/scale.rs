//! Whether equations count `28万元` as 28 or as 280000.
//!
//! Chinese problems that speak of 万元 throughout compute and answer in 万元. That only works while everything in the
//! same unit shares the scale, so a text that mixes scales is brought to the one that its question asks for.

use std::collections::HashMap;

use crate::Rational;

use super::{Found, numerals, times};
use crate::{
    Kind,
    folded::{Folded, is_han},
};

pub fn choose_units(text: &Folded, all: &mut [Found]) {
    let has_scale =
        |found: &Found| found.scale.is_some() || (found.start..found.end).any(|at| "万亿".contains(text.at(at)));
    let scaled_count = all.iter().filter(|found| has_scale(found)).count();
    if scaled_count == 0 {
        return;
    }
    let question = question(text);
    let mut by_unit: HashMap<_, Vec<&mut Found>> = HashMap::new();
    for found in all.iter_mut().filter(|found| found.kind == Kind::Decimal || found.scale.is_some()) {
        let unit = unit(text, found.end);
        if unit.is_some() || has_scale(found) {
            by_unit.entry(unit).or_default().push(found);
        }
    }
    for (unit, group) in by_unit.into_iter().filter(|(_, group)| group.iter().any(|found| has_scale(found))) {
        let scale_of = |found: &Found| found.scale.as_ref().map(|(_, scale)| scale.clone());
        let shared =
            scale_of(group[0]).filter(|first| group.iter().all(|found| scale_of(found).as_ref() == Some(first)));
        let counted_in = match &question {
            Some((scale, asked)) if *asked == unit || shared.is_none() && *scale != 1.into() => Some(scale.clone()),
            // A lone scale has nothing to cancel against: 3万本, 每本5元, 多少元?
            Some((scale, _)) if *scale == 1.into() && scaled_count == 1 => None,
            _ => shared,
        };
        for found in group {
            found.counted_in = counted_in.clone().filter(|scale| *scale != 1.into());
        }
    }
}

/// The start of the unit at a position, which is enough to tell units apart.
fn unit(text: &Folded, position: usize) -> Option<(char, char)> {
    let first = Some(text.at(position)).filter(|&c| is_han(c))?;
    let first = if "块钱".contains(first) { '元' } else { first };
    Some((first, if "千平立公".contains(first) { text.at(position + 1) } else { ' ' }))
}

/// The scale and unit of the last 多少.
fn question(text: &Folded) -> Option<(Rational, Option<(char, char)>)> {
    let start = (0..text.len())
        .rev()
        .find(|&end| text.ends(end, "多少") || text.ends(end, "几") && text.starts(end, "万 亿"))?;
    let (mut scale, mut end) = (Rational::from(1), start);
    while let Some(factor) = numerals::unit_at(text, end) {
        (scale, end) = (times(&scale, &factor.into())?, end + 1);
    }
    let unit = unit(text, end);
    (unit.is_some() || end > start).then_some((scale, unit))
}
