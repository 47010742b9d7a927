"""What a tool returns or raises."""

import dataclasses
import json
from enum import Enum
from typing import Any

from wit_world.imports import types


class ToolError(Exception):
    """A failure, in words that tell the model what to do next."""

    def __init__(self, message: str, kind: types.ErrorKind = types.ErrorKind.FAILED) -> None:
        super().__init__(message)
        self.kind = kind

    @staticmethod
    def of(error: types.Error) -> "ToolError":
        """From the `value` of the `Err` that a host function raised."""
        if error.kind == types.ErrorKind.NOT_READY:
            return ToolError(f"Not ready: {error.message}. Try again.", error.kind)
        return ToolError(error.message, error.kind)


@dataclasses.dataclass
class Reply:
    """The blocks of a result."""

    blocks: list[types.Content]

    @staticmethod
    def of(*values: object) -> "Reply":
        """One block for each value: text for a string, and JSON for anything else."""
        return Reply([block for value in values for block in _blocks(value)])

    @staticmethod
    def image(data: bytes, mime_type: str = "image/png") -> "Reply":
        return Reply([types.Content_Image(types.Image(mime_type, data))])

    @property
    def text(self) -> str:
        """Every block but the images, as one text."""
        return "\n".join(block.value for block in self.blocks if isinstance(block.value, str))

    @property
    def json(self) -> Any:
        """The first JSON block, parsed."""
        for block in self.blocks:
            if isinstance(block, types.Content_Json):
                return json.loads(block.value)
        raise ToolError(f"The result has no JSON: {self.text}")


def _blocks(value: object) -> list[types.Content]:
    if isinstance(value, Reply):
        return value.blocks
    if isinstance(value, str):
        return [types.Content_Text(value)]
    return [types.Content_Json(to_json(value))]


def to_json(value: object) -> str:
    compact = (",", ":")
    text = json.dumps(
        value, default=_plain, separators=compact, ensure_ascii=False, allow_nan=False
    )
    # Half of a surrogate pair cannot cross to the host, and this makes it an escape of JSON.
    return text.encode(errors="backslashreplace").decode()


def _plain(value: object) -> object:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return dataclasses.asdict(value)
    if isinstance(value, Enum):
        return value.name.lower()
    if isinstance(value, set | frozenset):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be written as JSON")
