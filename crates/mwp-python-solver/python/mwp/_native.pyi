from typing import Final, final

__all__ = ["MAX_BEAM", "UNSURE_BELOW", "VERSION", "Solver"]

MAX_BEAM: Final[int]
UNSURE_BELOW: Final[float]
VERSION: Final[str]

@final
class Solver:
    def __new__(cls, model: str | None, beam: int, alternatives: int, unsure_below: float) -> Solver: ...
    def solve(self, texts: list[str], threads: int) -> str: ...
