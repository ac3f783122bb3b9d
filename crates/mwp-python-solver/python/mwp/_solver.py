"""Solving, one problem or many."""

import json
import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from . import _native
from ._errors import SolveError
from ._forks import no_fork
from ._solution import Solution, result_of

# Between chunks, of so many texts for each thread, Python handles signals such as Ctrl-C.
CHUNK = 64
MAX_THREADS = 1024
SURROGATE = re.compile("[\ud800-\udfff]")


class Solver:
    """The models inside the package, or the one in a file. Threads can share it, and it pickles as its settings."""

    def __init__(
        self,
        model: str | os.PathLike[str] | None = None,
        *,
        beam: int = 5,
        alternatives: int = 2,
        unsure_below: float = _native.UNSURE_BELOW,
    ) -> None:
        require("beam", beam, 1, _native.MAX_BEAM)
        require("alternatives", alternatives, 0, _native.MAX_BEAM)
        require("unsure_below", unsure_below, 0, 1)
        path = None if model is None else os.path.abspath(model)
        self._again = partial(Solver, path, beam=beam, alternatives=alternatives, unsure_below=unsure_below)
        with no_fork():
            self._native = _native.Solver(path, beam, alternatives, unsure_below)

    def __reduce__(self) -> tuple[Callable[[], "Solver"], tuple[()]]:
        return self._again, ()

    def solve(self, text: str) -> Solution:
        """Solves one problem, or raises `SolveError`."""
        (result,) = self.solve_many([text])
        if isinstance(result, SolveError):
            raise result
        return result

    def solve_many(self, texts: Iterable[str], *, threads: int = 1) -> list[Solution | SolveError]:
        """What each text would get alone, in order. A text without an answer has its `SolveError` in its place."""
        if isinstance(texts, str | bytes):
            raise TypeError("a batch needs a list, not one string")
        require("threads", threads, 1, MAX_THREADS)
        results: list[Solution | SolveError] = []
        # One character stands for each lone surrogate, so that spans stay true.
        rest = (SURROGATE.sub("\ufffd", text) for text in texts)
        while chunk := list(islice(rest, CHUNK * threads)):
            with no_fork():
                reports = self._native.solve(chunk, threads)
            results += map(result_of, json.loads(reports))
        return results


def require(name: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ValueError(f"{name} must be from {least} to {most}")


# It loads a language's model on first use.
_DEFAULT = Solver()


def solve(text: str) -> Solution:
    """Solves one problem with the model for its language, or raises `SolveError`."""
    return _DEFAULT.solve(text)


def solve_many(texts: Iterable[str], *, threads: int = 1) -> list[Solution | SolveError]:
    """What each text would get alone, in order. A text without an answer has its `SolveError` in its place."""
    return _DEFAULT.solve_many(texts, threads=threads)
