"""Batched beam search for the BiLSTM, which stops where mwp's unconstrained search does."""

import math

import torch
from networks import BiLstm
from torch import Tensor

EDGE = 0
# A hypothesis this much less likely than a finished one, in nats, is given up.
HOPELESS = 12.0


@torch.inference_mode()
def search(network: BiLstm, words: Tensor, mask: Tensor, width: int, longest: int) -> list[list[int]]:
    """The likeliest tokens for each problem."""
    memory, state = network.encode(words, mask)
    owners = torch.arange(len(words))
    scores = torch.zeros(len(words), 1)  # [problems, hypotheses]
    tokens = torch.full((len(words), 1, 1), EDGE)  # [problems, hypotheses, length]
    finished = torch.full((len(words), width), -math.inf)
    best: list[list[int]] = [[] for _ in owners]
    while len(owners):
        problems, hypotheses, length = tokens.shape
        x, state = network.step(tokens[..., -1].flatten(), state)
        following = network.score(x.unflatten(0, (problems, hypotheses)), memory, mask).log_softmax(2)
        if length > longest:
            following[..., EDGE + 1 :] = -math.inf
        scores, picks = (scores[..., None] + following).flatten(1).topk(width)
        parents, last = picks // following.shape[2], picks % following.shape[2]
        rows = parents + hypotheses * torch.arange(problems)[:, None]
        tokens = torch.cat([tokens.flatten(0, 1)[rows], last[..., None]], 2)

        ended = scores.masked_fill(last != EDGE, -math.inf)
        top, which = ended.max(1)
        for index in (top > finished[:, 0]).nonzero().flatten().tolist():
            best[owners[index]] = tokens[index, which[index], 1:-1].tolist()
        finished = torch.cat([finished, ended], 1).topk(width).values
        floor = torch.maximum(finished[:, -1:], finished[:, :1] - HOPELESS)
        scores = scores.masked_fill((last == EDGE) | (scores <= floor), -math.inf)

        going = scores.isfinite().any(1)
        if not going.all():
            kept = (part[going] for part in (owners, scores, tokens, finished, rows, memory, mask))
            owners, scores, tokens, finished, rows, memory, mask = kept
        state = [part[:, rows.flatten()] for part in state]
    return best
