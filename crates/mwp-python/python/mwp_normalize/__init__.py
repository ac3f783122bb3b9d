"""Exact arithmetic expressions: parsing, normal forms, equivalence and answer checking.

>>> evaluate("0.1 + 0.2")
Fraction(3, 10)
>>> normalize("n3*n2 + n1*n3")
Expr('(n1 + n2) * n3')
>>> print(check("4 boxes hold 12 * 4 = 48 pens.", 48))
match
"""

from ._answers import Answer, Checker, Verdict, check, check_many, find_answer, find_answer_many
from ._errors import AnswerError, Error, EvalError, NormalizeError, ParseError
from ._expressions import (
    equivalent,
    equivalent_many,
    evaluate,
    evaluate_many,
    key,
    key_many,
    normalize,
    normalize_many,
    parse,
    parse_many,
)
from ._native import CANONICAL_VERSION, Expr
from ._native import VERSION as _VERSION

__version__ = _VERSION

__all__ = [
    "CANONICAL_VERSION",
    "Answer",
    "AnswerError",
    "Checker",
    "Error",
    "EvalError",
    "Expr",
    "NormalizeError",
    "ParseError",
    "Verdict",
    "check",
    "check_many",
    "equivalent",
    "equivalent_many",
    "evaluate",
    "evaluate_many",
    "find_answer",
    "find_answer_many",
    "key",
    "key_many",
    "normalize",
    "normalize_many",
    "parse",
    "parse_many",
]
