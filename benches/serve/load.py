"""Puts `mwp serve` under a bounded load on loopback, and reports speed, wrong answers and memory.

Each client keeps one connection and sends its next problem when it has the last reply. A reply is wrong if it differs
from what `mwp solve --json` prints for the same text. The status is 1 if any is, or if memory grows past the limit.
"""

import argparse
import http.client
import itertools
import json
import math
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

STORIES = {
    "en": [
        "Mia had {0} pencils. She gave {1} of them away. How many pencils does she have left?",
        "A baker made {0} rolls and sold {1} of them. She packed the rest into bags of 4. How many bags did she fill?",
    ],
    "zh": [
        "一本书有{0}页，小明看了{1}页，还剩多少页？",
        "学校买来{1}箱粉笔，每箱{0}盒，用去60盒，还剩多少盒？",
    ],
}
COMPARED = ("answer", "equation", "quantities", "error")


@dataclass(frozen=True)
class Case:
    body: bytes
    expected: list[object]


@dataclass(frozen=True)
class Sample:
    seconds: float
    outcome: Literal["right", "wrong", "refused"]


def essence(report: str | bytes) -> list[object]:
    fields = json.loads(report)
    return [fields.get(name) for name in COMPARED]


def make_cases(binary: Path, languages: Sequence[str]) -> list[Case]:
    """Every text has numbers of its own, so that a reply sent to the wrong client shows."""
    stories = [story for language in languages for story in STORIES[language]]
    lines = [json.dumps({"text": stories[n % len(stories)].format(100 + 7 * n, 5 + n)}) for n in range(64)]
    command = [str(binary), "solve", "--input", "-", "--json"]
    printed = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=True).stdout
    return [Case(line.encode(), essence(report)) for line, report in zip(lines, printed.splitlines(), strict=True)]


@contextmanager
def server(binary: Path, flags: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The process id and port of a fresh server."""
    with subprocess.Popen([str(binary), "serve", "--port", "0", *flags], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield process.pid, int(process.stdout.readline().rpartition(b":")[2])
        finally:
            process.terminate()


def client(port: int, cases: Sequence[Case], until: float) -> list[Sample]:
    samples = []
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
        for case in itertools.takewhile(lambda _: time.monotonic() < until, itertools.cycle(cases)):
            start = time.monotonic()
            connection.request("POST", "/api/solve", case.body, {"content-type": "application/json"})
            response = connection.getresponse()
            body, seconds = response.read(), time.monotonic() - start
            if response.status == 503:
                samples.append(Sample(seconds, "refused"))
            else:
                is_right = response.status == 200 and essence(body) == case.expected
                samples.append(Sample(seconds, "right" if is_right else "wrong"))
    return samples


def load(port: int, cases: list[Case], clients: int, seconds: float) -> list[Sample]:
    until = time.monotonic() + seconds
    with ThreadPoolExecutor(clients) as pool:
        runs = pool.map(lambda n: client(port, cases[n:] + cases[:n], until), range(clients))
        return [sample for run in runs for sample in run]


def resident_mib(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def percentile(ordered: Sequence[float], share: float) -> float:
    return ordered[math.ceil(share * len(ordered)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the path of mwp")
    parser.add_argument("--clients", type=int, default=8, choices=range(1, 65), metavar="1..64")
    parser.add_argument("--seconds", type=int, default=30, choices=range(1, 601), metavar="1..600")
    parser.add_argument("--language", choices=list(STORIES), help="default: both")
    parser.add_argument("--threads", help="for the server")
    parser.add_argument("--max-growth", type=float, default=16, metavar="MIB", help="default: 16")
    args = parser.parse_args()

    binary = args.binary.resolve()
    cases = make_cases(binary, [args.language] if args.language else list(STORIES))
    with server(binary, ["--threads", args.threads] if args.threads else []) as (pid, port):
        # The first round loads the models, however long that takes, and the second fills the allocator's pools.
        warm_up = load(port, cases, len(cases), 0.5) + load(port, cases, args.clients, args.seconds / 3)
        before, start = resident_mib(pid), time.monotonic()
        samples = load(port, cases, args.clients, args.seconds)
        elapsed, after = time.monotonic() - start, resident_mib(pid)

    latencies = sorted(1000 * sample.seconds for sample in samples if sample.outcome != "refused")
    wrong = sum(sample.outcome == "wrong" for sample in warm_up + samples)
    print(f"Answered             {len(latencies)} in {elapsed:.1f} s, to {args.clients} clients")
    print(f"Requests per second  {len(latencies) / elapsed:.1f}")
    print(f"Median latency       {percentile(latencies, 0.5):.1f} ms")
    print(f"99th percentile      {percentile(latencies, 0.99):.1f} ms")
    print(f"Refused with 503     {len(samples) - len(latencies)}")
    print(f"Wrong answers        {wrong}")
    print(f"Resident memory      {before:.1f} MiB after warming up, {after:.1f} at the end ({after - before:+.1f})")
    return int(wrong > 0 or after - before > args.max_growth)


if __name__ == "__main__":
    sys.exit(main())
