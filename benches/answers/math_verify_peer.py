"""Times answer checking beside Math-Verify, in CPU seconds on one thread, and counts what each gets right.

Example:
    pip install ./crates/mwp-python math-verify
    cargo build --release -p mwp-answers-bench
    python3 benches/answers/math_verify_peer.py target/release/repeat-check data/gsm8k/train.jsonl
"""

import argparse
import json
import re
import resource
import subprocess
import time
from collections import Counter
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import math_verify
import mwp_normalize

Pair = tuple[str, str]

# The three take turns on blocks of this many pairs, so that all meet the same load.
BLOCK = 500
# Enough that starting the Rust program, which is counted against it, is a small part.
ROUNDS = 10
# GSM8K writes 25% as 25, which Math-Verify accepts by default.
CHECKER = mwp_normalize.Checker(ignore_percent=True)


def peer(pairs: list[Pair]) -> int:
    return sum(math_verify.verify(math_verify.parse(expected), math_verify.parse(given)) for given, expected in pairs)


def python(pairs: list[Pair]) -> int:
    return sum(bool(CHECKER.check(given, expected)) for given, expected in pairs)


def rust(binary: Path, pairs: list[Pair]) -> int:
    return int(subprocess.check_output([binary, str(ROUNDS)], input="\0".join(chain(*pairs)).encode())) // ROUNDS


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def solutions(path: Path) -> list[Pair]:
    """Each solution without its `####` line and calculator notes, and its answer."""
    rows = (json.loads(line)["answer"].rsplit("####", 1) for line in path.read_text("utf-8").splitlines())
    return [(re.sub(r"<<.*?>>", "", prose), answer.strip().replace(",", "")) for prose, answer in rows]


def report(name: str, pairs: list[Pair], binary: Path) -> None:
    matches: Counter[str] = Counter()
    micros = {"peer": 0.0, "rust": 0.0, "python": 0.0}
    for at in range(0, len(pairs), BLOCK):
        block = pairs[at : at + BLOCK]
        runs = {"peer": partial(peer, block), "rust": partial(rust, binary, block), "python": partial(python, block)}
        for who, run in runs.items():
            start = cpu_seconds()
            matches[who] += run()
            micros[who] += (cpu_seconds() - start) * 1e6 / len(pairs)
    if matches["rust"] != matches["python"]:
        raise SystemExit("the Python package and the Rust program are of different versions")
    ours = [f"{each:.1f} ({micros['peer'] / each:.0f}×)" for each in (micros["rust"] / ROUNDS, micros["python"])]
    print(f"| {name} | {matches['rust']:,} | {matches['peer']:,} | {ours[0]} | {ours[1]} | {micros['peer']:,.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=Path, help="the built repeat-check")
    parser.add_argument("gsm8k", type=Path, help="GSM8K's train.jsonl")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth solution")
    arguments = parser.parse_args()
    unmarked = solutions(arguments.gsm8k)[:: arguments.every]
    boxed = [(rf"{prose}The final answer is $\boxed{{{answer}}}$.", answer) for prose, answer in unmarked]
    # Only a fraction makes the peer run its LaTeX parser. Each is new to its cache.
    fractions = [(rf"$\boxed{{\frac{{{int(a) * n}}}{{{n}}}}}$", a) for n, (_, a) in enumerate(unmarked, 2)]

    # The peer builds its patterns and its parser on first use.
    peer([(r"$\boxed{\frac{1}{2}}$", "0.5"), ("So 1 + 2 = 3.", "3")])
    print(f"{len(unmarked):,} pairs, mwp-normalize {version('mwp-normalize')}, Math-Verify {version('math-verify')}")
    print("| Given | Matches | Math-Verify's | Rust, µs | Python, µs | Math-Verify, µs |\n|---|---|---|---|---|---|")
    for name, pairs in [("Unmarked solution", unmarked), ("Boxed solution", boxed), ("Boxed fraction", fractions)]:
        report(name, pairs, arguments.binary.resolve())


if __name__ == "__main__":
    main()
