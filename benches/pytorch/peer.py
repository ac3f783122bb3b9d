"""PyTorch's side of compare.py: does one job, given as JSON in its argument, and prints the results as JSON."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from beam import EDGE, search
from networks import NETWORKS, BiLstm
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

Json = dict[str, Any]
Batch = tuple[Tensor, ...]
PADDING = -1
SOLVING_BATCH = 64


def read(path: str) -> Json:
    return json.loads(Path(path).read_bytes())


def padded(sequences: Sequence[Sequence[int]]) -> Tensor:
    return pad_sequence([torch.tensor(ids) for ids in sequences], batch_first=True, padding_value=PADDING)


class Translator:
    """The network, vocabularies and weights of one of mwp's model files."""

    def __init__(self, path: str, dropout: float = 0.0) -> None:
        with safe_open(path, "pt") as file:
            header = json.loads(file.metadata()["mwp"])["header"]
            self.tables = header["tables"]
            self.words, self.tokens = (
                {word: index for index, word in enumerate(self.tables[name], 1)} for name in ("words", "tokens")
            )
            sizes = len(self.words) + 1, len(self.tokens) + 1
            self.network = NETWORKS[header["architecture"]](header["settings"], *sizes, dropout)
            weights = {name: file.get_tensor(name).float() for name in set(file.keys()) - {"twins"}}
            names = [name for name in weights if not name.endswith(":scales")]
            self.network.load({name: weights[name] * weights.get(f"{name}:scales", 1) for name in names})

    def read(self, problems: Sequence[Json]) -> tuple[Tensor, Tensor]:
        """Word ids and their mask, both [batch, words]."""
        words = padded([[self.words.get(word, 0) for word in problem["words"]] for problem in problems])
        return words.clamp(min=0), words != PADDING

    def batch(self, examples: Sequence[Json]) -> Batch:
        tokens = padded([[EDGE, *(self.tokens[token] for token in it["tokens"]), EDGE] for it in examples])
        return *self.read(examples), tokens[:, :-1].clamp(min=0), tokens[:, 1:]

    def loss(self, batch: Batch) -> Tensor:
        *inputs, targets = batch
        scores = self.network(*inputs).flatten(0, 1)
        return F.cross_entropy(scores, targets.flatten(), ignore_index=PADDING, reduction="sum") / len(targets)

    def solve(self, problems: Sequence[Json], beam: int) -> list[str]:
        """Postfix equations. Problems of like length share a batch."""
        assert isinstance(self.network, BiLstm)
        order = sorted(range(len(problems)), key=lambda index: len(problems[index]["words"]))
        found: list[list[int]] = []
        for start in range(0, len(order), SOLVING_BATCH):
            batch = self.read([problems[index] for index in order[start : start + SOLVING_BATCH]])
            found += search(self.network, *batch, beam, self.tables["longest"])
        names = ["", *self.tables["tokens"]]
        return [" ".join(names[token] for token in tokens) for _, tokens in sorted(zip(order, found, strict=True))]

    def operations(self, examples: Sequence[Json]) -> int:
        """The arithmetic of the BiLSTM's weight matrices on real tokens: a product forward and two backward."""
        words = sum(len(example["words"]) for example in examples)
        tokens = sum(len(example["tokens"]) + 1 for example in examples)
        rows = {"encoder": words, "decoder": tokens, "attention": tokens, "output": tokens}
        matrices = ((name, weight) for name, weight in self.network.named_parameters() if weight.dim() == 2)
        return sum(6 * weight.numel() * rows.get(name.split(".")[0], 0) for name, weight in matrices)


def fit(network: nn.Module, loss: Callable[[Batch], Tensor], batches: Sequence[Batch], warmup: int) -> float:
    """Trains, and returns the seconds that the batches after the warm-up took."""
    weights = [weight for weight in network.train().parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, lr=1e-4, fused=True)
    starts = []
    for batch in batches:
        starts.append(time.perf_counter())
        optimizer.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(weights, 5.0)
        optimizer.step()
    return time.perf_counter() - starts[warmup]


def first_batches(path: str, count: int) -> list[list[Json]]:
    data = read(path)
    return [[data["examples"][index] for index in batch] for batch in data["batches"][:count]]


def train(model: str, data: str, validation: str, dropout: float, warmup: int, steps: int, packs: bool) -> Json:
    translator = Translator(model, dropout)
    translator.network.eval()
    with torch.no_grad():
        validation_loss = translator.loss(translator.batch(read(validation)["examples"])).item()
    translator.network.packs = packs
    batches = first_batches(data, warmup + steps)
    seconds = fit(translator.network, translator.loss, [translator.batch(batch) for batch in batches], warmup)
    timed = [example for batch in batches[warmup:] for example in batch]
    return {
        "seconds": seconds,
        "problems": len(timed),
        "operations": translator.operations(timed),
        "validation_loss": validation_loss,
    }


def train_bert(encoder: str, data: str, warmup: int, steps: int) -> Json:
    """Hugging Face's BERT under a linear layer, which is less work than the reasoner above ours."""
    from transformers import BertForTokenClassification, BertTokenizer

    tokenizer = BertTokenizer.from_pretrained(encoder)
    network = BertForTokenClassification.from_pretrained(encoder, attention_probs_dropout_prob=0.0)
    network.get_input_embeddings().requires_grad_(False)

    def encode(examples: Sequence[Json]) -> Batch:
        texts = [" ".join("8" if word.startswith("<n") else word for word in it["words"]) for it in examples]
        pieces = tokenizer(texts, padding=True, return_tensors="pt")
        return pieces.input_ids, pieces.attention_mask

    def loss(batch: Batch) -> Tensor:
        ids, mask = batch
        return network(ids, attention_mask=mask, labels=ids % 2).loss

    batches = first_batches(data, warmup + steps)
    seconds = fit(network, loss, [encode(batch) for batch in batches], warmup)
    return {"seconds": seconds, "problems": sum(map(len, batches[warmup:]))}


def solve(model: str, data: str, beam: int, singles: int, many: int, quantized: bool) -> Json:
    translator, problems = Translator(model), read(data)["inputs"][:many]
    assert isinstance(translator.network, BiLstm)
    translator.network.prepare_to_solve(quantized)
    translator.solve(problems[:singles], beam)
    start = time.perf_counter()
    for problem in problems[:singles]:
        translator.solve([problem], beam)
    middle = time.perf_counter()
    equations = translator.solve(problems, beam)
    return {"singles": middle - start, "many": time.perf_counter() - middle, "equations": equations}


def peak(size: int) -> Json:
    """The most operations a second that either of PyTorch's libraries reaches in a product of square matrices."""
    x = torch.randn(size, size)
    inputs = [x, x.to_mkldnn()] if torch.backends.mkldnn.is_available() else [x]
    seconds = []
    for x in inputs * 10:
        start = time.perf_counter()
        F.linear(x, x)
        seconds.append(time.perf_counter() - start)
    return {"operations": 2 * size**3 / min(seconds), "version": torch.__version__}


JOBS: dict[str, Callable[..., Json]] = {"train": train, "train_bert": train_bert, "solve": solve, "peak": peak}

if __name__ == "__main__":
    job = json.loads(sys.argv[1])
    torch.set_num_threads(job.pop("threads"))
    # As mwp's kernels do, it keeps clear of the slow subnormal numbers.
    torch.set_flush_denormal(True)
    print(json.dumps(JOBS[job.pop("job")](**job)))
