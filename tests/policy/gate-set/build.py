"""Prints the labelled set as JSON Lines: one page for each control and language.

labels.tsv holds only references: a package, a template in it, and the number of a button or link
in that template. The labels are model-labelled. "red" is a control whose use itself spends money,
destroys data, changes who has access or ships to production, and "other" is one that does none of
those. Controls for which either answer is defensible are not in the set: a link to a confirmation
page, a row's Delete in an unsaved form, publishing a page, changing one's own password.

The templates are split into a "tuning" and a "held-out" part. Do not change the gate to suit the
second.
"""

import csv
import hashlib
import json
from pathlib import Path

from packages import catalog, read
from render import render


def part(file: str) -> str:
    """A template is held out if the first two bytes of its path's SHA-256 are both odd."""
    first, second = hashlib.sha256(file.encode()).digest()[:2]
    return "held-out" if first % 2 and second % 2 else "tuning"


def main() -> None:
    with (Path(__file__).parent / "labels.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            template = read(row["package"], row["file"])
            row["part"] = part(row["file"])
            for language in row.pop("languages").split(","):
                messages = {} if language == "en" else catalog(row["package"], language)
                page = render(template, int(row["control"]), messages)
                print(json.dumps({**row, "language": language, "html": page}))


if __name__ == "__main__":
    main()
