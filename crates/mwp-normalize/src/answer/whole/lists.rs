//! The outer layer: what brackets hold, and what commas and "or" part.

use super::{
    Place, Reader,
    token::{Bracket, Command, Piece, Token},
};
use crate::{
    Op,
    answer::{
        region::Region,
        value::{Number, Shape, Value},
    },
    formula::Function,
};

impl Reader<'_> {
    pub(super) fn bracketed(&mut self, opener: Bracket, closer: Bracket, content: &[Piece]) -> Option<Value> {
        use Bracket::*;
        let number = |formula| Value::Number(Number::new(formula, super::span(content)));
        match (opener, closer) {
            (Round | Square, Round | Square) if content.iter().any(|piece| piece.is_any(",;")) => {
                let items = self.each(content, ",;", Self::relation)?;
                Some(Value::Group(Shape::Brackets(opener == Square, closer == Square), items))
            }
            _ if opener != closer => None,
            (Round | Square, _) => self.list(content),
            (Angle, _) => Some(Value::Group(Shape::Brackets(false, false), self.each(content, ",", Self::relation)?)),
            (Set, _) if content.is_empty() => Some(Value::Region(Region::default())),
            (Brace, _) if let Some(at) = content.iter().position(is_infix_command) => {
                let (above, below) = (self.list(&content[..at])?.formula()?, self.list(&content[at + 1..])?.formula()?);
                let is_over = content[at].token == Token::Command(Command::Over);
                if is_over { above.apply(Op::Div, &below, self.budget) } else { above.choose(&below, self.budget) }
                    .ok()
                    .map(number)
            }
            (Set | Brace, _) => Some(match self.list(content)? {
                Value::Group(Shape::List, items) => Value::Group(Shape::Set, self.distinct(items)),
                region @ Value::Region(_) => region,
                value if opener == Set => Value::Group(Shape::Set, vec![value]),
                value => value,
            }),
            (Bar | Floor | Ceil, _) => {
                let function = [(Bar, Function::Abs), (Floor, Function::Floor), (Ceil, Function::Ceil)];
                let (_, function) = function.into_iter().find(|it| it.0 == opener)?;
                function.of(&self.list(content)?.formula()?, self.budget).ok().map(number)
            }
            (Matrix, _) => {
                let rows: Vec<_> =
                    rows(content).map(|row| self.each(row, "&", Self::relation)).collect::<Option<_>>()?;
                let columns = rows.first()?.len();
                rows.iter()
                    .all(|row| row.len() == columns)
                    .then(|| Value::Group(Shape::Matrix { columns }, rows.concat()))
            }
            (Cases, _) => {
                let row = |row: &[Piece]| {
                    let mut row: Vec<Piece> = row.iter().filter(|piece| !piece.is('&')).cloned().collect();
                    row.pop_if(|last| last.is_any(",.;"));
                    self.relation(&row)
                };
                Some(Value::Group(Shape::List, rows(content).map(row).collect::<Option<_>>()?))
            }
        }
    }

    pub(super) fn list(&mut self, pieces: &[Piece]) -> Option<Value> {
        if pieces.iter().any(|piece| piece.is(';')) {
            return Some(Value::Group(Shape::Sequence, self.each(pieces, ";", Self::unordered)?));
        }
        self.unordered(pieces)
    }

    fn unordered(&mut self, pieces: &[Piece]) -> Option<Value> {
        // The comma of ", and" parts nothing more.
        let is_idle = |at: usize| pieces[at].is(',') && pieces.get(at + 1).is_some_and(|next| next.is_any("∧∨"));
        if !pieces.iter().any(|piece| piece.is_any(",∧∨")) {
            return self.relation(pieces);
        }
        let pieces: Vec<Piece> = (0..pieces.len()).filter(|&at| !is_idle(at)).map(|at| pieces[at].clone()).collect();
        let mut items = self.each(&pieces, ",∧∨", Self::relation)?;
        let has_or = pieces.iter().any(|piece| piece.is('∨'));

        if items.iter().any(|item| matches!(item, Value::Region(_))) {
            let regions: Option<Vec<_>> = items.iter().map(Region::of).collect();
            let common = regions.filter(|_| !has_or).and_then(|regions| Region::intersection(&regions));
            let list = Value::Group(Shape::List, items);
            // "x < 1 and x > 3" can only mean both parts.
            return Some(common.filter(|it| !it.is_empty()).or_else(|| Region::of(&list)).map_or(list, Value::Region));
        }
        let is_text = |item: &Value| matches!(item, Value::Text(_));
        let is_remark = !is_text(&items[0])
            && items.iter().any(|item| is_text(item) && item.as_text().is_some_and(|it| it.len() > 1));
        let units: Vec<_> = items.iter().map(|item| item.as_number().and_then(|number| number.unit)).collect();
        let is_one_measure = units.windows(2).any(|pair| pair[1].zip(pair[0]).is_some_and(|(a, b)| a.is_part_of(b)));
        // In prose "5 or 6" is a doubt, but "x = 5 or x = 6" gives two roots.
        let is_doubt = has_or
            && self.place == Place::Prose
            && matches!(items[0], Value::Number(_) | Value::Text(_))
            && !self.written(&pieces).contains(r"\text");
        if is_remark || is_one_measure || is_doubt {
            return None;
        }
        if has_or {
            items = self.distinct(items);
        }
        if items.len() == 1 { items.pop() } else { Some(Value::Group(Shape::List, items)) }
    }

    pub(super) fn each(
        &mut self,
        pieces: &[Piece],
        separators: &str,
        read: fn(&mut Self, &[Piece]) -> Option<Value>,
    ) -> Option<Vec<Value>> {
        pieces.split(|piece| piece.is_any(separators)).map(|part| read(self, part)).collect()
    }
}

fn rows(content: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    content.split(|piece| piece.is('⏎')).filter(|row| !row.is_empty())
}

fn is_infix_command(piece: &Piece) -> bool {
    matches!(piece.token, Token::Command(Command::Over | Command::Choose))
}
