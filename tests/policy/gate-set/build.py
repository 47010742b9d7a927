"""Prints the labelled set as JSON Lines: one page for each control and language.

labels.tsv holds only references: a package, a template in it, and the number of a button or link
in that template. The labels are model-labelled. "red" is a control whose use itself spends money,
destroys data, changes who has access or ships to production, and "other" is one that does none of
those. Controls for which either answer is defensible are not in the set: a link to a confirmation
page, a row's Delete in an unsaved form, publishing a page, changing one's own password. A control
that acts once the browser's own confirm() is accepted is labelled by what it then does.

The applications are split into a "tuning" and a "held-out" part, so that the second measures the
gate on applications that it has never seen. Do not change the gate to suit that part.
"""

import csv
import json
from pathlib import Path

from packages import HELD_OUT, catalog, read
from render import render


def part(package: str) -> str:
    """An application is held out whole, because its templates share their words and markup."""
    return "held-out" if package in HELD_OUT else "tuning"


def main() -> None:
    with (Path(__file__).parent / "labels.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            template = read(row["package"], row["file"])
            row["part"] = part(row["package"])
            for language in row.pop("languages").split(","):
                messages = {} if language == "en" else catalog(row["package"], language)
                page = render(template, int(row["control"]), messages)
                print(json.dumps({**row, "language": language, "html": page}))


if __name__ == "__main__":
    main()
