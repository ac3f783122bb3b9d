//! Exact arithmetic expressions: parsing, normal forms, equivalence and answer checking.
