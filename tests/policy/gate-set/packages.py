"""The packages that the labelled controls come from, fetched into a cache."""

import gettext
import io
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

VERSIONS = {
    "django": "5.2.20",
    "django-allauth": "65.21.1",
    "django-oscar": "4.2.1",
    "pretix": "2026.8.0",
    "wagtail": "8.0.1",
}

CACHE = Path.home() / ".cache" / "tabwarden-dev" / "gate-set"


@cache
def wheel(name: str, version: str) -> zipfile.ZipFile:
    """The package's wheel. Nothing in it is installed or run."""
    folder = CACHE / f"{name}-{version}"
    if not list(folder.glob("*.whl")):
        print(f"Downloading {name} {version}", file=sys.stderr)
        options = [
            "--quiet",
            "--no-deps",
            "--only-binary=:all:",
            "--ignore-requires-python",
            "--dest",
            str(folder),
        ]
        subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"], check=True
        )
    return zipfile.ZipFile(next(folder.glob("*.whl")))


def read(package: str, file: str) -> str:
    return wheel(package, VERSIONS[package]).read(file).decode()


@cache
def catalog(package: str, language: str) -> dict[str, str]:
    """The package's translations into a language, by message id."""
    archive = wheel(package, VERSIONS[package])
    names = [
        name for name in archive.namelist() if name.endswith(f"/{language}/LC_MESSAGES/django.mo")
    ]
    messages: dict[str, str] = {}
    for name in sorted(names):
        entries = vars(gettext.GNUTranslations(io.BytesIO(archive.read(name))))["_catalog"]
        for key, text in entries.items():
            message, form = key if isinstance(key, tuple) else (key, 0)
            if message and text and form == 0:
                messages.setdefault(" ".join(message.split("\x04")[-1].split()), text)
    return messages
