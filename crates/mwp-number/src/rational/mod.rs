//! Exact numbers of bounded size.

mod power;
mod text;

use std::{borrow::Cow, cmp::Ordering, ops::Neg, sync::Arc};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::EvalError;

/// An exact fraction in lowest terms. Values that fit 64 bits stay off the heap.
///
/// ```
/// use mwp_number::Rational;
///
/// let sum = "0.1".parse::<Rational>()?.checked_add(&Rational::new(1, 5)?)?;
/// assert_eq!(sum.to_string(), "3/10");
/// assert_eq!(sum.to_decimal().as_deref(), Some("0.3"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rational(Repr);

/// Each value has one representation: `Small` whenever both parts are within ±`i64::MAX`.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, i64),
    Big(Arc<(BigInt, BigInt)>),
}

/// The bits of the longest number of [`Rational::MAX_DIGITS`] digits.
const MAX_BITS: u64 = 33_220;

impl Rational {
    /// Zero.
    pub const ZERO: Self = Self(Repr::Small(0, 1));
    /// One.
    pub const ONE: Self = Self(Repr::Small(1, 1));
    /// A numerator or denominator may have this many decimal digits.
    pub const MAX_DIGITS: usize = 10_000;

    /// The fraction `numerator / denominator`.
    ///
    /// # Errors
    /// If the denominator is zero.
    pub fn new(numerator: i64, denominator: i64) -> Result<Self, EvalError> {
        Self::from(numerator).checked_div(&denominator.into())
    }

    /// The sum.
    ///
    /// # Errors
    /// If the result is past [`Self::MAX_DIGITS`].
    #[inline]
    pub fn checked_add(&self, other: &Self) -> Result<Self, EvalError> {
        if let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) {
            return Ok(Self::reduce(wide(a) * wide(d) + wide(c) * wide(b), wide(b) * wide(d)));
        }
        let ((a, b), (c, d)) = (&*self.parts(), &*other.parts());
        let shared = gcd(b, d);
        let numerator = a * (d / &shared) + c * (b / &shared);
        let common = gcd(&numerator, &shared);
        Self::from_coprime(numerator / &common, (b / shared) * (d / common))
    }

    /// The difference.
    ///
    /// # Errors
    /// If the result is past [`Self::MAX_DIGITS`].
    #[inline]
    pub fn checked_sub(&self, other: &Self) -> Result<Self, EvalError> {
        self.checked_add(&-other)
    }

    /// The product.
    ///
    /// # Errors
    /// If the result is past [`Self::MAX_DIGITS`].
    #[inline]
    pub fn checked_mul(&self, other: &Self) -> Result<Self, EvalError> {
        if let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) {
            return Ok(Self::reduce(wide(a) * wide(c), wide(b) * wide(d)));
        }
        let ((a, b), (c, d)) = (&*self.parts(), &*other.parts());
        let (ad, cb) = (gcd(a, d), gcd(c, b));
        Self::from_coprime((a / &ad) * (c / &cb), (b / cb) * (d / ad))
    }

    /// The quotient.
    ///
    /// # Errors
    /// If `other` is zero, or the result is past [`Self::MAX_DIGITS`].
    #[inline]
    pub fn checked_div(&self, other: &Self) -> Result<Self, EvalError> {
        self.checked_mul(&other.reciprocal()?)
    }

    /// One over this number.
    ///
    /// # Errors
    /// If it is zero.
    #[inline]
    pub fn reciprocal(&self) -> Result<Self, EvalError> {
        Ok(Self(match &self.0 {
            Repr::Small(0, _) => return Err(EvalError::DivisionByZero),
            &Repr::Small(a, b) => Repr::Small(b * a.signum(), a.abs()),
            Repr::Big(big) => Repr::Big(Arc::new((&big.1 * big.0.signum(), big.0.abs()))),
        }))
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The numerator in lowest terms, which carries the sign.
    #[must_use]
    pub fn numerator(&self) -> Self {
        match &self.0 {
            &Repr::Small(a, _) => a.into(),
            Repr::Big(big) => Self::pack(big.0.clone(), BigInt::one()),
        }
    }

    /// The denominator in lowest terms, which is positive.
    #[must_use]
    pub fn denominator(&self) -> Self {
        match &self.0 {
            &Repr::Small(_, b) => b.into(),
            Repr::Big(big) => Self::pack(big.1.clone(), BigInt::one()),
        }
    }

    /// The greatest integer that is not above this number.
    #[must_use]
    pub fn floor(&self) -> Self {
        match &self.0 {
            &Repr::Small(a, b) => a.div_euclid(b).into(),
            Repr::Big(big) => Self::pack(big.0.div_floor(&big.1), BigInt::one()),
        }
    }

    /// Whether this is zero.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Repr::Small(0, _))
    }

    /// Whether this is one.
    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self.0, Repr::Small(1, 1))
    }

    /// Whether this is a whole number.
    #[inline]
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, b) => *b == 1,
            Repr::Big(big) => big.1.is_one(),
        }
    }

    /// Whether this is below zero.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(a, _) => *a < 0,
            Repr::Big(big) => big.0.is_negative(),
        }
    }

    /// The value, if it is a whole number that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match &self.0 {
            &Repr::Small(a, b) => (b == 1).then_some(a),
            Repr::Big(big) => big.0.to_i64().filter(|_| big.1.is_one()),
        }
    }

    /// The nearest float, which is infinite if the value is beyond all floats.
    pub fn to_f64(&self) -> f64 {
        const EXACT: i64 = 1 << f64::MANTISSA_DIGITS;
        match self.0 {
            Repr::Small(a, b) if a.abs() <= EXACT && b <= EXACT => a as f64 / b as f64,
            _ => BigRational::to_f64(&{
                let (numerator, denominator) = self.parts().into_owned();
                BigRational::new_raw(numerator, denominator)
            })
            .unwrap_or(f64::NAN),
        }
    }

    /// The greatest positive number of which both are whole multiples.
    ///
    /// # Errors
    /// If the result is past [`Self::MAX_DIGITS`].
    pub fn gcd(&self, other: &Self) -> Result<Self, EvalError> {
        if let (&Repr::Small(a, 1), &Repr::Small(c, 1)) = (&self.0, &other.0) {
            return Ok(a.gcd(&c).into());
        }
        let ((a, b), (c, d)) = (&*self.parts(), &*other.parts());
        Self::from_coprime(gcd(a, c), b / gcd(b, d) * d)
    }

    /// The numerator and the denominator modulo a number below 2^63, which must not be zero.
    #[inline]
    pub fn residues(&self, modulus: u64) -> (u64, u64) {
        let big = |part: &BigInt| part.mod_floor(&modulus.into()).to_u64().unwrap_or(0);
        match &self.0 {
            &Repr::Small(a, b) => (a.rem_euclid(modulus as i64) as u64, b as u64 % modulus),
            Repr::Big(parts) => (big(&parts.0), big(&parts.1)),
        }
    }

    /// The length in machine words, by which work is counted.
    #[inline]
    pub fn words(&self) -> usize {
        match &self.0 {
            Repr::Small(..) => 1,
            Repr::Big(big) => 4 + (big.0.bits().max(big.1.bits()) / 64) as usize,
        }
    }

    fn parts(&self) -> Cow<'_, (BigInt, BigInt)> {
        match &self.0 {
            &Repr::Small(a, b) => Cow::Owned((a.into(), b.into())),
            Repr::Big(big) => Cow::Borrowed(big),
        }
    }

    /// `denominator` must be positive.
    #[inline]
    fn reduce(numerator: i128, denominator: i128) -> Self {
        // Arithmetic on 128 bits is several times slower, so it is kept for values that need it.
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(a), Ok(1)) if a != i64::MIN => Self(Repr::Small(a, 1)),
            (Ok(a), Ok(b)) if a != i64::MIN => {
                let common = a.gcd(&b);
                Self(Repr::Small(a / common, b / common))
            }
            _ => {
                let common = numerator.gcd(&denominator);
                Self::pack((numerator / common).into(), (denominator / common).into())
            }
        }
    }

    fn from_coprime(numerator: BigInt, denominator: BigInt) -> Result<Self, EvalError> {
        if numerator.bits().max(denominator.bits()) > MAX_BITS {
            return Err(EvalError::TooLarge);
        }
        Ok(Self::pack(numerator, denominator))
    }

    fn pack(numerator: BigInt, denominator: BigInt) -> Self {
        match (numerator.to_i64(), denominator.to_i64()) {
            (Some(0), _) => Self::ZERO,
            (Some(a), Some(b)) if a != i64::MIN => Self(Repr::Small(a, b)),
            _ => Self(Repr::Big(Arc::new((numerator, denominator)))),
        }
    }
}

fn wide(value: i64) -> i128 {
    value.into()
}

/// The library's binary algorithm is quadratic in the longer number, so one step of Euclid's evens them out first.
fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    if short.is_zero() {
        return long.abs();
    }
    let rest = long % short;
    if rest.is_zero() { short.abs() } else { rest.gcd(&(short % &rest)) }
}

impl From<i64> for Rational {
    #[inline]
    fn from(value: i64) -> Self {
        Self::reduce(value.into(), 1)
    }
}

impl Neg for &Rational {
    type Output = Rational;

    fn neg(self) -> Rational {
        Rational(match &self.0 {
            &Repr::Small(a, b) => Repr::Small(-a, b),
            Repr::Big(big) => Repr::Big(Arc::new((-&big.0, big.1.clone()))),
        })
    }
}

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) {
            return (wide(a) * wide(d)).cmp(&(wide(c) * wide(b)));
        }
        let ((a, b), (c, d)) = (&*self.parts(), &*other.parts());
        if b == d { a.cmp(c) } else { (a * d).cmp(&(c * b)) }
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
