//! The most that one request may ask for.

pub const MAX_BODY_BYTES: usize = 1 << 20;
pub const MAX_TEXTS: usize = 256;
/// A short text can have long steps, as `9^9999 + 1 + 1 + …` has.
pub const MAX_SOLUTION_BYTES: usize = 8 << 20;
