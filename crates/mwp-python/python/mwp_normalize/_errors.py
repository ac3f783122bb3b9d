"""The exceptions. Each passes all its arguments on to `ValueError`, so that it pickles."""


class Error(ValueError):
    """Bad input. In a batch, `index` is the position of the item."""

    index: int | None = None

    def __str__(self) -> str:
        message = str(self.args[0]) if self.args else ""
        return message if self.index is None else f"item {self.index}: {message}"


class ParseError(Error):
    """A text is no expression. `span` is the start and end of the characters at fault."""

    def __init__(self, message: str, span: tuple[int, int]) -> None:
        super().__init__(message, span)
        self.span = span


class EvalError(Error):
    """An expression has no exact value."""


class NormalizeError(Error):
    """An expression is undefined everywhere or past a limit, or a comparison cannot be decided."""


class AnswerError(Error):
    """A text has no single answer. `code` names the cause, such as "missing" or "hedged"."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code
