//! Unions of intervals, however they were written.

use super::value::{Shape, Value};
use crate::{budget::Budget, formula::Formula};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Region {
    /// The `x` of `x > 3`.
    pub variable: Option<Formula>,
    /// In order and apart, if their ends are numbers.
    intervals: Vec<[End; 2]>,
}

/// A value, and whether it belongs to its interval. An infinite end has none.
pub type End = Option<(Formula, bool)>;

impl Region {
    pub fn between(low: End, high: End) -> Self {
        Self { variable: None, intervals: vec![[low, high]] }
    }

    pub fn point(value: Formula) -> Self {
        Self::between(Some((value.clone(), true)), Some((value, true)))
    }

    /// An interval, a set of numbers, an inequality, or a list of those.
    pub fn of(value: &Value) -> Option<Self> {
        match value.unnamed() {
            Value::Region(region) => Some(region.clone()),
            Value::Group(Shape::Brackets(has_low, has_high), ends) => {
                let [low, high] = &ends[..] else { return None };
                let interval = [end(low, *has_low, true)?, end(high, *has_high, false)?];
                let is_backwards = place(&interval, 0).zip(place(&interval, 1)).is_some_and(|(low, high)| low >= high);
                (!is_backwards).then(|| Self { variable: None, intervals: vec![interval] })
            }
            Value::Group(Shape::Set | Shape::List, items) => {
                let part = |item: &Value| item.unnamed().formula().map(Self::point).or_else(|| Self::of(item));
                Self::union(items.iter().map(part).collect::<Option<_>>()?)
            }
            _ => None,
        }
    }

    /// There is none of regions in different variables.
    pub fn union(parts: Vec<Self>) -> Option<Self> {
        let variable = parts.iter().find_map(|part| part.variable.clone());
        if parts.iter().any(|part| part.variable.is_some() && part.variable != variable) {
            return None;
        }
        let mut intervals: Vec<_> = parts.into_iter().flat_map(|part| part.intervals).collect();
        if !is_numeric(&intervals) {
            return Some(Self { variable, intervals });
        }
        let at = |interval: &[End; 2], side| place(interval, side).unwrap_or_default();
        let is_closed = |end: &End| end.as_ref().is_some_and(|end| end.1);
        intervals.sort_by(|a, b| at(a, 0).total_cmp(&at(b, 0)).then(is_closed(&b[0]).cmp(&is_closed(&a[0]))));
        let mut merged: Vec<[End; 2]> = Vec::new();
        for next in intervals {
            let touches = |last: &&mut [End; 2]| {
                at(&next, 0) < at(last, 1)
                    || at(&next, 0) == at(last, 1) && (is_closed(&next[0]) || is_closed(&last[1]))
            };
            match merged.last_mut().filter(touches) {
                Some(last) if (at(&next, 1), is_closed(&next[1])) > (at(last, 1), is_closed(&last[1])) => {
                    [_, last[1]] = next;
                }
                Some(_) => {}
                None => merged.push(next),
            }
        }
        Some(Self { variable, intervals: merged })
    }

    pub fn intersection(parts: &[Self]) -> Option<Self> {
        Self::union(parts.iter().map(Self::complement).collect::<Option<_>>()?)?.complement()
    }

    pub fn complement(&self) -> Option<Self> {
        if self.intervals.len() > 1 && !is_numeric(&self.intervals) {
            return None;
        }
        let flipped = |end: &End| end.clone().map(|(value, is_closed)| (value, !is_closed));
        let (mut intervals, mut gap) = (Vec::new(), Some(None));
        for [low, high] in &self.intervals {
            intervals.extend(gap.filter(|_| low.is_some()).map(|start| [start, flipped(low)]));
            gap = high.is_some().then(|| flipped(high));
        }
        intervals.extend(gap.map(|start| [start, None]));
        Some(Self { variable: self.variable.clone(), intervals })
    }

    pub fn is_empty(&self) -> bool {
        self.intervals.is_empty()
    }

    pub fn equals(&self, other: &Self, budget: &mut Budget) -> bool {
        let mut same = |a: &End, b: &End| match (a, b) {
            (Some(a), Some(b)) => a.1 == b.1 && a.0.equals(&b.0, budget) == Ok(true),
            _ => a == b,
        };
        let mut within = |some: &Self, all: &Self| {
            some.intervals.iter().all(|a| all.intervals.iter().any(|b| same(&a[0], &b[0]) && same(&a[1], &b[1])))
        };
        within(self, other) && within(other, self)
    }
}

/// A value as the low or the high end of an interval.
pub fn end(value: &Value, is_closed: bool, is_low: bool) -> Option<End> {
    match value {
        Value::Infinity { is_negative } => (*is_negative == is_low).then_some(None),
        _ => Some(Some((value.formula()?, is_closed))),
    }
}

fn place(interval: &[End; 2], side: usize) -> Option<f64> {
    // Adding zero makes −0 sort as 0.
    interval[side].as_ref().map_or(Some([f64::NEG_INFINITY, f64::INFINITY][side]), |end| Some(end.0.near()? + 0.0))
}

fn is_numeric(intervals: &[[End; 2]]) -> bool {
    intervals.iter().all(|interval| place(interval, 0).and(place(interval, 1)).is_some())
}
