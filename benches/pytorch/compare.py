"""Times mwp beside ONNX Runtime and equivalent PyTorch models, and prints the tables of docs/performance.md.

It needs Python 3.11, `pip install torch transformers onnxruntime`, Math23K, MAWPS and SVAMP, and a machine with nothing
else to do.

Example:
    cargo build --release --workspace
    MWP_DATA=data python3 benches/pytorch/compare.py target/release
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from sides import BEAM, Json, Mwp, beside_runtime, peer, require, run

TRAIN, VALIDATION = "math23k:train", "math23k:valid"
# MiniLM reads English.
ENGLISH = "mawps:fold0:train"
TYPED = {
    "English": "Mia had 24 pencils. She gave 9 of them away. How many pencils does she have left?",
    "Chinese": "一本书有120页，小明看了45页，还剩多少页？",
}


@dataclass(frozen=True)
class Sizes:
    # Steps of warm-up. Twice as many are timed.
    steps: int = 2
    validation: int = 16
    singles: int = 50
    many: int = 1_000
    english: int = 1_000
    # The smaller sizes in the test of growth.
    few_trained: int = 400
    few_solved: int = 150
    # Changes to the recipe of the BiLSTM in that test, which then solves.
    solver: Json = field(default_factory=dict)


TINY = {"embedding": 16, "hidden": 32, "batch_size": 8, "dropout": 0, "learning_rate": 0.02}
SMOKE = Sizes(steps=1, validation=8, singles=3, many=100, english=20, few_trained=100, few_solved=3, solver=TINY)


class Table:
    """Each row holds, for every round, our figure and each peer's."""

    def __init__(self, *peers: str) -> None:
        self.peers = peers
        self.rows: dict[tuple[str, bool], list[tuple[float, ...]]] = defaultdict(list)

    def add(self, label: str, *figures: float, more_is_better: bool = False) -> None:
        print(f"{label}: {', '.join(map(figure, figures))}", file=sys.stderr)
        self.rows[label, more_is_better].append(figures)

    def __str__(self) -> str:
        titles = "".join(f" {peer} | Our advantage (range) |" for peer in self.peers)
        lines = [f"| Work | mwp |{titles}", "|---|--:|" + "--:|--:|" * len(self.peers)]
        for (label, more_is_better), rounds in self.rows.items():
            ours, *peers = zip(*rounds, strict=True)
            cells = [label, figure(statistics.median(ours))]
            for theirs in peers:
                ratios = [a / b if more_is_better else b / a for a, b in zip(ours, theirs, strict=True)]
                spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
                cells += [figure(statistics.median(theirs)), spread]
            lines.append(f"| {' | '.join(cells)} |")
        return "\n".join(lines)


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def rate(result: Json) -> float:
    return result["problems"] / result["seconds"]


class Comparison:
    def __init__(self, mwp: Mwp, sizes: Sizes, encoder: str) -> None:
        self.mwp, self.sizes, self.encoder, self.runtime_version = mwp, sizes, encoder, ""
        self.embedded, self.solving = Table("The peer"), Table("PyTorch", "PyTorch in 8 bits")
        self.training = Table("PyTorch")
        self.validation = mwp.sample(VALIDATION, sizes.validation)
        self.peak = peer("peak", size=1024)
        # Validation and a checkpoint follow each epoch, but are not in its time.
        self.schedule = {"epochs": 3, "steps_per_epoch": sizes.steps}
        self.steps = {"warmup": sizes.steps, "steps": 2 * sizes.steps}

    def growth(self) -> tuple[Json, str]:
        """A table of time and memory at ten times the problems, and the larger run, whose model later solves."""
        lines = ["| BiLSTM | Problems | Seconds | Peak MiB |", "|---|--:|--:|--:|"]
        for count in (self.sizes.few_trained, 10 * self.sizes.few_trained):
            data = self.mwp.sample(TRAIN, count)
            settings = {"epochs": 1, "storage": "i8", **self.sizes.solver}
            trained = self.mwp.train("growth", "bilstm", data, self.validation, 1, **settings)
            lines.append(f"| An epoch | {count:,} | {figure(trained['seconds'])} | {figure(trained['mebibytes'])} |")
        for count in (self.sizes.few_solved, 10 * self.sizes.few_solved):
            texts = [json.loads(line)["text"] for line in self.mwp.sample(TRAIN, count).read_bytes().splitlines()]
            solved = self.mwp.solve(trained["model"], texts, 1)
            lines.append(f"| Solving | {count:,} | {figure(solved['many'])} | {figure(solved['mebibytes'])} |")
        return trained, "\n".join(lines)

    def follow(self, ours: Json, threads: int, packs: bool = True) -> Json:
        """The peer's training on the batches of one of our runs."""
        files = {"data": self.mwp.batches(ours, TRAIN), "validation": self.mwp.batches(ours, self.validation)}
        dropout = ours["recipe"]["dropout"]
        theirs = peer("train", threads, model=ours["model"], dropout=dropout, packs=packs, **files, **self.steps)
        require(theirs["problems"] == ours["problems"], "the two sides trained on different batches")
        # The model file rounds our weights to 16 bits.
        losses = ours["validation_loss"], theirs["validation_loss"]
        require(abs(losses[0] / losses[1] - 1) < 1e-3, f"the same weights give different losses: {losses}")
        return theirs

    def train(self, label: str, recipe: str, threads: int = 1) -> tuple[Json, Json]:
        ours = self.mwp.train(recipe, recipe, TRAIN, self.validation, threads, **self.schedule)
        theirs = self.follow(ours, threads)
        self.training.add(f"{label}, problems/s", rate(ours), rate(theirs), more_is_better=True)
        return ours, theirs

    def train_bilstm(self) -> None:
        ours, theirs = self.train("BiLSTM training", "bilstm")
        unpacked = self.follow(ours, 1, packs=False)
        self.training.add(
            "… against a PyTorch model that reads its padding", rate(ours), rate(unpacked), more_is_better=True
        )
        shares = (100 * theirs["operations"] / side["seconds"] / self.peak["operations"] for side in (ours, theirs))
        self.training.add("… share of MKL's best matrix product, %", next(shares), next(shares), more_is_better=True)
        self.training.add("… peak memory, MiB", ours["mebibytes"], theirs["mebibytes"])
        self.train("BiLSTM training on two threads", "bilstm", 2)

    def train_minilm(self) -> None:
        validation = self.mwp.sample(ENGLISH, self.sizes.validation)
        ours = self.mwp.train(
            "minilm", "deductive-minilm", ENGLISH, validation, 1, encoder=self.encoder, **self.schedule
        )
        theirs = peer("train_bert", encoder=self.encoder, data=self.mwp.batches(ours, ENGLISH), **self.steps)
        require(theirs["problems"] == ours["problems"], "the two sides trained on different batches")
        self.training.add("MiniLM training, problems/s", rate(ours), rate(theirs), more_is_better=True)
        self.training.add("… peak memory of that, MiB", ours["mebibytes"], theirs["mebibytes"])

    def solve(self, trained: Json) -> None:
        data, singles = self.mwp.batches(trained, VALIDATION), self.sizes.singles
        texts = [problem["text"] for problem in json.loads(data.read_bytes())["inputs"][: self.sizes.many]]
        ours = self.mwp.solve(trained["model"], texts, singles)
        job = {"model": trained["model"], "data": data, "beam": BEAM, "singles": singles, "many": len(texts)}
        sides = [ours, *(peer("solve", quantized=quantized, **job) for quantized in (False, True))]
        # Our integer products round, and a barely trained model has many near ties.
        agreement = self.mwp.agreement(ours["templates"], sides[1]["equations"])
        require(agreement > 0.95, f"only {agreement:.0%} of our equations are the peer's")
        self.solving.add(f"One problem at beam {BEAM}, ms", *(1e3 * side["singles"] / singles for side in sides))
        self.solving.add(f"{len(texts):,} problems in batches, s", *(side["many"] for side in sides))
        self.solving.add("… peak memory, MiB", *(side["mebibytes"] for side in sides))

    def solve_english(self) -> None:
        lines = self.mwp.sample("svamp:test", self.sizes.english).read_bytes().splitlines()
        seconds, self.runtime_version = beside_runtime(self.mwp, [json.loads(line)["text"] for line in lines])
        label = "A whole English solution, against ONNX Runtime's 8-bit encoder alone, ms"
        self.embedded.add(label, *(1e3 * side / len(lines) for side in seconds))

    def start(self) -> None:
        theirs = run(sys.executable, "-c", "import torch")
        for language, text in TYPED.items():
            ours = self.mwp("solve", text)
            self.embedded.add(f"Start to answer in {language}, against `import torch`, s", ours.seconds, theirs.seconds)
            self.embedded.add(f"… peak memory in {language}, MiB", ours.mebibytes, theirs.mebibytes)

    def round(self, trained: Json, only: str | None) -> None:
        if only != "training":
            self.solve_english()
            self.start()
            self.solve(trained)
        if only != "solving":
            self.train_bilstm()
            self.train("Narrow Transformer training", "transformer-narrow")
            self.train("ConvS2S training", "convs2s")
            self.train_minilm()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binaries", type=Path, help="the folder of the built mwp and print-batches")
    parser.add_argument("--seconds", type=float, default=340, help="rounds repeat while another fits in this time")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2", help="its hub id or folder")
    parser.add_argument("--only", choices=["solving", "training"])
    parser.add_argument("--smoke", action="store_true", help="one round, too small to measure anything")
    args = parser.parse_args()

    deadline = time.monotonic() + (0 if args.smoke else args.seconds)
    with tempfile.TemporaryDirectory() as work:
        comparison = Comparison(
            Mwp(args.binaries.resolve(), Path(work)), SMOKE if args.smoke else Sizes(), args.encoder
        )
        trained, growth = comparison.growth()
        rounds: list[float] = []
        while not rounds or time.monotonic() + max(rounds) < deadline:
            start = time.monotonic()
            comparison.round(trained, args.only)
            rounds.append(time.monotonic() - start)
    peak = comparison.peak
    versions = f"PyTorch {peak['version']}; " + (
        f"ONNX Runtime {comparison.runtime_version}; " * (args.only != "training")
    )
    print(f"{versions}rounds: {len(rounds)}; MKL on one core: {peak['operations'] / 1e9:.0f} GFLOP/s.")
    tables = (table for table in (comparison.embedded, comparison.solving, comparison.training) if table.rows)
    print("", *tables, growth, sep="\n\n")


if __name__ == "__main__":
    main()
