"""The bodies of requests and responses."""

import encodings.ascii
import encodings.cp1252
import encodings.latin_1
import encodings.utf_8_sig
import encodings.utf_16
import encodings.utf_16_be
import encodings.utf_16_le  # noqa: F401 A codec cannot be loaded after the build.
import os
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from ._reply import ToolError

Value = TypeVar("Value")

_CHARSET = re.compile(r""";\s*charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)
_IN_QUOTES = str.maketrans({'"': "%22", "\r": "%0D", "\n": "%0A", "\\": "%5C"})


@dataclass(frozen=True)
class File:
    """A file in a multipart body."""

    filename: str
    data: bytes | str
    content_type: str = "application/octet-stream"


def pairs(fields: Mapping[str, Value] | Sequence[tuple[str, Value]]) -> list[tuple[str, Value]]:
    return list(fields.items() if isinstance(fields, Mapping) else fields)


def encode_multipart(parts: Sequence[tuple[str, str | File]]) -> tuple[bytes, str]:
    """Returns the body and its content type."""
    # No part can foresee a random boundary.
    boundary = f"tabwarden-{os.urandom(16).hex()}"
    chunks = []
    for name, part in parts:
        head = f'Content-Disposition: form-data; name="{name.translate(_IN_QUOTES)}"'
        if isinstance(part, File):
            if not part.content_type.isprintable():
                raise ToolError(f"{part.content_type!r} is not a content type.")
            head += f'; filename="{part.filename.translate(_IN_QUOTES)}"'
            head += f"\r\nContent-Type: {part.content_type}"
        elif not isinstance(part, str):
            raise ToolError(f"The part {name!r} must be a str or an http.File.")
        data = part.data if isinstance(part, File) else part
        content = data.encode() if isinstance(data, str) else data
        chunks += [f"--{boundary}\r\n{head}\r\n\r\n".encode(), content, b"\r\n"]
    chunks.append(f"--{boundary}--\r\n".encode())
    return b"".join(chunks), f"multipart/form-data; boundary={boundary}"


def decode(body: bytes, content_type: str) -> str:
    """By its byte order mark, or else its declared charset, or else as UTF-8."""
    declared = _CHARSET.search(content_type)
    if body.startswith(BOM_UTF8):
        charset = "utf-8-sig"
    elif body.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        charset = "utf-16"
    else:
        charset = declared[1] if declared else "utf-8"
    try:
        return body.decode(charset, "replace")
    except LookupError:
        raise ToolError(
            f"The response is in {charset}, and the plugin lacks that codec. "
            "Import its module from `encodings` at the top of the plugin, or use `body`."
        ) from None
