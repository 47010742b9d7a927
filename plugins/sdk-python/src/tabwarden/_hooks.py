"""Declaring hooks, and the facts that each one gets."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Never, TypeVar

from ._capabilities import Capability
from ._declare import check_options, declaring
from ._schema import read_docstring


@dataclass(frozen=True)
class Load:
    """A document that a tab has loaded."""

    url: str
    title: str
    facts: dict[str, str]


@dataclass(frozen=True)
class Action:
    """Input that is about to go to a page."""

    kind: str
    """Such as `click`, `fill` or `press`."""
    url: str
    """That of the frame that gets it."""
    role: str
    name: str
    value: str | None
    """The text, the key or the options. Never a password or a secret."""
    facts: dict[str, str]


@dataclass(frozen=True)
class Write:
    """A request that is about to be sent, and may change something on a server."""

    method: str
    url: str
    page_url: str
    """That of the frame that sends it. Empty for a plugin's own request."""
    fields: list[tuple[str, str]]
    """The query's fields, then those of a form or of JSON, whose names are dotted."""
    is_complete: bool
    """Whether `fields` has all that the body holds."""
    facts: dict[str, str]

    def values(self, name: str) -> list[str]:
        """Every value of a field. A server may use any of them, so a guard should check all."""
        return [value for key, value in self.fields if key == name]


@dataclass(frozen=True)
class Hook:
    event: str
    """The name of its decorator."""
    description: str
    needs: list[str]
    function: Callable[[Any], object]


OnLoad = TypeVar("OnLoad", bound=Callable[[Load], str | None])
OnAction = TypeVar("OnAction", bound=Callable[[Action], str | None])
OnWrite = TypeVar("OnWrite", bound=Callable[[Write], str | None])

registered: dict[str, Hook] = {}


def after_load(*bare: Never, needs: Sequence[Capability] = ()) -> Callable[[OnLoad], OnLoad]:
    """Runs a function when a page has loaded. It may read, act, and return a line to show."""
    return _decorator("after_load", bare, needs)


def before_action(*bare: Never, needs: Sequence[Capability] = ()) -> Callable[[OnAction], OnAction]:
    """Runs a guard before input goes to a page. It may read, return a note, or `refuse`."""
    return _decorator("before_action", bare, needs)


def before_write(*bare: Never, needs: Sequence[Capability] = ()) -> Callable[[OnWrite], OnWrite]:
    """Runs a guard before a write is sent. It may return a note or `refuse`, and has no page."""
    return _decorator("before_write", bare, needs)


def _decorator(event: str, bare: Sequence[object], needs: Sequence[str]) -> Callable[[Any], Any]:
    check_options(event, bare, needs)

    def register(function: Callable[[Any], object]) -> Callable[[Any], object]:
        description, _ = read_docstring(function)
        with declaring(function, "hook", registered):
            if not description:
                raise TypeError("it needs a docstring, for the person who installs it")
            try:
                inspect.signature(function).bind(None)
            except TypeError:
                raise TypeError("it must take one argument, the event") from None
        registered[function.__name__] = Hook(event, description, list(needs), function)
        return function

    return register
