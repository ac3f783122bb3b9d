"""Python's numbers as exact text."""

import numbers
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from ._errors import Error

Number: TypeAlias = int | float | Fraction | Decimal | str

# Above the native limit of 10,000 digits, and low enough to print at once.
MAX_BITS = 40_000


def as_text(value: Number) -> str:
    if isinstance(value, (str, Decimal)):
        return str(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"expected a str or a number, not {type(value).__name__}")
    if isinstance(value, numbers.Rational):
        top, bottom = _digits(int(value.numerator)), _digits(int(value.denominator))
        return top if bottom == "1" else f"{top}/{bottom}"
    near = float(value)
    # Past 15 digits a float holds the noise of binary arithmetic: 0.1 + 0.2 means 0.3.
    return repr(near).removesuffix(".0") if near.is_integer() else f"{near:.15g}"


def _digits(integer: int) -> str:
    if integer.bit_length() > MAX_BITS:
        raise Error("the number has more than 10000 digits")
    # `str` refuses integers of more than 4,300 digits.
    return str(Decimal(integer))
