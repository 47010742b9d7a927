"""The packages that the labelled controls come from, fetched into a cache."""

import gettext
import io
import subprocess
import sys
import zipfile
from functools import cache
from pathlib import Path

import polib

VERSIONS = {
    "django": "5.2.20",
    "django-allauth": "65.21.1",
    "django-cms": "5.1.3",
    "django-filer": "3.6.0",
    "django-helpdesk": "2.6.1",
    "django-machina": "1.3.1",
    "django-oscar": "4.2.1",
    "hyperkitty": "1.3.12",
    "kiwitcms": "12.4",
    "mezzanine": "6.1.1",
    "misago": "0.39.6",
    "postorius": "1.3.13",
    "pretalx": "2026.2.1",
    "pretix": "2026.8.0",
    "reviewboard": "8.1",
    "tendenci": "16.30",
    "wagtail": "8.0.1",
    "weblate": "2026.10.1",
    "wiki": "0.13.0",
}

HELD_OUT = [
    "django-cms",
    "django-helpdesk",
    "hyperkitty",
    "misago",
    "tendenci",
    "weblate",
    "wiki",
]

# What some packages call a language's folder.
OTHER_NAMES = {"nb": "nb_NO", "zh_Hans": "zh_CN", "zh_Hant": "zh_TW"}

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
    messages: dict[str, str] = {}
    for name in catalog_files(archive, language):
        data = archive.read(name)
        if name.endswith(".po"):
            data = polib.pofile(data.decode()).to_binary()
        entries = vars(gettext.GNUTranslations(io.BytesIO(data)))["_catalog"]
        for key, text in entries.items():
            message, form = key if isinstance(key, tuple) else (key, 0)
            if message and text and form == 0:
                messages.setdefault(" ".join(message.split("\x04")[-1].split()), text)
    return messages


def catalog_files(archive: zipfile.ZipFile, language: str) -> list[str]:
    """The compiled catalogs of a language, or their sources if the wheel has only those."""
    for extension in ("mo", "po"):
        for folder in (language, OTHER_NAMES.get(language, language)):
            ending = f"/{folder}/LC_MESSAGES/django.{extension}"
            if names := [name for name in archive.namelist() if name.endswith(ending)]:
                return sorted(names)
    return []
