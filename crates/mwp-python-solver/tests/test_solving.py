import json
import os
import pickle
import subprocess
from fractions import Fraction
from pathlib import Path

import mwp
import pytest

ROOT = Path(__file__).parents[3]
PAGES = "一本书有120页，小明看了45页，还剩多少页？"


def test_the_practice_problems_get_what_the_command_gives():
    for language in ("en", "zh"):
        path = ROOT / f"datasets/practice/{language}.jsonl"
        printed = subprocess.check_output([os.environ["MWP"], "solve", "--input", path, "--json"])
        reports = [json.loads(line) for line in printed.splitlines()]
        results = mwp.solve_many((json.loads(line)["text"] for line in path.read_bytes().splitlines()), threads=2)
        for report, result in zip(reports, results, strict=True):
            if not result:
                assert result.code == report["error"]["code"]
                continue
            for name in ("answer", "equation", "sentence", "confidence", "unsure"):
                assert getattr(result, name) == report[name]
            assert [step.explained for step in result.steps] == [step["explained"] for step in report["steps"]]


def test_numbers_are_exact_however_long():
    assert mwp.solve("1/3 + 1/4").value == Fraction(7, 12)
    assert mwp.solve("9^9999 + 1").steps[0].result == 9**9999


def test_an_answer_that_is_no_number_has_no_value():
    solution = mwp.solve("A film starts at 2:15 p.m. and lasts 50 minutes. What time does it end?")
    assert (solution.answer, solution.value, solution.parts[0].kind) == ("15:05", None, "time")


def test_spans_index_the_python_string():
    text = "\U0001f600\ud83d " + PAGES
    assert [text[slice(*quantity.span)] for quantity in mwp.solve(text).quantities][-2:] == ["120", "45"]


def test_a_text_without_an_answer_raises_alone_and_keeps_its_place_in_a_batch():
    with pytest.raises(mwp.SolveError, match="no numbers") as raised:
        mwp.solve("Hello")
    assert pickle.loads(pickle.dumps(raised.value)).code == "no_quantities"
    results = mwp.solve_many(["", PAGES, "1 " * 9_000, "1 ÷ 0"])
    assert [it.answer if it else it.code for it in results] == ["empty_text", "75", "too_long", "undefined"]
    assert mwp.solve_many([]) == []


@pytest.mark.parametrize("texts", [PAGES, [None], [b"1 + 1"]])
def test_what_is_no_list_of_texts_is_a_type_error(texts):
    with pytest.raises(TypeError):
        mwp.solve_many(texts)


@pytest.mark.parametrize("setting", [{"beam": 0}, {"alternatives": -1}, {"unsure_below": float("nan")}])
def test_a_setting_out_of_range_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        mwp.Solver(**setting)


def test_a_model_file_is_loaded_with_its_settings_and_again_from_a_pickle():
    solver = mwp.Solver(ROOT / "crates/mwp-weights-zh/model.mwp", unsure_below=1, alternatives=0)
    for solution in (solver.solve(PAGES), pickle.loads(pickle.dumps(solver)).solve(PAGES)):
        assert (solution.answer, solution.unsure, solution.alternatives) == ("75", True, ())
    with pytest.raises(mwp.SolveError, match="only Chinese"):
        solver.solve("Mia has 2 pens and gets 3 more. How many pens does she have?")


@pytest.mark.parametrize("name", ["README.md", "missing.mwp"])
def test_a_file_that_is_no_model_is_named(name):
    with pytest.raises(mwp.ModelError, match=name):
        mwp.Solver(ROOT / name)
