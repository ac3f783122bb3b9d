"""Answer checking."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias, cast

from . import _native
from ._batches import Fallback, each, many, one
from ._errors import Error
from ._numbers import Number, as_text

Expected: TypeAlias = Number | Sequence[Number]
"""The right answer, or a list of acceptable ones."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The final answer of a text."""

    text: str
    """As it was written, without its unit."""
    value: Fraction | None
    """None unless the answer is one rational number."""
    span: tuple[int, int]
    """Its start and end in the text."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of a check. It is true for a match, and prints as one line that says why."""

    reason: str | None
    """None for a match, else a stable name such as "value" or "hedged"."""
    message: str
    given: Answer | None
    expected: Answer

    def __bool__(self) -> bool:
        return self.reason is None

    def __float__(self) -> float:
        return float(bool(self))

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, kw_only=True)
class Checker:
    """Compares answers: exactly, except that the given one may round an endless value to three places and digits."""

    tolerance: Number = 0
    """Accepts a value at most this far from the expected one."""
    relative_tolerance: Number = 0
    """Accepts a value that is off by at most this share of the expected one."""
    places: int | None = None
    """Accepts any value rounded to this many decimal places or more."""
    ignore_percent: bool = False
    """Lets 45% match 45 as well as 0.45."""
    ignore_units: bool = False
    """Lets 5 km match 5 m."""
    marked_only: bool = False
    """Requires the given answer to be marked by a box, ####, <answer> or "the answer is"."""
    work: bool = False
    """Requires every calculation that the given text writes out to be right."""
    stop: str | Sequence[str] = ()
    """Ends the given text where one of these first stands."""

    def __post_init__(self) -> None:
        if self.places is not None and self.places < 0:
            raise ValueError("places must not be negative")
        # Bad settings fail here, and not in a worker's first check.
        self._check([])

    def __getstate__(self) -> dict[str, object]:
        return asdict(self)

    def check(self, given: Number | None, expected: Expected) -> Verdict:
        """Finds the answer of each text and compares the two. Only a fault in `expected` raises `AnswerError`."""
        if isinstance(given, str) and isinstance(expected, str):
            return _verdict(self._checker.check_one(given, expected))
        return one(self._check([(given, expected)]))

    def check_many(
        self,
        given: Iterable[Number | None],
        expected: Iterable[Expected],
        *,
        on_error: Callable[[Error], Fallback] | None = None,
    ) -> list[Verdict | Fallback]:
        """`check` for two lists of one length. For `on_error`, see `parse_many`."""
        return many(self._check, zip(each(given), each(expected), strict=True), on_error)

    @cached_property
    def _checker(self) -> _native.Checker:
        distances = {"tolerance": as_text(self.tolerance), "relative_tolerance": as_text(self.relative_tolerance)}
        stops = [self.stop] if isinstance(self.stop, str) else list(self.stop)
        return _native.Checker(asdict(self) | distances | {"stop": stops})

    def _check(self, pairs: list[tuple[Number | None, Expected]]) -> list[Verdict | Error]:
        texts = [("" if given is None else _text(given), _acceptable(expected)) for given, expected in pairs]
        return [result if isinstance(result, Error) else _verdict(result) for result in self._checker.check(texts)]


def _text(answer: Number) -> str:
    # The checker knows a float by its digits, so it gets them all.
    return repr(float(answer)) if isinstance(answer, float) and not answer.is_integer() else as_text(answer)


def _acceptable(expected: Expected) -> list[str]:
    if isinstance(expected, Sequence) and not isinstance(expected, str | bytes):
        return [_text(answer) for answer in expected]
    return [_text(cast(Number, expected))]


def _verdict(fields: "_native._Verdict") -> Verdict:
    reason, message, given, expected = fields
    return Verdict(reason, message, given and Answer(*given), Answer(*expected))


_EXACT = Checker()
check = _EXACT.check
check_many = _EXACT.check_many


def find_answer(text: str) -> Answer:
    """The text's box, else what it calls its answer, else what its last sentence arrives at."""
    return one(_find([text]))


def find_answer_many(
    texts: Iterable[str], *, on_error: Callable[[Error], Fallback] | None = None
) -> list[Answer | Fallback]:
    """`find_answer` for each text. For `on_error`, see `parse_many`."""
    return many(_find, texts, on_error)


def _find(texts: list[str]) -> list[Answer | Error]:
    return [found if isinstance(found, Error) else Answer(*found) for found in _native.find_answer(texts)]
