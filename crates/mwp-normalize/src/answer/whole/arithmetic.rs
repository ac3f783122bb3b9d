//! A formula, from pieces whose brackets are already values. Each pass takes one level of precedence.

use super::{
    Reader, span,
    token::{Bracket, Command, Piece, Token},
};
use crate::{
    Op, Rational,
    answer::{
        unit::Unit,
        value::{Number, Value},
    },
    formula::{Formula, Function},
};

#[derive(Clone)]
enum Term {
    Operand(Operand),
    Sign(char),
    Command(Command),
    Call(Call),
}

#[derive(Clone)]
struct Operand {
    value: Formula,
    kind: Kind,
    is_degrees: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Numeral,
    Group(Bracket),
    /// A function's value, which ends the argument of the function before it.
    Call,
    Other,
}

/// A function that awaits its argument.
#[derive(Clone)]
struct Call {
    function: Function,
    base: Option<Formula>,
    power: Option<Formula>,
}

impl Operand {
    fn new(value: Formula, kind: Kind) -> Self {
        Self { value, kind, is_degrees: false }
    }
}

impl Reader<'_> {
    pub(super) fn arithmetic(&mut self, pieces: &[Piece]) -> Option<Number> {
        let currency =
            pieces.iter().find_map(|it| if let Token::Currency(unit) = it.token { Some(unit) } else { None });
        // The k of `$40k` is no variable.
        if currency.is_some() && pieces.iter().any(|piece| matches!(piece.letter(), Some("k" | "K" | "m" | "M" | "B")))
        {
            return None;
        }
        let terms = self.terms(pieces)?;
        let terms = self.commands(terms)?;
        let terms = self.powers(terms)?;
        let terms = self.calls(terms)?;
        let Operand { value, is_degrees, .. } = self.sum(terms)?;

        let is_percent = pieces.last().is_some_and(|last| last.is('%'));
        let is_trim = |piece: &Piece| matches!(piece.token, Token::Currency(_)) || piece.is('°');
        let mut core = pieces.iter().filter(|piece| !is_trim(piece) && !piece.is_any("+-%"));
        let places = match (core.next().map(|piece| &piece.token), core.next()) {
            (Some(Token::Numeral(_, places)), None) => {
                places.map(|it| it.saturating_add(if is_percent { 2 } else { 0 }))
            }
            (Some(Token::Group(Bracket::Brace | Bracket::Round, Value::Number(inner))), None) if pieces.len() == 1 => {
                return Some(inner.clone());
            }
            _ => None,
        };
        let bare = &pieces[usize::from(is_trim(&pieces[0]))..pieces.len() - usize::from(is_trim(pieces.last()?))];
        Some(Number {
            places,
            is_percent,
            unit: currency.or(is_degrees.then_some(Unit::DEGREE)),
            ..Number::new(value, span(bare))
        })
    }

    fn terms(&mut self, pieces: &[Piece]) -> Option<Vec<Term>> {
        let (mut terms, mut pieces) = (Vec::new(), pieces.iter().peekable());
        while let Some(piece) = pieces.next() {
            let is_arguments = |next: &&Piece| matches!(next.token, Token::Group(Bracket::Round, _));
            terms.push(match &piece.token {
                Token::Currency(_) => continue,
                Token::Sign(sign) => Term::Sign(*sign),
                Token::Command(command) => Term::Command(*command),
                Token::Function(function) => Term::Call(Call { function: *function, base: None, power: None }),
                Token::Numeral(value, _) => Term::Operand(Operand::new(value.clone().into(), Kind::Numeral)),
                Token::Letter(name)
                    if name.starts_with(['f', 'g', 'h'])
                        && let Some(next) = pieces.next_if(is_arguments) =>
                {
                    let Token::Group(_, group) = &next.token else { return None };
                    let arguments =
                        if let Value::Group(_, items) = group { &items[..] } else { std::slice::from_ref(group) };
                    let arguments: Vec<Formula> = arguments.iter().map(Value::formula).collect::<Option<_>>()?;
                    let value = Formula::unknown_function(name, &arguments.iter().collect::<Vec<_>>(), self.budget);
                    Term::Operand(Operand::new(value.ok()?, Kind::Other))
                }
                Token::Letter(name) => Term::Operand(Operand::new(constant_or_variable(name), Kind::Other)),
                Token::Group(bracket, Value::Number(number)) => {
                    let product = number.also.as_deref().and_then(|also| also.product()).unwrap_or(number);
                    let is_degrees = product.unit == Some(Unit::DEGREE);
                    // Any other unit would be lost.
                    (is_degrees || product.unit.is_none()).then_some(())?;
                    Term::Operand(Operand { value: product.amount.formula(), kind: Kind::Group(*bracket), is_degrees })
                }
                _ => return None,
            });
        }
        Some(terms)
    }

    /// Fractions, roots and binomials, the scripts of functions, and functions with brackets. The result is reversed.
    fn commands(&mut self, terms: Vec<Term>) -> Option<Vec<Term>> {
        let mut after: Vec<Term> = Vec::new();
        for term in terms.into_iter().rev() {
            let term = match term {
                Term::Command(Command::Root(degree)) => {
                    let degree = take(&mut after, Kind::Group(Bracket::Square))
                        .map_or(Rational::from(degree).into(), |it| it.value);
                    Term::Operand(Operand::new(
                        self.apply(&operand(&mut after)?.value, Op::Root, &degree)?,
                        Kind::Other,
                    ))
                }
                Term::Command(command @ (Command::Fraction | Command::Binomial)) => {
                    let (above, below) = (operand(&mut after)?, operand(&mut after)?.value);
                    let value = match command {
                        Command::Fraction => self.apply(&above.value, Op::Div, &below)?,
                        _ => above.value.choose(&below, self.budget).ok()?,
                    };
                    Term::Operand(Operand { value, kind: Kind::Other, ..above })
                }
                Term::Call(mut call) => {
                    while let Some(Term::Sign(script)) = after.pop_if(|next| matches!(next, Term::Sign('_' | '^'))) {
                        let place = if script == '_' { &mut call.base } else { &mut call.power };
                        place.replace(operand(&mut after)?.value).is_none().then_some(())?;
                    }
                    match take(&mut after, Kind::Group(Bracket::Round)) {
                        Some(argument) => Term::Operand(self.call(call, argument)?),
                        None => Term::Call(call),
                    }
                }
                term => term,
            };
            after.push(term);
        }
        Some(after)
    }

    /// Signs after an operand, then powers from the right. Takes and gives the terms reversed.
    fn powers(&mut self, terms: Vec<Term>) -> Option<Vec<Term>> {
        let mut before: Vec<Term> = Vec::new();
        let mut terms = terms.into_iter().rev().peekable();
        while let Some(term) = terms.next() {
            let Term::Sign(sign @ ('!' | '%' | '°')) = term else {
                before.push(term);
                continue;
            };
            let mut last = operand(&mut before)?;
            match sign {
                '°' => last.is_degrees = true,
                '%' => last.value = self.apply(&last.value, Op::Div, &Rational::from(100).into())?,
                // `5!!` is no factorial of a factorial.
                _ if matches!(terms.peek(), Some(Term::Sign('!'))) => return None,
                _ => last.value = Function::Factorial.of(&last.value, self.budget).ok()?,
            }
            before.push(Term::Operand(last));
        }
        let mut after = Vec::new();
        while let Some(term) = before.pop() {
            if !matches!(term, Term::Sign('^')) {
                after.push(term);
                continue;
            }
            let is_negative = after.pop_if(|next| matches!(next, Term::Sign('-'))).is_some();
            let (base, exponent) = (operand(&mut before)?, operand(&mut after)?.value);
            let value = self.apply(&base.value, Op::Pow, &if is_negative { exponent.negated() } else { exponent })?;
            before.push(Term::Operand(Operand { value, ..base }));
        }
        Some(after)
    }

    /// Without brackets a function takes the product that follows it: `\sin 3x`. Takes and gives the terms reversed.
    fn calls(&mut self, terms: Vec<Term>) -> Option<Vec<Term>> {
        let mut after = Vec::new();
        for term in terms {
            let Term::Call(call) = term else {
                after.push(term);
                continue;
            };
            let mut argument = operand(&mut after)?;
            let is_factor = |next: &mut Term| matches!(next, Term::Operand(it) if it.kind != Kind::Call);
            while argument.kind != Kind::Group(Bracket::Brace)
                && let Some(Term::Operand(factor)) = after.pop_if(is_factor)
            {
                argument = self.joined(argument, Op::Mul, &factor)?;
            }
            after.push(Term::Operand(self.call(call, argument)?));
        }
        Some(after)
    }

    fn call(&mut self, Call { mut function, base, mut power }: Call, argument: Operand) -> Option<Operand> {
        let mut x = argument.value;
        if argument.is_degrees {
            x = self.apply(&x, Op::Mul, &Formula::pi())?;
            x = self.apply(&x, Op::Div, &Rational::from(180).into())?;
        }
        if power.take_if(|power| power.as_rational() == Some(&(-1).into())).is_some() {
            function = function.inverse()?;
        }
        let value = match base {
            Some(base) if function == Function::Log => x.logarithm(&base, self.budget),
            Some(_) => return None,
            None => function.of(&x, self.budget),
        };
        let value = power.into_iter().try_fold(value.ok()?, |value, power| self.apply(&value, Op::Pow, &power))?;
        Some(Operand::new(value, Kind::Call))
    }

    /// Products and sums, from the terms reversed.
    fn sum(&mut self, mut after: Vec<Term>) -> Option<Operand> {
        let (mut sum, mut product) = (None, signed(&mut after)?);
        let mut last = product.kind;
        loop {
            let op = match after.last() {
                None | Some(Term::Sign('+' | '-')) => Op::Add,
                Some(Term::Sign('*')) => after.pop().map(|_| Op::Mul)?,
                Some(Term::Sign('/' | '÷')) => after.pop().map(|_| Op::Div)?,
                // `5 6` and `x2` are no products.
                Some(Term::Operand(next)) if next.kind != Kind::Numeral || last == Kind::Group(Bracket::Round) => {
                    Op::Mul
                }
                _ => return None,
            };
            if op == Op::Add {
                let total = sum.take().into_iter().try_fold(product, |term, sum| self.joined(term, Op::Add, &sum))?;
                if after.is_empty() {
                    return Some(total);
                }
                (sum, product) = (Some(total), signed(&mut after)?);
                last = product.kind;
            } else {
                let factor = signed(&mut after)?;
                (last, product) = (factor.kind, self.joined(product, op, &factor)?);
            }
        }
    }

    fn joined(&mut self, left: Operand, op: Op, right: &Operand) -> Option<Operand> {
        let value = self.apply(&left.value, op, &right.value)?;
        Some(Operand { value, kind: Kind::Other, is_degrees: left.is_degrees || right.is_degrees })
    }

    fn apply(&mut self, left: &Formula, op: Op, right: &Formula) -> Option<Formula> {
        left.apply(op, right, self.budget).ok()
    }
}

fn constant_or_variable(name: &str) -> Formula {
    match name {
        "π" => Formula::pi(),
        "e" => Formula::e(),
        "i" => Formula::i(),
        _ => Formula::variable(name),
    }
}

fn operand(terms: &mut Vec<Term>) -> Option<Operand> {
    if let Term::Operand(operand) = terms.pop()? { Some(operand) } else { None }
}

/// The next operand, if it is of some kind.
fn take(terms: &mut Vec<Term>, kind: Kind) -> Option<Operand> {
    matches!(terms.last(), Some(Term::Operand(next)) if next.kind == kind).then(|| operand(terms))?
}

fn signed(terms: &mut Vec<Term>) -> Option<Operand> {
    let mut is_negative = false;
    while let Some(Term::Sign(sign)) = terms.pop_if(|next| matches!(next, Term::Sign('+' | '-'))) {
        is_negative ^= sign == '-';
    }
    operand(terms).map(|it| if is_negative { Operand { value: it.value.negated(), ..it } } else { it })
}
