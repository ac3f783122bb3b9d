"""Expressions keep their exact meaning across the boundary."""

import json
import random
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mwp_normalize as mwp
import pytest

CASES = Path(__file__).parents[3] / "datasets" / "cases"


def test_the_published_cases_hold():
    cases = [json.loads(line) for line in (CASES / "expressions.jsonl").read_text("utf-8").splitlines()]
    values = mwp.evaluate_many([case["expression"] for case in cases], on_error=lambda _: None)
    assert values == [case["value"] and Fraction(case["value"]) for case in cases]


def test_values_agree_with_fractions():
    draw = random.Random(9)
    rows = [[Fraction(draw.randint(-(10**30), 10**30), draw.randint(1, 10**20)) for _ in range(3)] for _ in range(600)]
    assert mwp.evaluate_many(["(n1 - n2) / n3^2"] * len(rows), rows) == [(a - b) / c**2 for a, b, c in rows]


@pytest.mark.parametrize(
    ("number", "value"),
    [(0.1 + 0.2, "3/10"), (-1e-7, "-1e-7"), (2.0**53, 2**53), (1e23, 10**23), (Decimal("1.5E+3"), 1500), ("3/2", 1.5)],
)
def test_numbers_mean_what_they_print_as(number, value):
    assert mwp.evaluate("n1", [number]) == Fraction(value)


def test_integers_pass_the_limit_of_str():
    assert mwp.evaluate("n1 * 10", [10**9000]) == 10**9001
    with pytest.raises(mwp.Error, match="10000 digits"):
        mwp.evaluate("n1", [1 << 10_000_000])


def test_equality_compares_trees_and_equivalence_meanings():
    a, b = mwp.parse("n3*n2 + n1*n3"), mwp.parse("* + n1 n2 n3", "prefix")
    assert a != b
    assert mwp.equivalent(a, b)
    assert not mwp.equivalent(a, b, up_to_order=True)
    assert {mwp.normalize(a), b} == {b}
    assert (b.to_string("postfix"), b.operator_count) == ("n1 n2 + n3 *", 2)
    assert mwp.key(a) == mwp.key(b) != mwp.key("n1")
    assert mwp.equivalent_many([a, "a - b"], [b, "b - a"]) == [True, False]
    assert mwp.normalize_many(["n2 + n1 + n3 - n3"], "math-en") == [mwp.parse("n1 + n2")]


def test_a_span_counts_characters():
    with pytest.raises(mwp.ParseError) as caught:
        mwp.parse("３×４ @")
    assert caught.value.span == (4, 5)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: mwp.evaluate("1/0"), mwp.EvalError),
        (lambda: mwp.evaluate("9^9^9^9"), mwp.EvalError),
        (lambda: mwp.evaluate("n1", [float("nan")]), mwp.ParseError),
        (lambda: mwp.normalize("1 / (a - a)"), mwp.NormalizeError),
        (lambda: mwp.key("(a + b + c)^1000"), mwp.NormalizeError),
        (lambda: mwp.normalize("1", "shortest"), ValueError),
        (lambda: mwp.evaluate(b"1"), TypeError),
        (lambda: mwp.evaluate("n1", [True]), TypeError),
        (lambda: mwp.evaluate_many("123"), TypeError),
        (lambda: mwp.equivalent_many(["1", "2"], ["1"]), ValueError),
    ],
)
def test_bad_input_raises(call, error):
    with pytest.raises(error):
        call()


def test_a_batch_names_its_bad_item():
    texts = ["1"] * 700 + ["1 +", "2"]
    with pytest.raises(mwp.ParseError, match=r"^item 700: "):
        mwp.parse_many(iter(texts))
    assert mwp.key_many(texts, on_error=lambda error: error.index)[699:] == ["1", 700, "2"]
