"""Answer checking."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from . import _native
from ._batches import Fallback, each, many, one
from ._errors import AnswerError, Error
from ._numbers import Number, as_text


@dataclass(frozen=True, slots=True)
class Answer:
    """The final answer of a text."""

    text: str
    """As it was written, without its unit."""
    value: Fraction | None
    """A time, a ratio and an answer such as 2π have none."""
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
    """Compares answers: exactly, except that a decimal of three or more places matches the endless value it rounds."""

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

    def __post_init__(self) -> None:
        if self.places is not None and self.places < 0:
            raise ValueError("places must not be negative")
        # Bad settings fail here, and not in a worker's first check.
        self._check([])

    def check(self, given: Number | None, expected: Number) -> Verdict:
        """Finds the answer of each text and compares the two. Only a fault in `expected` raises `AnswerError`."""
        return one(self._check([(given, expected)]))

    def check_many(
        self,
        given: Iterable[Number | None],
        expected: Iterable[Number],
        *,
        on_error: Callable[[Error], Fallback] | None = None,
    ) -> list[Verdict | Fallback]:
        """`check` for two lists of one length. For `on_error`, see `parse_many`."""
        return many(self._check, zip(each(given), each(expected), strict=True), on_error)

    @cached_property
    def _settings(self) -> dict[str, object]:
        distances = {"tolerance": as_text(self.tolerance), "relative_tolerance": as_text(self.relative_tolerance)}
        return vars(self) | distances

    def _check(self, pairs: list[tuple[Number | None, Number]]) -> list[Verdict | Error]:
        texts = [("" if given is None else as_text(given), as_text(expected)) for given, expected in pairs]
        verdicts: list[Verdict | Error] = []
        for result in _native.check(texts, self._settings):
            if isinstance(result, AnswerError):
                verdicts.append(AnswerError(f"the expected answer is unusable: {result}", result.code))
            else:
                reason, message, given, expected = result
                verdicts.append(Verdict(reason, message, given and Answer(*given), Answer(*expected)))
        return verdicts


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
