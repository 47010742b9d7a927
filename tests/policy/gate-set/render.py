"""Turns a Django template into a page, without the application behind it.

Every branch of a condition is kept, a variable reads "Example", and a named URL becomes a path
made of its name. The markup, the classes and the translated text are the application's own.
"""

import html
import re

CONTROL = re.compile(
    r"<(?:button|a)\b|<input\b(?=[^>]*type=[\"'](?:submit|button))|{% element button\b"
)
ARGUMENTS = r"((?:(?!%}).)*)"
# The blocks that a parent template puts in <title>, and not on the page.
TITLE = r"(?:title|titletag|(?:extra|head|helpdesk|meta|sub)_title|wiki_pagetitle)"


def controls(template: str) -> list[re.Match[str]]:
    """The start of each button and link, in the order of the file."""
    return list(CONTROL.finditer(template))


def render(template: str, number: int, messages: dict[str, str]) -> str:
    """The page, with the control of that number (from 1) marked `data-probe`."""
    at = controls(template)[number - 1].end()
    text = template[:at] + " data-probe " + template[at:]
    text = re.sub(
        r"{% comment.*?{% endcomment %}|{#.*?#}|<script.*?</script>", "", text, flags=re.S
    )
    text = re.sub("{% block " + TITLE + " %}.*?{% endblock.*?%}", "", text, flags=re.S)
    text = translate(text, messages)
    text = re.sub(r"{% url [\"']([\w:.-]+)[\"']" + ARGUMENTS + "%}", url, text, flags=re.S)
    text = re.sub(
        r"{% element (\w+)" + ARGUMENTS + "%}|{% endelement %}", Elements(), text, flags=re.S
    )
    text = re.sub(
        r"{% icon name=[\"']([\w-]+).*?%}",
        r'<svg class="icon icon-\1" width="9" height="9"></svg>',
        text,
    )
    text = re.sub(r"{%.*?%}", " ", text, flags=re.S)
    text = re.sub(r"{{.*?}}", "Example", text, flags=re.S)
    return text


def translate(text: str, messages: dict[str, str]) -> str:
    def short(match: re.Match[str]) -> str:
        stored = re.search(r"\bas \w+", match[3])
        return "" if stored else html.escape(messages.get(" ".join(match[2].split()), match[2]))

    def block(match: re.Match[str]) -> str:
        singular = re.split(r"{% plural %}", match[2])[0]
        message = " ".join(re.sub(r"{{\s*(\w+)\s*}}", r"%(\1)s", singular).split())
        return (
            ""
            if "asvar" in match[1]
            else re.sub(r"%\(\w+\)[sd]", "Example", messages.get(message, message))
        )

    text = re.sub(r"{% trans(?:late)? ([\"'])(.*?)\1" + ARGUMENTS + "%}", short, text, flags=re.S)
    return re.sub(
        r"{% blocktrans" + ARGUMENTS + "%}(.*?){% endblocktrans.*?%}", block, text, flags=re.S
    )


def url(match: re.Match[str]) -> str:
    return "" if re.search(r"\bas \w+", match[2]) else "/" + re.sub(r"[:.]", "/", match[1]) + "/"


class Elements:
    """django-allauth writes its markup as nested `element` tags."""

    def __init__(self) -> None:
        self.open: list[str] = []

    def __call__(self, match: re.Match[str]) -> str:
        if not match[1]:
            return f"</{self.open.pop()}>" if self.open else ""
        tag = match[1] if match[1] in {"button", "form", "h1", "h2", "p"} else "div"
        if tag == "button" and "href=" in match[2]:
            tag = "a"
        self.open.append(tag)
        return f"<{tag} {' '.join(re.findall(ATTRIBUTE, match[2]))}>"


ATTRIBUTE = r"""data-probe|\b(?:type|name|method|id|value|href)=(?:"[^"]*"|\w+)"""
