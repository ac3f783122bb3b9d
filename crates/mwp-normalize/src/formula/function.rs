//! Named functions. Each is worked out where that is exact and simple, and is otherwise an opaque term.

use super::{Atom, Formula, Nature, Result, Sum};
use crate::{Op, Rational, budget::Budget};

/// The longest product that a factorial or a binomial is multiplied out to: 3,300! is past the limit on digits.
const MAX_FACTORS: i64 = 3_300;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    Sin,
    Cos,
    Tan,
    Cot,
    Sec,
    Csc,
    Arcsin,
    Arccos,
    Arctan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    /// To base 10.
    Log,
    Abs,
    Floor,
    Ceil,
    Factorial,
}

impl Function {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "sin" => Self::Sin,
            "cos" => Self::Cos,
            "tan" | "tg" => Self::Tan,
            "cot" | "ctg" => Self::Cot,
            "sec" => Self::Sec,
            "csc" => Self::Csc,
            "arcsin" | "asin" => Self::Arcsin,
            "arccos" | "acos" => Self::Arccos,
            "arctan" | "atan" => Self::Arctan,
            "sinh" => Self::Sinh,
            "cosh" => Self::Cosh,
            "tanh" => Self::Tanh,
            "exp" => Self::Exp,
            "ln" => Self::Ln,
            "log" | "lg" => Self::Log,
            "abs" => Self::Abs,
            "floor" => Self::Floor,
            "ceil" => Self::Ceil,
            _ => return None,
        })
    }

    /// What `\sin^{-1}` means.
    pub fn inverse(self) -> Option<Self> {
        [(Self::Sin, Self::Arcsin), (Self::Cos, Self::Arccos), (Self::Tan, Self::Arctan)]
            .into_iter()
            .find_map(|(function, inverse)| (function == self).then_some(inverse))
    }

    pub fn of(self, x: &Formula, budget: &mut Budget) -> Result<Formula> {
        let one = Formula::from(Rational::ONE);
        let mut ratio = |above: Option<Self>, below: Self| {
            let above = above.map_or(Ok(one.clone()), |above| above.of(x, budget))?;
            above.apply(Op::Div, &below.of(x, budget)?, budget)
        };
        let near: fn(f64) -> f64 = match (self, x.as_rational()) {
            (Self::Tan, _) => return ratio(Some(Self::Sin), Self::Cos),
            (Self::Cot, _) => return ratio(Some(Self::Cos), Self::Sin),
            (Self::Sec, _) => return ratio(None, Self::Cos),
            (Self::Csc, _) => return ratio(None, Self::Sin),
            (Self::Tanh, _) => return ratio(Some(Self::Sinh), Self::Cosh),
            (Self::Exp, _) => return Formula::e().power(x, budget),
            (Self::Log, _) => return x.logarithm(&Rational::from(10).into(), budget),
            (Self::Ln, _) if let Some(sum) = x.sum_of_logarithms(budget)? => return Ok(sum),
            (Self::Abs, _) if let Some(near) = x.near().filter(|near| near.abs() > 1e-9) => {
                return Ok(if near < 0.0 { x.negated() } else { x.clone() });
            }
            (Self::Abs, Some(number)) => return Ok(number.abs().into()),
            (Self::Floor, Some(number)) => return Ok(number.floor().into()),
            (Self::Ceil, Some(number)) => return Ok((-(-number).floor()).into()),
            (Self::Factorial, Some(number)) if let Some(count @ 0..=MAX_FACTORS) = number.to_i64() => {
                return x.falling_product(count, budget);
            }
            // An even or an odd function sheds a leading minus sign.
            (Self::Sin | Self::Arcsin | Self::Arctan | Self::Sinh, _) if x.starts_with_minus() => {
                return Ok(self.of(&x.negated(), budget)?.negated());
            }
            (Self::Cos | Self::Cosh | Self::Abs, _) if x.starts_with_minus() => return self.of(&x.negated(), budget),
            (Self::Sin, _) => f64::sin,
            (Self::Cos, _) => f64::cos,
            (Self::Arcsin, _) => f64::asin,
            (Self::Arccos, _) => f64::acos,
            (Self::Arctan, _) => f64::atan,
            (Self::Sinh, _) => f64::sinh,
            (Self::Cosh, _) => f64::cosh,
            (Self::Ln, _) => f64::ln,
            (Self::Abs | Self::Floor | Self::Ceil | Self::Factorial, _) => |_| f64::NAN,
        };
        Ok(Atom::call(&format!("{self:?}"), &[x], Nature::Unknown, x.near().map(near), budget)?.into())
    }
}

impl Formula {
    pub fn logarithm(&self, base: &Self, budget: &mut Budget) -> Result<Self> {
        Function::Ln.of(self, budget)?.apply(Op::Div, &Function::Ln.of(base, budget)?, budget)
    }

    pub fn choose(&self, count: &Self, budget: &mut Budget) -> Result<Self> {
        let small = |count: &Self| count.as_rational()?.to_i64().filter(|count| (0..=MAX_FACTORS).contains(count));
        let rest = self.apply(Op::Sub, count, budget)?;
        let most = if self.is_constant() { MAX_FACTORS } else { 12 };
        let other = small(&rest).filter(|_| small(self).is_some() || !self.is_constant());
        let factorial = |of: &Self, budget: &mut Budget| Function::Factorial.of(of, budget);
        let (above, below) = match small(count).into_iter().chain(other).min().filter(|&count| count <= most) {
            Some(count) => (self.falling_product(count, budget)?, factorial(&Rational::from(count).into(), budget)?),
            None => (
                factorial(self, budget)?,
                factorial(count, budget)?.apply(Op::Mul, &factorial(&rest, budget)?, budget)?,
            ),
        };
        above.apply(Op::Div, &below, budget)
    }

    /// A function that the text does not define, such as `f`.
    pub fn unknown_function(name: &str, arguments: &[&Self], budget: &mut Budget) -> Result<Self> {
        let name = Self::variable(name);
        Ok(Atom::call("call", &[&[&name], arguments].concat(), Nature::Unknown, None, budget)?.into())
    }

    /// `x (x − 1) (x − 2) …`, with so many factors.
    fn falling_product(&self, count: i64, budget: &mut Budget) -> Result<Self> {
        (0..count).try_fold(Self::from(Rational::ONE), |product, step| {
            product.apply(Op::Mul, &self.apply(Op::Sub, &Rational::from(step).into(), budget)?, budget)
        })
    }

    /// The natural logarithm of a product of positive atoms.
    fn sum_of_logarithms(&self, budget: &mut Budget) -> Result<Option<Self>> {
        let Some(factors) = self.positive_factors(budget)? else { return Ok(None) };
        let mut sum = Sum::default();
        for (atom, exponent) in factors {
            let base: Self = atom.radicand().map_or_else(|| atom.clone().into(), |radicand| radicand.clone().into());
            let logarithm = Atom::call("Ln", &[&base], Nature::Unknown, base.near().map(f64::ln), budget)?;
            let product = if base == Self::e() { Vec::new() } else { vec![(logarithm, Rational::ONE)] };
            sum = sum.plus(&Sum::term(exponent, product), budget)?;
        }
        Ok(Some(sum.into()))
    }

    fn starts_with_minus(&self) -> bool {
        self.above.first_coefficient().is_some_and(Rational::is_negative)
    }
}
