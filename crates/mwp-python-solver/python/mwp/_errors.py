"""The exceptions. Each passes all its arguments on to `ValueError`, so that it pickles."""


class Error(ValueError):
    """What this package's own exceptions derive from."""


class ModelError(Error):
    """A model file cannot be read, or is foreign, damaged or too new."""


class SolveError(Error):
    """A text gets no answer. `code` names the cause, such as "unanswerable" or "no_quantities"."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[0])

    def __bool__(self) -> bool:
        """False, so that `if result:` picks the solutions of a batch."""
        return False
