"""What the decorators of tools and of hooks both check."""

import contextlib
import inspect
from collections.abc import Callable, Container, Iterator, Sequence


class DeclarationError(Exception):
    """A function cannot be a tool or a hook as it is written."""


def check_options(decorator: str, bare: Sequence[object], *lists: Sequence[str]) -> None:
    if bare:
        raise DeclarationError(
            f"Write @{decorator}() with parentheses, or @{decorator}(needs=[...])."
        )
    for names in lists:
        if isinstance(names, str):
            raise DeclarationError(f'@{decorator} takes capabilities as a list: ["{names}"].')


@contextlib.contextmanager
def declaring(function: Callable[..., object], kind: str, taken: Container[str]) -> Iterator[None]:
    """Turns a `TypeError`, whose message is a clause, into an error at the function's line."""
    try:
        if inspect.iscoroutinefunction(function):
            raise TypeError("it is async. Each function of the SDK returns when its work is done")
        if function.__name__ in taken:
            raise TypeError(f"another {kind} has that name")
        yield
    except TypeError as problem:
        code = inspect.unwrap(function).__code__
        place = f"{code.co_filename}:{code.co_firstlineno}"
        raise DeclarationError(
            f"{place}: {function.__name__} cannot be a {kind}: {problem}."
        ) from None
