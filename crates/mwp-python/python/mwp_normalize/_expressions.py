"""Expressions. Wherever one is expected, infix text will do."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Literal, TypeAlias

from . import _native
from ._batches import Fallback, each, many, one
from ._errors import Error
from ._native import Expr
from ._numbers import Number, as_text

Notation: TypeAlias = Literal["infix", "prefix", "postfix"]


def parse(text: str, notation: Notation = "infix") -> Expr:
    """Reads an expression. An equation that is linear in its unknown gives the expression for that unknown."""
    return Expr(text, notation)


def parse_many(
    texts: Iterable[str], notation: Notation = "infix", *, on_error: Callable[[Error], Fallback] | None = None
) -> list[Expr | Fallback]:
    """`parse` for each text. An error is raised, unless `on_error` turns it into that item's result."""
    return many(lambda chunk: _native.parse(chunk, notation), texts, on_error)


def evaluate(expr: Expr | str, quantities: Iterable[Number] = ()) -> Fraction:
    """The exact value, with the quantities for `n1`, `n2`, and so on."""
    return one(_native.evaluate([(expr, _texts(quantities))]))


def evaluate_many(
    exprs: Iterable[Expr | str],
    quantities: Iterable[Iterable[Number]] | None = None,
    *,
    on_error: Callable[[Error], Fallback] | None = None,
) -> list[Fraction | Fallback]:
    """`evaluate` for each expression, with its own list of quantities. For `on_error`, see `parse_many`."""
    items: Iterable[tuple[Expr | str, list[str]]]
    if quantities is None:
        items = ((expr, []) for expr in each(exprs))
    else:
        items = zip(each(exprs), map(_texts, quantities), strict=True)
    return many(_native.evaluate, items, on_error)


def normalize(expr: Expr | str, rules: str = "canonical") -> Expr:
    """The normal form under "canonical", "math-en", "t-rnn", "none", or a list out of "se,oe,eb"."""
    return one(_native.normalize([expr], rules))


def normalize_many(
    exprs: Iterable[Expr | str], rules: str = "canonical", *, on_error: Callable[[Error], Fallback] | None = None
) -> list[Expr | Fallback]:
    """`normalize` for each expression. For `on_error`, see `parse_many`."""
    return many(lambda chunk: _native.normalize(chunk, rules), exprs, on_error)


def key(expr: Expr | str) -> str:
    """A text that is equal exactly for equivalent expressions, in every process and release."""
    return one(_native.key([expr]))


def key_many(
    exprs: Iterable[Expr | str], *, on_error: Callable[[Error], Fallback] | None = None
) -> list[str | Fallback]:
    """`key` for each expression. For `on_error`, see `parse_many`."""
    return many(_native.key, exprs, on_error)


def equivalent(a: Expr | str, b: Expr | str, *, up_to_order: bool = False) -> bool:
    """Whether two expressions are the same function. With `up_to_order`, only order and brackets may differ."""
    return one(_native.equivalent([(a, b)], up_to_order))


def equivalent_many(
    a: Iterable[Expr | str],
    b: Iterable[Expr | str],
    *,
    up_to_order: bool = False,
    on_error: Callable[[Error], Fallback] | None = None,
) -> list[bool | Fallback]:
    """`equivalent` for two lists of one length. For `on_error`, see `parse_many`."""
    return many(lambda chunk: _native.equivalent(chunk, up_to_order), zip(each(a), each(b), strict=True), on_error)


def _texts(quantities: Iterable[Number]) -> list[str]:
    return [as_text(quantity) for quantity in each(quantities)]
