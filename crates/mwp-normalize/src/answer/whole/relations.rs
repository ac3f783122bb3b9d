//! Equations, inequalities, congruences, and operations on sets.

use super::{
    Reader,
    token::{Bracket, Piece, Token},
};
use crate::{
    Op,
    answer::{
        region::{Region, end},
        value::{Equation, Shape, Subject, Value},
    },
};

const RELATIONS: &str = "=≈<>≤≥≠∈";

impl Reader<'_> {
    pub(super) fn relation(&mut self, pieces: &[Piece]) -> Option<Value> {
        let Some(at) = pieces.iter().position(|piece| piece.is('‖')) else { return self.chain(pieces) };
        let value = self.chain(&pieces[..at])?;
        Some(Value::Residue(value.as_number()?.clone(), self.item(&pieces[at + 1..])?.formula()?))
    }

    fn chain(&mut self, pieces: &[Piece]) -> Option<Value> {
        let sign = |piece: &Piece| {
            if let Token::Sign(sign) = piece.token { RELATIONS.contains(sign).then_some(sign) } else { None }
        };
        let signs: Vec<char> = pieces.iter().filter_map(sign).collect();
        if signs.is_empty() {
            return self.sets(pieces);
        }
        let sides: Vec<&[Piece]> = pieces.split(|piece| piece.is_any(RELATIONS)).collect();
        let values = self.each(pieces, RELATIONS, Self::sets)?;
        let variable =
            |at: usize| values[at].formula().filter(|_| matches!(sides[at], [one] if one.letter().is_some()));
        let mut region = match (&signs[..], &values[..]) {
            _ if signs.iter().all(|sign| "=≈".contains(*sign)) => return self.equation(&signs, &sides, values),
            (['∈'], [_, set]) if self.subject(sides[0]) == Subject::Name => match set {
                Value::Group(Shape::Set, _) => return Some(set.clone()),
                _ => Region::of(set)?,
            },
            (['≠'], [_, value]) => variable(0).and(Region::point(value.formula()?).complement())?,
            _ => {
                let rises = signs.iter().all(|sign| "<≤".contains(*sign));
                (rises || signs.iter().all(|sign| ">≥".contains(*sign))).then_some(())?;
                let is_closed = |at: usize| "≤≥".contains(signs[at]);
                let is_fixed = |at: usize| values[at].formula().is_none_or(|formula| formula.is_constant());
                let unknown = (0..values.len()).find(|&at| {
                    variable(at).is_some_and(|it| !it.is_constant())
                        && at <= 1
                        && values.len() <= at + 2
                        && (0..values.len()).all(|other| other == at || is_fixed(other))
                });
                let Some(at) = unknown else {
                    let gap = |at: usize| {
                        let (low, high) = if rises { (at, at + 1) } else { (at + 1, at) };
                        Some((
                            values[high].formula()?.apply(Op::Sub, &values[low].formula()?, self.budget).ok()?,
                            is_closed(at),
                        ))
                    };
                    return (0..signs.len()).map(gap).collect::<Option<_>>().map(Value::Inequality);
                };
                let before = if at == 0 { None } else { end(&values[0], is_closed(0), rises)? };
                let after = values.get(at + 1).map_or(Some(None), |value| end(value, is_closed(at), !rises))?;
                if rises { Region::between(before, after) } else { Region::between(after, before) }
            }
        };
        region.variable = (0..values.len()).filter_map(variable).find(|it| !it.is_constant());
        Some(Value::Region(region))
    }

    fn equation(&mut self, signs: &[char], sides: &[&[Piece]], mut values: Vec<Value>) -> Option<Value> {
        // Of `10/3 ≈ 3.33` the answer is 10/3, and of `10/3 ≈ 4` it is 4.
        if let [.., Value::Number(exact), Value::Number(rounded)] = &values[..]
            && signs.ends_with(&['≈'])
            && rounded.rounds(exact, 1)
        {
            values.pop();
        }
        let last = values.len() - 1;
        let is_constant = |value: &Value| value.formula().is_some_and(|formula| formula.is_constant());
        let is_numeral = |at: usize| values[at].as_number().is_some_and(|number| number.places.is_some());
        // `5 = 6` is a list in disguise.
        for at in (0..last).filter(|&at| is_numeral(at) && is_numeral(last) && signs[at] == '=') {
            (self.distinct(vec![values[at].clone(), values[last].clone()]).len() == 1).then_some(())?;
        }
        let mut subject = self.subject(sides[0]);
        if subject != Subject::Name
            && last == 1
            && self.subject(sides[1]) == Subject::Name
            && sides[1][0].word().is_none()
        {
            values.reverse();
            subject = Subject::Name;
        }
        let (right, left) = (values.pop()?, values.into_iter().next());
        (subject == Subject::Name || !matches!(right, Value::Text(_))).then_some(())?;
        let Some(left) = left.filter(|left| {
            subject == Subject::Name || !is_constant(left) || !is_constant(&right) && right.formula().is_some()
        }) else {
            return Some(right);
        };
        if subject != Subject::Name && (last > 1 || self.distinct(vec![left.clone(), right.clone()]).len() == 1) {
            // A calculation, or an identity, arrives at its last side.
            return (last == 1 || is_constant(&right)).then_some(right);
        }
        Some(Value::Equation(Box::new(Equation { left, right, subject })))
    }

    fn subject(&self, side: &[Piece]) -> Subject {
        let is_capital = |piece: &Piece| piece.letter().is_some_and(|name| !name.starts_with(char::is_lowercase));
        let is_variable =
            |value: &Value| value.as_text().is_some() || value.formula().is_some_and(|it| !it.is_constant());
        let is_name = match side {
            [one] if let Token::Group(Bracket::Round | Bracket::Matrix, Value::Group(_, items)) = &one.token => {
                items.iter().all(is_variable)
            }
            [name] => name.letter().is_some_and(|name| name != "π") || name.word().is_some(),
            [name, Piece { token: Token::Group(Bracket::Round, _), .. }] => {
                name.letter().is_some_and(|name| !matches!(name, "x" | "y"))
            }
            _ => side.iter().all(|piece| is_capital(piece) || piece.word().is_some()),
        };
        let has_numeral = || {
            let text = self.written(side);
            text.match_indices(char::is_numeric).any(|(at, _)| !text[..at].trim_end_matches('{').ends_with('_'))
        };
        if is_name {
            Subject::Name
        } else if has_numeral() {
            Subject::Other
        } else {
            Subject::Quantity
        }
    }

    fn sets(&mut self, pieces: &[Piece]) -> Option<Value> {
        let mut signs = pieces.iter().filter(|piece| piece.is_any("∪∩∖"));
        if signs.clone().next().is_none() {
            return self.item(pieces);
        }
        let mut regions = self.each(pieces, "∪∩∖", Self::item)?.into_iter().map(|value| Region::of(&value));
        let first = regions.next()??;
        let combine = |left: Region, right: Option<Region>| match signs.next()?.token {
            Token::Sign('∪') => Region::union(vec![left, right?]),
            Token::Sign('∩') => Region::intersection(&[left, right?]),
            _ => Region::intersection(&[left, right?.complement()?]),
        };
        regions.try_fold(first, combine).map(Value::Region)
    }
}
