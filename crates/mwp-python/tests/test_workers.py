"""Everything works from threads and from worker processes."""

import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import mwp_normalize as mwp
import pytest

REPLIES = [f"So {n} * 3 = {n * 3}." for n in range(300)]
EXPECTED = [n * 3 + n % 2 for n in range(300)]
MATCHES = [n % 2 == 0 for n in range(300)]


def test_threads_share_a_checker():
    with ThreadPoolExecutor(8) as pool:
        assert list(map(bool, pool.map(mwp.check, REPLIES, EXPECTED))) == MATCHES


def test_a_thread_with_a_small_stack_takes_deep_input():
    usual = threading.stack_size(256 << 10)
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(mwp.evaluate, "(1+" * 100_000 + "1" + ")" * 100_000).result() == 100_001
    finally:
        threading.stack_size(usual)


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_processes_pass_results_and_errors(method):
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        verdicts = pool.submit(mwp.Checker(places=2).check_many, REPLIES, EXPECTED).result()
        assert list(map(bool, verdicts)) == MATCHES
        assert pool.submit(mwp.normalize, mwp.parse("n2 + n1")).result() == mwp.parse("n1 + n2")
        error = pool.submit(mwp.parse_many, ["1", "2 @"]).exception()
        assert (type(error), error.index, error.span) == (mwp.ParseError, 1, (2, 3))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_objects_and_errors_pickle(protocol):
    exprs = [*mwp.parse_many(["-1.5 * (a - -2)^-1", "3 1/3 + 5%", "60/x = 4"]), mwp.normalize("x/3 + 1/7")]
    objects = [*exprs, mwp.check("2\\pi", "1/3"), mwp.Checker(tolerance=0.5)]
    assert pickle.loads(pickle.dumps(objects, protocol)) == objects

    def keep(error):
        return error

    errors = mwp.evaluate_many(["(", "1/0"], on_error=keep) + mwp.key_many(["1/0"], on_error=keep)
    for error in errors + mwp.find_answer_many([""], on_error=keep):
        copy = pickle.loads(pickle.dumps(error, protocol))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


LONG_SUM = "1+" * 20_000 + "1"


@pytest.mark.parametrize(
    "call",
    [
        lambda: mwp.parse(LONG_SUM),
        lambda: mwp.evaluate(LONG_SUM),
        lambda: mwp.normalize_many([LONG_SUM]),
        lambda: mwp.check_many([LONG_SUM], [1]),
    ],
)
def test_the_gil_is_released(call):
    """With forced switches off, the other thread can run only if the call lets it."""
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        released = any((call(), ran.is_set())[1] for _ in range(1000))
    finally:
        sys.setswitchinterval(usual)
        other.join()
    assert released
