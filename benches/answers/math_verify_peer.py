"""Counts and times answer checking beside Math-Verify, in CPU seconds on one thread.

Example:
    pip install ./crates/mwp-python math-verify==0.9.0
    python3 benches/answers/math_verify_peer.py data
"""

import argparse
import json
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import math_verify
import mwp_normalize

# The given text, the expected one, and whether they should match.
Case = tuple[str, str, bool]

# The two take turns on blocks of this many cases, so that both meet the same load.
BLOCK = 200
# Qwen's own grader marks the replies with these answers wrong, though they give them.
MISMARKED = {r"\text{4:30 p.m.}": r"\boxed{4:30 \text{ p.m.}}", "10{,}000": r"\boxed{10000}"}


def peer(given: str, expected: str) -> bool:
    return bool(math_verify.verify(math_verify.parse(f"${expected}$"), math_verify.parse(given)))


def rows(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def last_box(solution: str) -> str:
    rest = re.split(r"\\(?:boxed|fbox)\s*", solution)[-1]
    depth = 0
    for at, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if depth == 0:
            return rest[1:at] or character
    return rest


def neighbours(answer: str) -> Iterator[str]:
    """The answer with each number changed, and each number alone if it has others."""
    numbers = list(re.finditer(r"\d+", re.sub(r"(?<=}\^)\d$", "", answer)))
    for number in numbers:
        yield f"{answer[: number.start()]}{int(number[0]) + 1}{answer[number.end() :]}"
        if len(numbers) > 1 and not re.search(r"\.0+$", answer):
            yield number[0]


def sets(data: Path) -> Iterator[tuple[str, list[Case]]]:
    answers = [last_box(row["solution"]) for row in rows(data / "math/test.jsonl")]
    yield "MATH: each answer, boxed", [(rf"$\boxed{{{it}}}$", it, True) for it in answers]
    others = [(other, it) for it in sorted(set(answers)) for other in neighbours(it)]
    yield "MATH: parts and alterations", [(rf"$\boxed{{{other}}}$", it, False) for other, it in others]

    yield (
        "MATH: Qwen's replies",
        [
            (reply, row["answer"], is_right or MISMARKED.get(row["answer"], "\0") in reply)
            for row in rows(data / "replies/math-qwen.jsonl")
            for reply, is_right in zip(row["response"], row["score"], strict=True)
        ],
    )
    yield (
        "GSM8K: OpenAI's replies",
        [
            (reply["solution"], row["ground_truth"].rsplit("A: ", 1)[1], reply["is_correct"])
            for row in rows(data / "replies/gsm8k-openai.jsonl")
            for reply in row.values()
            if isinstance(reply, dict)
        ],
    )
    solutions = (row["answer"].rsplit("####", 1) for row in rows(data / "gsm8k/train.jsonl"))
    yield (
        "GSM8K: people's solutions, unmarked",
        [(re.sub(r"<<.*?>>", "", prose), answer.strip().replace(",", ""), True) for prose, answer in solutions],
    )


def report(name: str, cases: list[Case]) -> None:
    # GSM8K writes 25% as 25, which Math-Verify accepts by default.
    checker = mwp_normalize.Checker(ignore_percent=name.startswith("GSM8K"))
    checks: dict[str, Callable[[str, str], object]] = {"mwp": checker.check, "peer": peer}
    errors: Counter[tuple[str, bool]] = Counter()
    micros = dict.fromkeys(checks, 0.0)
    for at in range(0, len(cases), BLOCK):
        block = cases[at : at + BLOCK]
        for who, check in checks.items():
            start = time.process_time()
            verdicts = [bool(check(given, expected)) for given, expected, _ in block]
            micros[who] += (time.process_time() - start) * 1e6 / len(cases)
            errors.update((who, said) for said, case in zip(verdicts, block, strict=True) if said != case[2])
    counts = " | ".join(f"{errors['mwp', said]} / {errors['peer', said]}" for said in (True, False))
    times = f"{micros['mwp']:.1f} / {micros['peer']:,.0f} | {micros['peer'] / micros['mwp']:.0f}×"
    print(f"| {name} | {len(cases):,} | {counts} | {times} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder with math/, replies/ and gsm8k/")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    arguments = parser.parse_args()

    # The peer builds its patterns and its parser on first use.
    peer(r"So 1 + 2 = 3, and $\boxed{\frac{1}{2}}$.", "0.5")
    print(f"mwp-normalize {version('mwp-normalize')} / Math-Verify {version('math-verify')}")
    print("| Cases | Count | False accepts | False rejects | µs for each | Ratio |\n|---|--:|--:|--:|--:|--:|")
    for name, cases in sets(arguments.data):
        report(name, cases[:: arguments.every])


if __name__ == "__main__":
    main()
