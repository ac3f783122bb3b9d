"""A solution and its pieces, made from the JSON of `mwp solve`."""

from dataclasses import dataclass, field, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeVar

from ._errors import SolveError

Json = dict[str, Any]
Piece = TypeVar("Piece", "Step", "Part", "Alternative", "Quantity", "Solution")


@dataclass(frozen=True)
class Step:
    """One calculation. `text` is the bare arithmetic, and `explained` has units and reasons."""

    left: Fraction
    op: str
    right: Fraction
    result: Fraction
    unit: str | None
    text: str
    explained: str

    def __str__(self) -> str:
        return self.explained


@dataclass(frozen=True)
class Part:
    """The answer to one of the things asked. `written` is its equation with the numbers as the problem wrote them."""

    question: str
    kind: Literal["number", "time", "ratio", "yes_no", "words"]
    answer: str
    value: Fraction | None
    display: str
    unit: str | None
    amount: str
    sentence: str
    equation: str
    written: str
    steps: tuple[Step, ...]
    confidence: float


@dataclass(frozen=True)
class Alternative:
    """Another possible answer."""

    answer: str
    display: str
    equation: str
    confidence: float


@dataclass(frozen=True)
class Quantity:
    """A number of the text. `span` indexes the Python string."""

    text: str
    value: Fraction
    span: tuple[int, int]
    kind: str


@dataclass(frozen=True)
class Solution:
    """An answer, how it was reached, and how far to trust it. `value` is there if the answer is one number."""

    answer: str
    value: Fraction | None = field(repr=False)
    display: str = field(repr=False)
    unit: str | None
    sentence: str = field(repr=False)
    equation: str
    template: str = field(repr=False)
    steps: tuple[Step, ...] = field(repr=False)
    parts: tuple[Part, ...] = field(repr=False)
    confidence: float
    unsure: bool
    doubt: str | None = field(repr=False)
    alternatives: tuple[Alternative, ...] = field(repr=False)
    language: str = field(repr=False)
    quantities: tuple[Quantity, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.sentence


def result_of(report: Json) -> Solution | SolveError:
    if error := report["error"]:
        return SolveError(error["message"], error["code"])
    parts = tuple(map(part_of, report["parts"]))
    return make(
        Solution,
        report,
        value=parts[0].value if len(parts) == 1 else None,
        steps=tuple(map(step_of, report["steps"])),
        parts=parts,
        doubt=report.get("doubt"),
        alternatives=tuple(make(Alternative, other) for other in report["alternatives"]),
        quantities=tuple(map(quantity_of, report["quantities"])),
    )


def part_of(part: Json) -> Part:
    value = exact(part["answer"]) if part["kind"] == "number" else None
    return make(Part, part, value=value, steps=tuple(map(step_of, part["steps"])))


def step_of(step: Json) -> Step:
    return make(Step, step, **{name: exact(step[name]) for name in ("left", "right", "result")})


def quantity_of(quantity: Json) -> Quantity:
    return make(Quantity, quantity, value=exact(quantity["value"]), span=(quantity["start"], quantity["end"]))


def make(kind: type[Piece], json: Json, **converted: object) -> Piece:
    values = {**json, **converted}
    return kind(*(values[field.name] for field in fields(kind)))


def exact(text: str) -> Fraction:
    # Python refuses to read an integer of more than 4,300 digits directly.
    above, _, below = text.partition("/")
    return Fraction(int(Decimal(above)), int(Decimal(below or 1)))
