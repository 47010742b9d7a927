"""Running the plugin's code for an export."""

import traceback
from collections.abc import Callable
from typing import NoReturn, TypeVar

from componentize_py_types import Err
from wit_world.imports import types

from ._host import log
from ._reply import ToolError
from ._snapshot import reseed

Value = TypeVar("Value")


class Refused(BaseException):
    """A guard's refusal. It is no `Exception`, so that a broad `except` cannot lose it."""


def refuse(reason: str) -> NoReturn:
    """Ends a `before_action` or `before_write` hook, and stops what it was asked about."""
    raise Refused(reason)


def run(kind: str, work: Callable[[], Value]) -> Value:
    """The bindings pass `Err(text)` to the host as the error, and trap on any other exception."""
    reseed()
    try:
        return work()
    except ToolError as error:
        message = str(error)
    except Refused as refusal:
        message = f"Only a before_action or before_write hook can refuse ({refusal})."
    except Err as error:
        message = str(
            ToolError.of(error.value) if isinstance(error.value, types.Error) else error.value
        )
    except Exception as error:
        # The first two frames are this function and `work`.
        frames = traceback.walk_tb(error.__traceback__)
        places = [f"{frame.f_code.co_name}, line {line}" for frame, line in frames][2:]
        message = f"The {kind} raised {type(error).__name__}: {error}"
        log(f"{message} (in {' > '.join(places)})", "error")
    raise Err(message)
