//! Numbers to and from text.

use std::{fmt, str::FromStr};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Rational, Repr, gcd};
use crate::{ParseError, ParseErrorKind};

impl Rational {
    /// The number in decimal notation, if that terminates: `"0.25"` for 1/4, and nothing for 1/3.
    pub fn to_decimal(&self) -> Option<String> {
        if self.is_integer() {
            return Some(self.to_string());
        }
        let places = self.decimal_places()?;
        let (numerator, denominator) = &*self.parts();
        let digits = (numerator.abs() * BigInt::from(10).pow(places as u32) / denominator).to_string();
        let digits = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        Some(format!("{}{whole}.{fraction}", if self.is_negative() { "-" } else { "" }))
    }

    /// The number as people write it: a decimal if that is exact, else a fraction.
    ///
    /// ```
    /// use mwp_number::Rational;
    ///
    /// assert_eq!(Rational::new(1, 4)?.to_decimal_or_fraction(), "0.25");
    /// assert_eq!(Rational::new(1, 3)?.to_decimal_or_fraction(), "1/3");
    /// # Ok::<(), mwp_number::EvalError>(())
    /// ```
    pub fn to_decimal_or_fraction(&self) -> String {
        self.to_decimal().unwrap_or_else(|| self.to_string())
    }

    /// How many digits follow the decimal point, if they end.
    pub fn decimal_places(&self) -> Option<usize> {
        let denominator = &self.parts().1;
        let twos = denominator.trailing_zeros().unwrap_or(0);
        let odd = denominator >> twos;
        if !odd.is_one() && !odd.is_multiple_of(&BigInt::from(5)) {
            return None;
        }
        // Only one power of five has this many bits. The ratio is log 2 / log 5.
        let fives = odd.bits() * 430_676_558 / 1_000_000_000;
        (BigInt::from(5).pow(fives as u32) == odd).then_some(twos.max(fives) as usize)
    }

    /// Reads unsigned ASCII digits with an optional point and exponent.
    pub(crate) fn from_decimal(text: &str) -> Result<Self, ParseErrorKind> {
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let magnitude = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if whole.len() + fraction.len() == 0
            || magnitude.is_empty()
            || ![whole, fraction, magnitude].into_iter().all(is_digits)
        {
            return Err(ParseErrorKind::InvalidNumber);
        }
        let (whole, fraction) = (whole.trim_start_matches('0'), fraction.trim_end_matches('0'));
        let exponent: i32 = exponent.parse().map_err(|_| ParseErrorKind::NumberTooLarge)?;
        let shift = i64::from(exponent) - fraction.len() as i64;
        let digits = || whole.bytes().chain(fraction.bytes()).map(|byte| byte - b'0');
        let length = whole.len() + fraction.len();
        if length <= 18 && (-18..=18).contains(&shift) {
            let value = digits().fold(0, |value, digit| value * 10 + i128::from(digit));
            let scale = 10_i128.pow(shift.unsigned_abs() as u32);
            return Ok(if shift < 0 { Self::reduce(value, scale) } else { Self::reduce(value * scale, 1) });
        }
        // A power of two that fits has over three times `MAX_DIGITS` decimal places, and what is printed must be read.
        if length.max(shift.unsigned_abs() as usize) > 5 * Self::MAX_DIGITS {
            return Err(ParseErrorKind::NumberTooLarge);
        }
        let value =
            BigInt::from_radix_be(num_bigint::Sign::Plus, &digits().collect::<Vec<_>>(), 10).unwrap_or_default();
        let scale = BigInt::from(10).pow(shift.unsigned_abs() as u32);
        let number = if shift >= 0 || value.is_zero() {
            Self::from_coprime(value * scale, BigInt::one())
        } else {
            let common = gcd(&value, &scale);
            Self::from_coprime(value / &common, scale / common)
        };
        number.map_err(|_| ParseErrorKind::NumberTooLarge)
    }
}

impl FromStr for Rational {
    type Err = ParseError;

    /// Reads `4`, `-0.25`, `1e-3` or `3/2`. For anything that people write, parse an expression.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = |signed: &str| {
            let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
            let magnitude = match unsigned.split_once('/') {
                None => Self::from_decimal(unsigned)?,
                Some((above, below)) => Self::from_decimal(above)?
                    .checked_div(&Self::from_decimal(below)?)
                    .map_err(|_| ParseErrorKind::InvalidNumber)?,
            };
            Ok(if signed.starts_with('-') { -magnitude } else { magnitude })
        };
        read(text.trim()).map_err(|kind| ParseError::new(kind, 0..text.len()))
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(a, 1) => a.fmt(f),
            Repr::Small(a, b) => f.pad(&format!("{a}/{b}")),
            Repr::Big(big) if big.1.is_one() => big.0.fmt(f),
            Repr::Big(big) => f.pad(&format!("{}/{}", big.0, big.1)),
        }
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rational {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rational {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
