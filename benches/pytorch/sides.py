"""Runs mwp and its peer, each in a process of its own, and checks that they did the same work."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import tomllib

Json = dict[str, Any]
BEAM = 5
TURN = 20


@dataclass
class Process:
    """The time on the clock and the peak resident memory are known once it has ended."""

    stdin: IO[str]
    stdout: IO[str]
    output: str = ""
    seconds: float = 0.0
    mebibytes: float = 0.0


@contextmanager
def started(*command: object) -> Iterator[Process]:
    with tempfile.TemporaryFile("w+") as errors:
        start, pipe = time.perf_counter(), subprocess.PIPE
        child = subprocess.Popen([str(part) for part in command], stdin=pipe, stdout=pipe, stderr=errors, text=True)
        assert child.stdin and child.stdout
        process = Process(child.stdin, child.stdout)
        yield process
        child.stdin.close()
        process.output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        process.seconds = time.perf_counter() - start
        process.mebibytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        child.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        require(child.returncode == 0, f"{child.args!r} failed:\n{errors.read()}")


def run(*command: object) -> Process:
    with started(*command) as process:
        return process


def require(condition: bool, message: str) -> None:
    if not condition:
        raise SystemExit(f"error: {message}")


def peer(job: str, threads: int = 1, **arguments: object) -> Json:
    request = json.dumps({"job": job, "threads": threads, **arguments}, default=str)
    process = run(sys.executable, Path(__file__).with_name("peer.py"), request)
    return {**json.loads(process.output), "mebibytes": process.mebibytes}


def ask(process: Process, texts: Sequence[str]) -> list[Json]:
    """Sends problems to a running `mwp solve`, and waits for their results."""

    def send() -> None:
        print(*(json.dumps({"text": text}) for text in texts), sep="\n", file=process.stdin, flush=True)

    if len(texts) == 1:
        send()
    else:
        # Many would fill both pipes.
        threading.Thread(target=send).start()
    return [json.loads(process.stdout.readline()) for _ in texts]


@dataclass
class Mwp:
    binaries: Path
    work: Path

    def __call__(self, *arguments: object) -> Process:
        return run(self.binaries / "mwp", *arguments)

    def sample(self, data: str, count: int) -> Path:
        """A file of the first problems of a dataset."""
        whole, path = (
            self.work / f"{data}.jsonl".replace(":", "-"),
            self.work / f"{data}-{count}.jsonl".replace(":", "-"),
        )
        if not whole.exists():
            self("data", "convert", data, "--out", whole)
        with whole.open("rb") as lines:
            path.write_bytes(b"".join(line for _, line in zip(range(count), lines, strict=False)))
        return path

    def train(self, name: str, recipe: str, data: object, validation: Path, threads: int, **changes: object) -> Json:
        """Trains in the folder `name`. The first of several epochs is a warm-up, and is not timed."""
        folder = self.work / name
        settings = [f"--set={key}={value}" for key, value in {"significance": "false", **changes}.items()]
        arguments = ["--recipe", recipe, "--train", data, "--valid", validation, "--out", folder, "--threads", threads]
        process = self("train", *arguments, *settings, "--overwrite")
        epochs = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
        return {
            "model": folder / "model.mwp",
            "recipe": tomllib.loads((folder / "recipe.toml").read_text()),
            "validation_loss": [epoch for epoch in epochs if epoch["best"]][-1]["validation_loss"],
            "mebibytes": process.mebibytes,
            **{key: sum(epoch[key] for epoch in epochs[1:] or epochs) for key in ("seconds", "problems")},
        }

    def batches(self, trained: Json, data: object) -> Path:
        """A file of the problems as a trained model sees them, and of their batches."""
        path = trained["model"].with_name(f"{Path(str(data)).stem}.json".replace(":", "-"))
        if not path.exists():
            command = [self.binaries / "print-batches", trained["model"], data, trained["recipe"]["batch_size"]]
            with path.open("wb") as out:
                subprocess.run([str(part) for part in command], stdout=out, check=True)
        return path

    def solve(self, model: Path, texts: Sequence[str], singles: int) -> Json:
        """Times the first texts one by one, then all together, after a warm-up. Reading them and the pipes count."""
        flags = ["--format", "jsonl", "--json", "--beam", BEAM, "--unconstrained", "--no-calculator", "--threads", 1]
        with started(self.binaries / "mwp", "solve", "--model", model, "--input", "-", *flags) as process:
            ask(process, texts[:singles])
            start = time.perf_counter()
            for text in texts[:singles]:
                ask(process, [text])
            middle = time.perf_counter()
            results = ask(process, texts)
            end = time.perf_counter()
        templates = [result["template"] for result in results]
        return {"singles": middle - start, "many": end - middle, "templates": templates, "mebibytes": process.mebibytes}

    def agreement(self, templates: Sequence[str | None], equations: Sequence[str]) -> float:
        """Of the problems that we have an equation for, the share where the peer has the same."""
        pairs = [(ours, theirs) for ours, theirs in zip(templates, equations, strict=True) if ours]
        require(bool(pairs), "the model has not learnt to write an equation")
        with started(self.binaries / "mwp", "normalize", "--rules", "none", "--to", "postfix") as process:
            print(*(ours for ours, _ in pairs), sep="\n", file=process.stdin)
        lines = process.output.splitlines()
        return sum(ours == theirs for ours, (_, theirs) in zip(lines, pairs, strict=True)) / len(pairs)


def beside_runtime(mwp: Mwp, texts: Sequence[str]) -> tuple[tuple[float, float], str]:
    """The seconds of the embedded model and of ONNX Runtime on single texts, and the latter's version.

    They take short turns, so that a slow spell of the machine falls on both.
    """
    solve = [mwp.binaries / "mwp", "solve", "--input", "-", "--format", "jsonl", "--json", "--threads", 1]
    with started(*solve) as ours, started(sys.executable, Path(__file__).with_name("runtime.py")) as theirs:
        version = theirs.stdout.readline().strip()
        require(bool(version), "runtime.py does not start")

        def turn(texts: Sequence[str]) -> tuple[float, float]:
            start = time.perf_counter()
            for text in texts:
                ask(ours, [text])
            seconds = time.perf_counter() - start
            print(json.dumps(texts), file=theirs.stdin, flush=True)
            return seconds, float(theirs.stdout.readline())

        turn(texts[:TURN])
        turns = [turn(texts[start : start + TURN]) for start in range(0, len(texts), TURN)]
    return (sum(turn[0] for turn in turns), sum(turn[1] for turn in turns)), version
