"""Times answer checking beside Math-Verify, in one process and one thread, and counts what each gets right.

Usage: python benches/answers/math_verify_peer.py $MWP_DATA/gsm8k/train.jsonl [--every N]
It needs the packages mwp-normalize and math-verify.
"""

import argparse
import json
import re
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import math_verify
import mwp_normalize

Pair = tuple[str, str]
Check = Callable[[str, str], bool]

BLOCK = 100
# GSM8K writes 25% as 25, which Math-Verify accepts by default.
CHECKER = mwp_normalize.Checker(ignore_percent=True)


def ours(given: str, expected: str) -> bool:
    return bool(CHECKER.check(given, expected))


def peer(given: str, expected: str) -> bool:
    return bool(math_verify.verify(math_verify.parse(expected), math_verify.parse(given)))


def solutions(path: Path) -> list[Pair]:
    """Each solution without its `####` line and calculator notes, and its answer."""
    rows = (json.loads(line)["answer"].rsplit("####", 1) for line in path.read_text("utf-8").splitlines())
    return [(re.sub(r"<<.*?>>", "", prose), answer.strip().replace(",", "")) for prose, answer in rows]


def measure(pairs: list[Pair]) -> dict[Check, tuple[int, float]]:
    """The matches and the CPU seconds of each. They take turns, so that both meet the same load."""
    totals: dict[Check, tuple[int, float]] = {ours: (0, 0.0), peer: (0, 0.0)}
    for at in range(0, len(pairs), BLOCK):
        for check, (matches, seconds) in totals.items():
            start = time.process_time()
            matches += sum(check(given, expected) for given, expected in pairs[at : at + BLOCK])
            totals[check] = (matches, seconds + time.process_time() - start)
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gsm8k", type=Path, help="GSM8K's train.jsonl")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth solution")
    arguments = parser.parse_args()
    unmarked = solutions(arguments.gsm8k)[:: arguments.every]
    boxed = [(f"{prose}The final answer is $\\boxed{{{answer}}}$.", answer) for prose, answer in unmarked]
    # The peer reads a plain number without its LaTeX parser, and a fraction with it. Each fraction is new to its cache.
    fractions = [
        (f"$\\boxed{{\\frac{{{int(answer) * n}}}{{{n}}}}}$", answer) for n, (_, answer) in enumerate(unmarked, 2)
    ]

    # The peer builds its patterns and its parser on first use.
    measure([(r"$\boxed{\frac{1}{2}}$", "0.5"), ("So 1 + 2 = 3.", "3")])
    print(f"mwp-normalize {version('mwp-normalize')}, Math-Verify {version('math-verify')}")
    print("| Given | Pairs | Matched | by Math-Verify | µs a pair | Math-Verify | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for name, pairs in [("Unmarked", unmarked), ("Boxed", boxed), ("Boxed fraction alone", fractions)]:
        (matches, seconds), (peer_matches, peer_seconds) = measure(pairs).values()
        each, peer_each = seconds * 1e6 / len(pairs), peer_seconds * 1e6 / len(pairs)
        cells = [len(pairs), matches, peer_matches, each, peer_each, peer_each / each]
        print(f"| {name} |", " | ".join(f"{cell:,.0f}" for cell in cells), "|")


if __name__ == "__main__":
    main()
