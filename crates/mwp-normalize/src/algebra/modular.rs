//! Arithmetic modulo a prime, for cheap tests at a pseudo-random point.

use std::cell::Cell;

use super::{Monomial, Var};
use crate::Rational;

/// The integers modulo a prime below 2^63.
#[derive(Clone, Copy)]
pub(crate) struct Field(u64);

/// Scrambles bits, by the finalizer of SplitMix64.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

impl Field {
    pub const FIXED: Self = Self((1 << 61) - 1);

    /// A field whose prime depends on the seed, so that no input is unlucky under every seed.
    pub fn seeded(seed: u64) -> Self {
        // Finding a prime costs more than a fingerprint, and callers keep to one seed.
        thread_local!(static LAST: Cell<Option<(u64, Field)>> = const { Cell::new(None) });
        let field = LAST.get().filter(|last| last.0 == seed).map_or_else(|| Self::find(seed), |last| last.1);
        LAST.set(Some((seed, field)));
        field
    }

    fn find(seed: u64) -> Self {
        let mut candidate = Self(mix(seed) >> 3 | 1 << 61 | 1);
        while !candidate.is_prime() {
            candidate.0 += 2;
        }
        candidate
    }

    /// Miller and Rabin's test, which these bases make exact for 64 bits.
    fn is_prime(self) -> bool {
        const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        let (minus_one, twos) = (self.0 - 1, (self.0 - 1).trailing_zeros());
        let passes = |base| {
            let start = self.pow(base, minus_one >> twos);
            let squares = std::iter::successors(Some(start), |&value| Some(self.mul(value, value)));
            start == 1 || squares.take(twos as usize).any(|value| value == minus_one)
        };
        BASES.iter().all(|&base| !self.0.is_multiple_of(base)) && BASES.into_iter().all(passes)
    }

    pub fn prime(self) -> u64 {
        self.0
    }

    pub fn add(self, a: u64, b: u64) -> u64 {
        if a + b >= self.0 { a + b - self.0 } else { a + b }
    }

    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.add(a, self.0 - b)
    }

    pub fn mul(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        let Some(top) = exponent.checked_ilog2() else { return 1 };
        (0..top).rev().fold(base, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    pub fn div(self, a: u64, b: u64) -> Option<u64> {
        match b {
            0 => None,
            1 => Some(a),
            _ => Some(self.mul(a, self.pow(b, self.0 - 2))),
        }
    }

    /// A number in this field, unless the prime divides its denominator.
    pub fn residue(self, number: &Rational) -> Option<u64> {
        let (numerator, denominator) = number.residues(self.0);
        self.div(numerator, denominator)
    }

    /// The value of a term where each variable is `point(var)`.
    pub fn term(self, monomial: &Monomial, coefficient: u64, point: impl Fn(Var) -> u64) -> u64 {
        let times = |value, &(var, exponent): &(Var, u32)| self.mul(value, self.pow(point(var), exponent.into()));
        monomial.powers().iter().fold(coefficient, times)
    }
}
