"""Times mwp-normalize beside SymPy's `cancel` on Math23K's distinct templates, in CPU seconds.

Example:
    cargo build --release -p mwp-normalize-bench
    MWP_DATA=data python3 benches/normalize/beside_sympy.py target/release/repeat-task
"""

import argparse
import json
import operator
import os
import resource
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import sympy  # type: ignore[import-untyped]

OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
# Enough rounds that loading the file, which is counted against us, is a small part.
ROUNDS = {"key": 200, "canonical": 30}


def to_sympy(postfix: Sequence[str]) -> sympy.Expr:
    stack: list[sympy.Expr] = []
    for token in postfix:
        if token in OPERATORS:
            right, left = stack.pop(), stack.pop()
            stack.append(OPERATORS[token](left, right))
        elif token.isdigit():
            stack.append(sympy.Integer(token))
        else:
            stack.append(sympy.Symbol(token))
    return stack.pop()


def time_sympy(expressions: Sequence[sympy.Expr]) -> float:
    """Seconds for each expression. Building SymPy's trees is not counted."""
    start = time.process_time()
    for expression in expressions:
        sympy.cancel(expression)
    return (time.process_time() - start) / len(expressions)


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_ours(binary: Path, task: str, templates: int) -> float:
    """Seconds for each expression."""
    start = children_cpu()
    calls = int(subprocess.check_output([binary, task, str(ROUNDS[task])]))
    if calls != templates * ROUNDS[task]:
        raise SystemExit(f"{task} failed on some templates")
    return (children_cpu() - start) / calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="the built repeat-task")
    binary = parser.parse_args().binary.resolve()
    if "MWP_DATA" not in os.environ:
        parser.error("set MWP_DATA to the folder of `mwp data fetch math23k`")
    path = Path(os.environ["MWP_DATA"], "math23k", "templates.json")
    distinct = {tuple(tokens) for tokens in json.loads(path.read_bytes()).values()}

    peer = time_sympy([to_sympy(template) for template in sorted(distinct)])
    print(f"{len(distinct)} templates, CPU time for each")
    print(f"SymPy {sympy.__version__} cancel: {peer * 1e6:.0f} µs")
    for task in ROUNDS:
        ours = time_ours(binary, task, len(distinct))
        print(f"{task}: {ours * 1e6:.2f} µs, {peer / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
