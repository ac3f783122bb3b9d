"""Answers are checked as in Rust, whatever a Python program passes."""

import json
import runpy
from fractions import Fraction
from pathlib import Path

import mwp_normalize as mwp
import pytest

CRATE = Path(__file__).parents[1]


def test_the_published_cases_hold():
    cases = [
        json.loads(line) for line in (CRATE / "../../datasets/cases/answers.jsonl").read_text("utf-8").splitlines()
    ]
    given, expected, matches = ([case[field] for case in cases] for field in ("given", "expected", "match"))
    assert [bool(verdict) for verdict in mwp.check_many(given, expected, on_error=lambda _: False)] == matches


def test_a_verdict_says_what_was_found_and_why():
    verdict = mwp.check("答案是５０％。", -0.5)
    assert (bool(verdict), float(verdict), verdict.reason) == (False, 0.0, "sign")
    assert verdict.given == mwp.Answer("５０％", Fraction(1, 2), (3, 6))


@pytest.mark.parametrize("expected", [2 / 3, Fraction(2, 3), "2/3"])
def test_the_expected_answer_may_be_a_number(expected):
    assert mwp.check(r"\boxed{\frac{2}{3}}", expected)


@pytest.mark.parametrize("given", [None, "", "\0", float("nan"), float("inf"), "(" * 100_000, "9^9^9^9"])
def test_a_bad_reply_is_a_mismatch_and_no_error(given):
    assert not mwp.check(given, 0)


def test_a_bad_expected_answer_is_an_error():
    with pytest.raises(mwp.AnswerError, match="the expected answer is unusable") as caught:
        mwp.check("5", "5 or 6")
    assert caught.value.code == "hedged"


def test_a_lone_surrogate_shifts_no_span():
    assert mwp.find_answer("\ud83d so 48").span == (5, 7)
    assert mwp.find_answer_many(["none"], on_error=lambda error: error.code) == ["missing"]


@pytest.mark.parametrize(
    ("given", "expected", "setting"),
    [
        ("3.01", 3, {"tolerance": 0.01}),
        ("1001", 1000, {"relative_tolerance": 1e-3}),
        ("0.33", "1/3", {"places": 2}),
        ("45%", 45, {"ignore_percent": True}),
        ("5 km", "5 m", {"ignore_units": True}),
        ("5", 5, {"marked_only": True}),
    ],
)
def test_each_setting_turns_its_case(given, expected, setting):
    assert bool(mwp.check(given, expected)) != bool(mwp.Checker(**setting).check(given, expected))


@pytest.mark.parametrize("setting", [{"tolerance": -1}, {"tolerance": "close"}, {"places": -1}])
def test_a_bad_setting_fails_at_once(setting):
    with pytest.raises(ValueError, match=r"negative|number"):
        mwp.Checker(**setting)


def test_the_example_rewards_only_the_right_replies(capsys):
    example = runpy.run_path(str(CRATE / "examples/reward.py"), run_name="__main__")
    assert [line[:3] for line in capsys.readouterr().out.splitlines()] == ["1.0"] * 2 + ["0.0"] * 4
    assert example["reward"]([[{"role": "assistant", "content": "#### 25%"}]], answer=["25"], prompts=[""]) == [1.0]


def test_a_harness_may_list_answers_stop_a_reply_and_check_its_working():
    assert mwp.check(r"\boxed{\frac{1}{\sqrt2}}", ["1", r"\sqrt2/2"]).expected.text == r"\sqrt2/2"
    assert [bool(it) for it in mwp.check_many(["2", "3"], [(1, 2), [1, 2]])] == [True, False]
    assert mwp.Checker(stop="Q:").check("#### 5\nQ: More?\n#### 6", 5)
    assert mwp.Checker(work=True).check("6 * 8 = 46, so 48", 48).reason == "slip"
    assert mwp.check("1/7", 1 / 7)
    with pytest.raises(mwp.NormalizeError, match="cannot decide"):
        mwp.equivalent("min(a, b) + max(a, b)", "a + b")
