"""Typed tools for the users of one site's Django admin, in any of its languages."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from tabwarden import Node, ToolError, page, settings, tool

ADMIN = "https://admin.example.com/admin/"
CHANGE_PAGE = re.compile(r"/auth/user/(\d+)/change/")


@dataclass
class User:
    id: int
    username: str
    email: str
    first_name: str
    last_name: str
    is_staff: bool


@tool(needs=["page-read", "navigate"])
def list_users(page_number: int = 1) -> dict[str, object]:
    """Lists one page of the site's users. `next_page` is null on the last one."""
    return find_users("", page_number)


@tool(needs=["page-read", "navigate"])
def find_users(query: str, page_number: int = 1) -> dict[str, object]:
    """Finds the site's users. `next_page` is null on the last page.

    Args:
        query: Words from a username, a name or an email address.
    """
    open_admin(f"auth/user/?{urlencode({'q': query, 'p': page_number})}", "#changelist")
    body = page.find(css="#result_list tbody")
    rows = page.read(ref=body.ref).find_all("row") if body else []
    # Django answers a page that does not exist with the first one.
    shown = page.find(css=".paginator .this-page")
    if page_number != (int(shown.text) if shown else 1):
        raise ToolError(f"There is no page {page_number}. Start at 1, and follow `next_page`.")
    has_more = page.find(css=".paginator .this-page + a:not(.showall)")
    return {"users": [user_in(r) for r in rows], "next_page": page_number + 1 if has_more else None}


@tool(needs=["page-read", "navigate", "input"])
def add_user(username: str) -> dict[str, object]:
    """Adds a user, whose first password is the secret NEW_USER_PASSWORD."""
    open_admin("auth/user/add/", "#user_form")
    page.fill(username, css="#id_username")
    for field in ("#id_password1", "#id_password2"):
        page.fill("{{secret:NEW_USER_PASSWORD}}", css=field)
    page.click(css="input[name=_continue]")
    if saved := CHANGE_PAGE.search(page.current().url):
        field_now = page.find(css="#id_username")
        return {"id": int(saved[1]), "username": field_now and field_now.value}
    if errors := page.find_all(css=".errorlist"):
        raise ToolError(f"The user was not added: {' '.join(error.text for error in errors)}")
    raise ToolError("The admin did not confirm the new user. Check with find_users.")


def open_admin(path: str, landmark: str) -> None:
    page.navigate(f"{settings().get('url', ADMIN).rstrip('/')}/{path}")
    if page.find(css="#login-form"):
        raise ToolError("Nobody is signed in. Sign in on this page, and call the tool again.")
    if not page.find(css=landmark):
        raise ToolError(f"The admin answered with another page: {page.current().title}")


def user_in(row: Node) -> User:
    """From the columns of Django's own UserAdmin, which may follow a checkbox."""
    cells = [cell.text for cell in row.children[-5:]]
    links = (link.attributes.get("url", "") for link in row.find_all("link"))
    found = CHANGE_PAGE.search(next(links, ""))
    if not found or len(cells) < 5 or cells[4] not in ("True", "False"):
        raise ToolError("This admin has other columns than Django's own. Adapt the plugin to it.")
    # A dash stands for an empty value.
    email, first_name, last_name = ("" if text == "-" else text for text in cells[1:4])
    return User(int(found[1]), cells[0], email, first_name, last_name, cells[4] == "True")
