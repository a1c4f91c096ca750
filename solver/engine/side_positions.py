"""Text that says where each side is: by labels, or by being drawn as a square."""

import re
from collections.abc import Sequence

from solver.engine.errors import InputError
from solver.engine.languages import in_capitals

NAMES = ("top", "right", "bottom", "left")
LABELS = (NAMES, ("north", "east", "south", "west"), ("up", "right", "down", "left"))
INITIALS = ("trbl", "nesw", "urdl", "abcd")
LETTER = re.compile(r"[^\W\d_]")
RUN = re.compile(f"{LETTER.pattern}+")
ROW_END = re.compile(r"[\r\n/]")


def placed_sides(text: str) -> list[str] | None:
    """Return top, right, bottom and left, or None if the text does not say which is which."""
    runs = RUN.findall(text)
    for labels in LABELS:
        if set(labels) <= set(runs):
            # With one run to a label, SIDE is a side's letters and no part of "top side".
            is_bare = len(runs) == 2 * len(labels)
            return _sides_by_labels([run for run in runs if is_bare or run != "side"], labels)
    if text.replace("-", "").isalpha() and not text.startswith("-"):  # a board's own address
        return None
    return _sides_by_initials(runs) or _sides_of_square(_rows(text) or _rows_of_one_line(text))


def _sides_by_labels(runs: list[str], labels: Sequence[str]) -> list[str]:
    sides: dict[str, str] = {}
    label = None
    for run in runs:
        # Straight after a label comes its side, even if that side is TOP.
        if run in labels and run not in sides and (label is None or sides[label]):
            label = run
            sides[label] = ""
        elif label is None:
            raise InputError(f"{in_capitals(run)} comes before any label. Put each label first.")
        else:
            sides[label] += run
    for label, name in zip(labels, NAMES, strict=True):
        if not sides.get(label):
            raise InputError(f"The {name} side has no letters.")
    return [sides[label] for label in labels]


def _sides_by_initials(runs: list[str]) -> list[str] | None:
    """Read labels such as T R B L, if four stand evenly among sides of several letters."""
    stride = len(runs) // len(NAMES)
    if len(runs) not in (8, 16):
        return None
    sides = {runs[n]: "".join(runs[n + 1 : n + stride]) for n in range(0, len(runs), stride)}
    initials = next((each for each in INITIALS if set(each) == sides.keys()), None)
    if initials is None or any(len(side) < 2 for side in sides.values()):
        return None
    if stride > 2 and initials == "abcd":  # more likely sixteen letters, spelled out
        return None
    return [sides[initial] for initial in initials]


def _rows(text: str) -> list[str]:
    """Return the letters of each row, if every row but the first and last has two, apart."""
    rows = [runs for row in ROW_END.split(text) if (runs := RUN.findall(row))]
    are_pairs = len(rows) > 2 and all(list(map(len, runs)) == [1, 1] for runs in rows[1:-1])
    return ["".join(runs) for runs in rows] if are_pairs else []


def _rows_of_one_line(text: str) -> list[str]:
    """Return the rows of a square that a text field has joined, going by its wider gaps."""
    letters, gaps = "".join(LETTER.findall(text)), LETTER.split(text)[1:-1]
    if len(letters) != 12 or not all(gaps[2:9]):
        return []
    along, across = [*gaps[:2], *gaps[9:]], gaps[3:8:2]
    if "".join(along).strip() or max(map(len, along)) >= min(map(len, across)):
        return []
    return [letters[:3], letters[3:5], letters[5:7], letters[7:9], letters[9:]]


def _sides_of_square(rows: list[str]) -> list[str] | None:
    between = rows[1:-1]
    if len(between) < 3 or not len(rows[0]) == len(rows[-1]) == len(between):
        return None
    return [
        rows[0],
        "".join(row[1] for row in between),
        rows[-1],
        "".join(row[0] for row in between),
    ]
