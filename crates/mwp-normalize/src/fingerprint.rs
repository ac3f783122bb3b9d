//! Probable equivalence, for expressions too large for a key.

use crate::{
    EvalError, Expr, Node, NormalizeError, Op, Rational, Visit,
    algebra::{Field, Result, mix},
    budget::Budget,
};

/// The value of an expression at a point, and modulo a prime of 62 bits, that a seed chooses.
///
/// Under one seed, equivalent expressions have equal fingerprints. Others have them with a chance of about their
/// degree in 2^61, unless they were written with knowledge of the seed. Unlike keys, fingerprints may change between
/// releases.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Expr {
    /// The [`Fingerprint`] under a seed. It expands nothing, so its time is linear in the expression's length.
    ///
    /// ```
    /// use mwp_normalize::Expr;
    ///
    /// let a: Expr = "(a + b + c)^1000".parse()?;
    /// let b: Expr = "(c + b + a)^999 * (a + b + c)".parse()?;
    /// assert!(a.key().is_err());
    /// assert_eq!(a.fingerprint(7)?, b.fingerprint(7)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the expression is undefined at the point, which all but proves it undefined everywhere; or if an exponent,
    /// or a number under a root, is too large to calculate.
    pub fn fingerprint(&self, seed: u64) -> std::result::Result<Fingerprint, NormalizeError> {
        let mut point = Point { field: Field::seeded(seed), seed, budget: Budget::new() };
        let value = self.fold(|visit| match visit {
            Visit::Leaf(Node::Number(number)) => point.constant(number.clone()),
            Visit::Leaf(leaf) => Ok(point.unknown(leaf.to_string().bytes().map(u64::from))),
            Visit::Apply(op, left, right) => point.apply(op, left, right),
        })?;
        Ok(Fingerprint(value.residue))
    }
}

struct Point {
    field: Field,
    seed: u64,
    budget: Budget,
}

struct Value {
    residue: u64,
    known: Known,
}

/// What is known of a value beyond its residue. Powers need it.
enum Known {
    Exactly(Rational),
    HugeConstant,
    Nothing,
}

impl Point {
    fn constant(&self, number: Rational) -> Result<Value> {
        let residue = self.field.residue(&number).ok_or(NormalizeError::TooLarge)?;
        Ok(Value { residue, known: Known::Exactly(number) })
    }

    fn unknown(&self, name: impl IntoIterator<Item = u64>) -> Value {
        let hash = name.into_iter().fold(mix(!self.seed), |hash, part| mix(hash ^ part));
        Value { residue: hash % self.field.prime(), known: Known::Nothing }
    }

    fn apply(&mut self, op: Op, left: Value, right: Value) -> Result<Value> {
        let (a, b) = (left.residue, right.residue);
        let residue = match op {
            Op::Add => self.field.add(a, b),
            Op::Sub => self.field.sub(a, b),
            Op::Mul => self.field.mul(a, b),
            Op::Div => self.field.div(a, b).ok_or(EvalError::DivisionByZero)?,
            Op::Pow => return self.power(left, right),
            Op::Root => {
                let exponent = self.apply(Op::Div, self.constant(Rational::ONE)?, right)?;
                return self.power(left, exponent);
            }
            _ => return self.call(op, left, right),
        };
        let known = match (left.known, right.known) {
            (Known::Nothing, _) | (_, Known::Nothing) => Known::Nothing,
            (Known::Exactly(a), Known::Exactly(b)) => {
                self.budget.apply(op, &a, &b).map_or(Known::HugeConstant, Known::Exactly)
            }
            _ => Known::HugeConstant,
        };
        Ok(Value { residue, known })
    }

    fn call(&mut self, op: Op, left: Value, right: Value) -> Result<Value> {
        let mut residues = [left.residue, right.residue];
        match (self.recover(left), self.recover(right)) {
            (Known::Exactly(a), Known::Exactly(b)) => {
                let value = self.budget.apply(op, &a, &b)?;
                self.constant(value)
            }
            (Known::Nothing, _) | (_, Known::Nothing) => {
                if op.commutes() {
                    residues.sort_unstable();
                }
                Ok(self.unknown([op as u64, residues[0], residues[1]]))
            }
            _ => Err(NormalizeError::TooLarge),
        }
    }

    fn power(&mut self, base: Value, exponent: Value) -> Result<Value> {
        if base.residue == 1 {
            return self.constant(Rational::ONE);
        }
        let (residues, opaque) = ([base.residue, exponent.residue], |s: &Self, [a, b]: [u64; 2]| s.unknown([0, a, b]));
        let exponent = match self.recover(exponent) {
            Known::Exactly(exponent) => exponent,
            Known::HugeConstant => return Err(NormalizeError::TooLarge),
            Known::Nothing => return Ok(opaque(self, residues)),
        };
        let known = match self.recover(base) {
            Known::Exactly(base) => match self.budget.apply(Op::Pow, &base, &exponent) {
                Ok(power) => return self.constant(power),
                Err(EvalError::NotRational | EvalError::NotReal) => Known::Nothing,
                Err(EvalError::TooLarge | EvalError::TooMuchWork) => Known::HugeConstant,
                Err(undefined) => return Err(undefined.into()),
            },
            other => other,
        };
        match known {
            // Fermat's little theorem: exponents count modulo one less than the prime.
            _ if exponent.is_integer() => {
                let (exponent, _) = exponent.residues(self.field.prime() - 1);
                Ok(Value { residue: self.field.pow(residues[0], exponent), known })
            }
            Known::HugeConstant => Err(NormalizeError::TooLarge),
            _ => Ok(opaque(self, residues)),
        }
    }

    /// Recognizes a constant that only cancellation made, such as `(a + a) / a`, as the one short fraction that has
    /// its residue.
    fn recover(&self, value: Value) -> Known {
        const MAX_NUMERATOR: i64 = 1 << 24;
        const MAX_DENOMINATOR: i64 = 1 << 12;
        if matches!(value.known, Known::Exactly(_)) {
            return value.known;
        }
        let (mut previous, mut current) = ((self.field.prime() as i64, 0), (value.residue as i64, 1));
        while current.0 > MAX_NUMERATOR {
            let quotient = previous.0 / current.0;
            (previous, current) = (current, (previous.0 % current.0, previous.1 - quotient * current.1));
        }
        match Rational::new(current.0, current.1) {
            Ok(number) if current.1.abs() <= MAX_DENOMINATOR => Known::Exactly(number),
            _ => value.known,
        }
    }
}
