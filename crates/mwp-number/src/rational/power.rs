//! Powers and exact roots.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::{MAX_BITS, Rational, Repr};
use crate::EvalError;

impl Rational {
    /// This number to a power. A fractional exponent takes the real root, so `(-8)^(1/3)` is −2.
    ///
    /// # Errors
    /// If the power is undefined, is not rational, or is past [`Self::MAX_DIGITS`].
    pub fn checked_pow(&self, exponent: &Self) -> Result<Self, EvalError> {
        if exponent.is_negative() {
            return self.reciprocal()?.checked_pow(&-exponent);
        }
        if self.is_zero() {
            return if exponent.is_zero() { Err(EvalError::ZeroToZero) } else { Ok(Self::ZERO) };
        }
        if let (&Repr::Small(a, b), Some(power)) = (&self.0, exponent.to_i64())
            && let Ok(power) = u32::try_from(power)
            && let (Some(a), Some(b)) = (a.checked_pow(power), b.checked_pow(power))
        {
            return Ok(Self::reduce(a.into(), b.into()));
        }
        let (power, degree) = &*exponent.parts();
        if self.is_negative() && degree.is_even() {
            return Err(EvalError::NotReal);
        }
        let (numerator, denominator) = self.abs().parts().into_owned();
        let roots = (root(&numerator, degree)?, root(&denominator, degree)?);
        let magnitude = Self::from_coprime(raise(roots.0, power)?, raise(roots.1, power)?)?;
        Ok(if self.is_negative() && power.is_odd() { -magnitude } else { magnitude })
    }
}

fn root(positive: &BigInt, degree: &BigInt) -> Result<BigInt, EvalError> {
    if positive.is_one() || degree.is_one() {
        return Ok(positive.clone());
    }
    let degree = degree.to_u32().filter(|&degree| u64::from(degree) < positive.bits()).ok_or(EvalError::NotRational)?;
    // Newton's method creeps when the degree is high, but then the root is short enough to find bit by bit.
    let root_bits = positive.bits().div_ceil(degree.into());
    let root = if root_bits > 256 {
        positive.nth_root(degree)
    } else {
        (0..root_bits).rev().fold(BigInt::ZERO, |root, bit| {
            let trial = &root + (BigInt::one() << bit);
            if trial.pow(degree) <= *positive { trial } else { root }
        })
    };
    if root.pow(degree) == *positive { Ok(root) } else { Err(EvalError::NotRational) }
}

fn raise(positive: BigInt, power: &BigInt) -> Result<BigInt, EvalError> {
    if positive.is_one() {
        return Ok(positive);
    }
    let power = power.to_u32().filter(|&power| u64::from(power) * (positive.bits() - 1) <= MAX_BITS);
    Ok(positive.pow(power.ok_or(EvalError::TooLarge)?))
}
