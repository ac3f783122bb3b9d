from fractions import Fraction
from typing import Final, Literal, TypeAlias, final

from ._errors import AnswerError, Error

_Notation: TypeAlias = Literal["infix", "prefix", "postfix"]
_Answer: TypeAlias = tuple[str, Fraction | None, tuple[int, int]]
_Verdict: TypeAlias = tuple[str | None, str, _Answer | None, _Answer]

__all__ = [
    "CANONICAL_VERSION",
    "VERSION",
    "Checker",
    "Expr",
    "equivalent",
    "evaluate",
    "find_answer",
    "key",
    "normalize",
    "parse",
]

CANONICAL_VERSION: Final[int]
VERSION: Final[str]

@final
class Checker:
    def __new__(cls, settings: dict[str, object]) -> Checker: ...
    def check_one(self, given: str, expected: str) -> _Verdict: ...
    def check(self, pairs: list[tuple[str, list[str]]]) -> list[_Verdict | AnswerError]: ...

@final
class Expr:
    """An arithmetic expression. `==` compares trees, and `equivalent` compares meanings."""

    def __new__(cls, text: str, notation: _Notation = "infix") -> Expr: ...
    @property
    def operator_count(self) -> int:
        """The number of operators."""

    def to_string(self, notation: _Notation = "infix") -> str:
        """The expression in infix, prefix or postfix notation."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def __reduce__(self) -> tuple[type[Expr], tuple[str, _Notation]]: ...

def parse(texts: list[str], notation: _Notation) -> list[Expr | Error]: ...
def evaluate(items: list[tuple[Expr | str, list[str]]]) -> list[Fraction | Error]: ...
def normalize(exprs: list[Expr | str], rules: str) -> list[Expr | Error]: ...
def key(exprs: list[Expr | str]) -> list[str | Error]: ...
def equivalent(pairs: list[tuple[Expr | str, Expr | str]], up_to_order: bool) -> list[bool | Error]: ...
def find_answer(texts: list[str]) -> list[_Answer | AnswerError]: ...
