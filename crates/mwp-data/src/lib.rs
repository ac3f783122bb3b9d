//! Quantities, tokens, datasets and problem files for arithmetic word problems.
