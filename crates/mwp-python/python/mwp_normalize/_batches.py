"""Runs a native function, which maps a list to a list of results and errors, on one item or on many."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from ._errors import Error

Item = TypeVar("Item")
Result = TypeVar("Result")
Fallback = TypeVar("Fallback")

# Between chunks Python handles signals such as Ctrl-C, and the copied texts are freed.
CHUNK = 256


def one(results: list[Result | Error]) -> Result:
    (result,) = results
    if isinstance(result, Error):
        raise result
    return result


def many(
    native: Callable[[list[Item]], list[Result | Error]],
    items: Iterable[Item],
    on_error: Callable[[Error], Fallback] | None,
) -> list[Result | Fallback]:
    results: list[Result | Fallback] = []
    rest = each(items)
    while chunk := list(islice(rest, CHUNK)):
        for result in native(chunk):
            if isinstance(result, Error):
                result.index = len(results)
                if on_error is None:
                    raise result
                results.append(on_error(result))
            else:
                results.append(result)
    return results


def each(items: Iterable[Item]) -> Iterator[Item]:
    if isinstance(items, str | bytes):
        raise TypeError("a batch needs a list, not one string")
    return iter(items)
