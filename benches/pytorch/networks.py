"""mwp's three seq2seq networks in PyTorch. Their weights have the names that mwp's model files give them."""

import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

Weights = dict[str, Tensor]
Settings = Mapping[str, Any]
HALF = math.sqrt(0.5)


class Network(nn.Module):
    """Maps words [batch, words], their mask and tokens [batch, tokens] to scores [batch, tokens, alphabet]."""

    def load(self, weights: Weights) -> None:
        own = self.state_dict()
        self.load_state_dict({name: weight.reshape(own[name].shape) for name, weight in weights.items()})


class BiLstm(Network):
    def __init__(self, settings: Settings, words: int, tokens: int, dropout: float) -> None:
        super().__init__()
        embedding, hidden, layers = settings["embedding"], settings["hidden"], settings["layers"]
        self.words, self.tokens = nn.Embedding(words, embedding), nn.Embedding(tokens, embedding)
        self.encoder = nn.LSTM(embedding, hidden // 2, layers, batch_first=True, dropout=dropout, bidirectional=True)
        self.decoder = nn.LSTM(embedding, hidden, layers, batch_first=True, dropout=dropout)
        self.attention = nn.ModuleDict({"query": nn.Linear(hidden, hidden), "merge": nn.Linear(2 * hidden, hidden)})
        self.output, self.dropout = nn.Linear(hidden, tokens), nn.Dropout(dropout)
        # Without packing the encoder reads the padding, which changes its results but lets oneDNN run it.
        self.packs = True

    def load(self, weights: Weights) -> None:
        renamed = {name: weight for name, weight in weights.items() if not name.startswith(("encoder", "decoder"))}
        for name, weight in weights.items():
            if name not in renamed:
                lstm, layer, *rest = name.split(".")
                suffix = f"l{layer}_reverse" if "backward" in rest else f"l{layer}"
                kind = {"weight": "weight_ih", "bias": "bias_ih", "hidden": "weight_hh"}[rest[-1]]
                # PyTorch has the candidate before the output gate, and a second bias.
                gates = weight.reshape(4, -1)[[0, 1, 3, 2]]
                renamed[f"{lstm}.{kind}_{suffix}"] = gates
                if kind == "bias_ih":
                    renamed[f"{lstm}.bias_hh_{suffix}"] = torch.zeros_like(gates)
        super().load(renamed)

    def encode(self, words: Tensor, mask: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The memory [batch, words, hidden], and the decoder's first h and c [layers, batch, hidden]."""
        x = self.dropout(self.words(words))
        if self.packs and not mask.all():
            packed, state = self.encoder(pack_padded_sequence(x, mask.sum(1), batch_first=True, enforce_sorted=False))
            memory, _ = pad_packed_sequence(packed, batch_first=True)
        else:
            memory, state = self.encoder(x)
        return memory, [torch.cat([part[0::2], part[1::2]], 2) for part in state]

    def score(self, x: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        context = attend(self.attention.query(x), memory, memory, mask)
        return self.output(self.dropout(self.attention.merge(torch.cat([context, x], 2)).tanh()))

    def prepare_to_solve(self, quantized: bool) -> None:
        """Turns the decoder into cells, which are faster for one step than the layer, which repacks its weights."""
        self.cells = nn.ModuleList()
        for weights in self.decoder.all_weights:
            cell = nn.LSTMCell(weights[0].shape[1], self.decoder.hidden_size)
            cell.weight_ih, cell.weight_hh, cell.bias_ih, cell.bias_hh = weights
            self.cells.append(cell)
        del self.decoder
        self.eval()
        if quantized:
            torch.ao.quantization.quantize_dynamic(self, {nn.LSTM, nn.LSTMCell, nn.Linear}, inplace=True)

    def step(self, tokens: Tensor, state: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        """One time step for tokens [rows]."""
        x, states = self.tokens(tokens), []
        for cell, *own in zip(self.cells, *state, strict=True):
            x, c = cell(x, tuple(own))
            states.append((x, c))
        return x, [torch.stack(part) for part in zip(*states, strict=True)]

    def forward(self, words: Tensor, mask: Tensor, tokens: Tensor) -> Tensor:
        memory, state = self.encode(words, mask)
        x, _ = self.decoder(self.dropout(self.tokens(tokens)), tuple(state))
        return self.score(x, memory, mask)


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    return (queries @ keys.mT).masked_fill(~mask[:, None], -math.inf).softmax(2) @ values


class Placed(nn.Embedding):
    def __init__(self, entries: int, width: int) -> None:
        super().__init__(entries, width)
        self.positions = nn.Embedding(128, width)

    def forward(self, ids: Tensor) -> Tensor:
        return super().forward(ids) + self.positions(torch.arange(ids.shape[1]).clamp(max=127))


class Convolution(nn.Conv1d):
    def __init__(self, width: int, kernel: int, behind: int) -> None:
        super().__init__(width, 2 * width, kernel)
        self.edges = (behind, kernel - 1 - behind)

    def forward(self, x: Tensor) -> Tensor:
        return F.glu(super().forward(F.pad(x.mT, self.edges)), 1).mT


class ConvS2S(Network):
    def __init__(self, settings: Settings, words: int, tokens: int, dropout: float) -> None:
        super().__init__()
        width, self.kernel = settings["width"], settings["kernel"]
        self.words, self.tokens = Placed(words, width), Placed(tokens, width)
        self.encoder = nn.ModuleList(
            Convolution(width, self.kernel, self.kernel // 2) for _ in range(settings["encoder_layers"])
        )
        self.decoder = nn.ModuleList(
            nn.ModuleDict(
                {
                    "convolution": Convolution(width, self.kernel, self.kernel - 1),
                    "query": nn.Linear(width, width),
                    "merge": nn.Linear(width, width),
                }
            )
            for _ in range(settings["decoder_layers"])
        )
        self.output, self.dropout = nn.Linear(width, tokens), nn.Dropout(dropout)

    def load(self, weights: Weights) -> None:
        kernels = {name for name, weight in self.state_dict().items() if weight.dim() == 3}
        super().load(weights | {name: weights[name].unflatten(1, (self.kernel, -1)).mT for name in kernels})

    def forward(self, words: Tensor, mask: Tensor, tokens: Tensor) -> Tensor:
        keys = embedded = self.dropout(self.words(words))
        for convolution in self.encoder:
            keys = (convolution(self.dropout(keys) * mask[..., None]) + keys) * HALF
        values = (keys + embedded) * HALF
        x = embedded = self.dropout(self.tokens(tokens))
        for layer in self.decoder:
            gated = layer.convolution(self.dropout(x))
            context = attend((layer.query(gated) + embedded) * HALF, keys, values, mask)
            x = (gated + layer.merge(context) + x) * HALF
        return self.output(self.dropout(x))


class AttentionBlock(nn.Module):
    """nn.MultiheadAttention cannot have keys and values of different sizes."""

    def __init__(self, settings: Settings, dropout: float) -> None:
        super().__init__()
        width, self.heads = settings["width"], settings["heads"]
        keys, values = self.heads * settings["key_size"], self.heads * settings["value_size"]
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        self.query, self.key = nn.Linear(width, keys), nn.Linear(width, keys)
        self.value, self.output = nn.Linear(width, values), nn.Linear(values, width)

    def forward(self, x: Tensor, memory: Tensor | None = None, mask: Tensor | None = None) -> Tensor:
        """Without a memory the rows attend to each other, and without a mask to earlier ones only."""
        normal = self.norm(x)
        source = normal if memory is None else memory
        parts = self.query(normal), self.key(source), self.value(source)
        heads = [part.unflatten(2, (self.heads, -1)).transpose(1, 2) for part in parts]
        seen = None if mask is None else mask[:, None, None]
        context = F.scaled_dot_product_attention(*heads, attn_mask=seen, is_causal=mask is None)
        return x + self.dropout(self.output(context.transpose(1, 2).flatten(2)))


class FeedForward(nn.Module):
    def __init__(self, settings: Settings, dropout: float) -> None:
        super().__init__()
        width, inner = settings["width"], settings["width"] * settings["expansion"]
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.dropout(self.down(self.up(self.norm(x)).relu()))


class Transformer(Network):
    def __init__(self, settings: Settings, words: int, tokens: int, dropout: float) -> None:
        super().__init__()
        width, self.layers = settings["width"], [str(layer) for layer in range(settings["layers"])]

        def layer(*attentions: str) -> nn.ModuleDict:
            blocks = {name: AttentionBlock(settings, dropout) for name in attentions}
            return nn.ModuleDict({**blocks, "feed_forward": FeedForward(settings, dropout)})

        self.words, self.tokens = nn.Embedding(words, width), nn.Embedding(tokens, width)
        self.encoder = nn.ModuleDict({name: layer("own") for name in self.layers})
        self.decoder = nn.ModuleDict({name: layer("own", "cross") for name in self.layers})
        self.encoder.norm, self.decoder.norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.output, self.dropout = nn.Linear(width, tokens), nn.Dropout(dropout)
        angles = torch.arange(512)[:, None] * 1e-4 ** (torch.arange(0, width, 2) / width)
        self.waves = torch.stack([angles.sin(), angles.cos()], 2).flatten(1)

    def forward(self, words: Tensor, mask: Tensor, tokens: Tensor) -> Tensor:
        x = self.dropout(self.words(words) + self.waves[: words.shape[1]])
        for layer in (self.encoder[name] for name in self.layers):
            x = layer.feed_forward(layer.own(x, mask=mask))
        memory = self.encoder.norm(x)
        x = self.dropout(self.tokens(tokens) + self.waves[: tokens.shape[1]])
        for layer in (self.decoder[name] for name in self.layers):
            x = layer.feed_forward(layer.cross(layer.own(x), memory, mask))
        return self.output(self.decoder.norm(x))


NETWORKS: dict[str, type[Network]] = {"recurrent": BiLstm, "convs2s": ConvS2S, "transformer": Transformer}
