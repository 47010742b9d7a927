"""Signs in to a site that the policy describes."""

import json
from dataclasses import dataclass
from typing import Literal

from tabwarden import ToolError, page, progress, settings, tool
from wit_world.imports import host, page_read

Stage = Literal["signed in", "code", "password", "username"]

STEP_MS = 10_000


@dataclass
class Site:
    """One table of the plugin's settings."""

    username: str
    secret: str
    signed_in: str
    url: str | None = None
    username_css: str = (
        "input[autocomplete~=username], input[type=email], "
        "input[name*=user i], input[name*=login i]:not([type=submit], [type=password])"
    )
    password_css: str = "input[type=password]"
    code_css: str = "input[autocomplete=one-time-code]"


@tool(needs=["page-read", "input"], may_use=["navigate"])
def log_in(site: str | None = None, code: str | None = None) -> str:
    """Signs in to a site whose login the operator has set up, and returns the page state.

    Args:
        site: Its name in the plugin's settings. Needed if there are several.
        code: A one-time code, if the site asks for one.
    """
    login = choose(site)
    if login.url and not (code and stage(login) == "code"):
        page.navigate(login.url)
    done: list[Stage] = []
    while (now := next_stage(login, done)) != "signed in":
        progress(f"Entering the {now}")
        if now == "username":
            submit(login.username_css, login.username)
        elif now == "password":
            if "username" not in done and (ref := visible(login.username_css)):
                page.fill(login.username, ref=ref)
            submit(login.password_css, f"{{{{secret:{login.secret}}}}}")
            done.append("username")
        elif code:
            submit(login.code_css, code)
        else:
            raise ToolError("The site asks for a one-time code. Call log_in again with `code`.")
        done.append(now)
    outcome = f"Signed in as {login.username}." if done else "Already signed in."
    return f"{outcome}\n{page.snapshot()}"


def choose(name: str | None) -> Site:
    tables = settings()
    if not tables:
        raise ToolError("No site is set up. An operator can add [plugins.login.settings.NAME].")
    if name is None and len(tables) == 1:
        [name] = tables
    if name not in tables:
        raise ToolError(f"Set `site` to one of: {', '.join(tables)}.")
    try:
        return Site(**json.loads(tables[name]))
    except (TypeError, ValueError) as problem:
        raise ToolError(
            f"The settings of {name} must be a table with username, secret and signed_in: {problem}"
        ) from None


def next_stage(login: Site, done: list[Stage]) -> Stage:
    """Waits for a step that is not yet done. None is repeated, since that can lock an account."""
    deadline = host.elapsed_ms() + STEP_MS
    while (now := stage(login)) is None or now in done:
        if (left := deadline - host.elapsed_ms()) <= 0:
            sent = f"after the {done[-1]} was sent" if done else "and neither did a login form"
            raise ToolError(
                f'Not signed in: "{login.signed_in}" did not show {sent}.\n{page.snapshot()}'
            )
        page_read.wait_for_change(left)
    return now


def stage(login: Site) -> Stage | None:
    if visible(page_read.Locator_Text(login.signed_in)):
        return "signed in"
    if visible(login.code_css):
        return "code"
    if visible(login.password_css):
        return "password"
    return "username" if visible(login.username_css) else None


def visible(what: str | page_read.Locator) -> str | None:
    """The ref of the first visible match of some CSS or a locator."""
    locator = page_read.Locator_Css(what) if isinstance(what, str) else what
    found = page_read.find(locator, None, 10).candidates
    return next((each.element.ref for each in found if each.element.visible), None)


def submit(css: str, value: str) -> None:
    ref = visible(css)
    if ref is None:
        raise ToolError(f"Not signed in: the field {css} left the page.")
    page.fill(value, ref=ref)
    page.press("Enter")
