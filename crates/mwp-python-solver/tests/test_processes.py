import multiprocessing
import sys
import threading

import mwp
import pytest

TEXTS = [f"Mia had {count} pencils. She gave 9 of them away. How many does she have left?" for count in range(20, 84)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_solves_what_its_parent_did(method):
    expected = mwp.solve_many(TEXTS, threads=2)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(mwp.solve_many, [TEXTS], {"threads": 2}).get(300) == expected


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_while_another_thread_loads_the_model_leaves_no_lock_held():
    solver = mwp.Solver()
    loading = threading.Thread(target=solver.solve, args=TEXTS[:1])
    loading.start()
    child = multiprocessing.get_context("fork").Process(target=solver.solve, args=TEXTS[:1], daemon=True)
    child.start()
    child.join(120)
    loading.join()
    assert child.exitcode == 0


def test_other_threads_run_while_one_solves():
    # With this interval no thread loses the GIL unless it gives it up.
    interval, done = sys.getswitchinterval(), []
    sys.setswitchinterval(1_000)
    try:
        solving = threading.Thread(target=lambda: done.append(mwp.solve_many(TEXTS)))
        solving.start()
        ran_meanwhile = not done
        solving.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile and len(done[0]) == len(TEXTS)
