"""The plugin's own requests, to the `hosts` of plugin.toml. They need `http`."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, Unpack
from urllib.parse import urlencode

from ._body import File, decode, encode_multipart, pairs
from ._interface import Interface, milliseconds
from ._reply import ToolError, to_json

if TYPE_CHECKING:
    from wit_world.imports import http as _http
else:
    _http = Interface("http")

__all__ = ["File", "Options", "Response", "delete", "get", "patch", "post", "put", "request"]

Fields = Mapping[str, str | int] | Sequence[tuple[str, str | int]]

_BODIES = ("json", "body", "form", "multipart")


class Options(TypedDict, total=False):
    """What a request may have, with at most one of `json`, `body`, `form` and `multipart`."""

    headers: Mapping[str, str]
    """The host fills in each `{{secret:NAME}}` of a value."""
    query: Fields
    """Added to the URL."""
    json: object
    body: str | bytes
    form: Fields
    multipart: Mapping[str, str | File] | Sequence[tuple[str, str | File]]
    timeout: int
    """In milliseconds. The default is 30 seconds."""


@dataclass(frozen=True)
class Response:
    """An answer with any status. Secrets are masked in all of it."""

    status: int
    url: str
    """That of the last redirect."""
    headers: dict[str, str]
    """The names are in lower case. The values of a repeated header are joined by commas."""
    body: bytes

    @property
    def ok(self) -> bool:
        """Whether the status is from 200 to 299."""
        return 200 <= self.status < 300

    @property
    def text(self) -> str:
        return decode(self.body, self.headers.get("content-type", ""))

    @property
    def json(self) -> Any:
        try:
            return json.loads(self.text)
        except ValueError:
            raise ToolError(
                f"The answer of {self.url} (status {self.status}) is not JSON: "
                f"{to_json(self.text[:200])}"
            ) from None


def request(method: str, url: str, **options: Unpack[Options]) -> Response:
    """Sends a request and follows its redirects. The host judges each hop."""
    if unknown := options.keys() - Options.__annotations__.keys():
        known = ", ".join(Options.__annotations__)
        raise ToolError(f"A request has no option {', '.join(sorted(unknown))}. Use {known}.")
    body, content_type = _body(options)
    headers = [(name, str(value)) for name, value in options.get("headers", {}).items()]
    if content_type and not any(name.lower() == "content-type" for name, _ in headers):
        headers.append(("content-type", content_type))
    if query := urlencode(pairs(options.get("query", ())), doseq=True):
        url = url.partition("#")[0]
        url += ("&" if "?" in url else "?") + query
    timeout = milliseconds(options["timeout"]) if "timeout" in options else None
    answer = _http.send(_http.Request(method.upper(), url, headers, body, timeout))
    joined: dict[str, str] = {}
    for name, value in answer.headers:
        joined[name] = f"{joined[name]}, {value}" if name in joined else value
    return Response(answer.status, answer.url, joined, answer.body)


def get(url: str, **options: Unpack[Options]) -> Response:
    return request("GET", url, **options)


def post(url: str, **options: Unpack[Options]) -> Response:
    return request("POST", url, **options)


def put(url: str, **options: Unpack[Options]) -> Response:
    return request("PUT", url, **options)


def patch(url: str, **options: Unpack[Options]) -> Response:
    return request("PATCH", url, **options)


def delete(url: str, **options: Unpack[Options]) -> Response:
    return request("DELETE", url, **options)


def _body(options: Options) -> tuple[bytes | None, str | None]:
    if len(given := [name for name in _BODIES if name in options]) > 1:
        raise ToolError(f"A request has one body, and this one has {' and '.join(given)}.")
    if "json" in options:
        return to_json(options["json"]).encode(), "application/json"
    if "form" in options:
        form = urlencode(pairs(options["form"]), doseq=True)
        return form.encode(), "application/x-www-form-urlencoded"
    if "multipart" in options:
        return encode_multipart(pairs(options["multipart"]))
    body: object = options.get("body")
    if body is None:
        return None, None
    if isinstance(body, str):
        return body.encode(), "text/plain; charset=utf-8"
    if isinstance(body, bytes | bytearray):
        return bytes(body), "application/octet-stream"
    raise ToolError(f"`body` is a str or bytes. Pass a {type(body).__name__} as `json` or `form`.")
