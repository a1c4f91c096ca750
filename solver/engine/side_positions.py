"""Text that says where each side is: by labels, or by being drawn as a square."""

import re
from collections.abc import Sequence

from solver.engine.errors import InputError

NAMES = ("top", "right", "bottom", "left")
LABELS = (NAMES, ("north", "east", "south", "west"), ("up", "right", "down", "left"))
INITIALS = ("trbl", "nesw", "urdl", "abcd")
ENOUGH_LABELS = 3
LETTER = re.compile(r"[^\W\d_]")
RUN = re.compile(f"{LETTER.pattern}+")
ROW_END = re.compile(r"[\r\n/]")


def has_labels(text: str) -> bool:
    """Return whether the text names the places of its sides, in words or by their initials."""
    runs = RUN.findall(text.lower())
    return bool(_labels_in(runs) or _initials_in(runs, text))


def placed_sides(text: str) -> list[str] | None:
    """Return top, right, bottom and left, or None if the text does not say which is which."""
    runs = RUN.findall(text)
    labels = _labels_in(runs)
    is_an_address = text.replace("-", "").isalpha() and not text.startswith("-")
    if is_an_address and not (labels and set(labels) <= set(runs)):
        return None
    if labels:
        # With one run to a label, SIDE is a side's letters and no part of "top side".
        is_bare = len(runs) == 2 * len(labels)
        return _all_four(_by_labels([r for r in runs if is_bare or r != "side"], labels), labels)
    if found := _initials_in(runs, text):
        return _all_four(*found)
    return _sides_of_square(_rows(text) or _rows_of_one_line(text))


def _labels_in(runs: list[str]) -> Sequence[str] | None:
    labels = max(LABELS, key=lambda each: len(set(each) & set(runs)))
    return labels if len(set(labels) & set(runs)) >= ENOUGH_LABELS else None


def _by_labels(runs: list[str], labels: Sequence[str]) -> dict[str, str]:
    sides: dict[str, str] = {}
    label = None
    for run in runs:
        # Straight after a label comes its side, even if that side is TOP.
        if run in labels and run not in sides and (label is None or sides[label]):
            label = run
            sides[label] = ""
        elif label and not (run == "and" and sides[label]):
            sides[label] += run
    return sides


def _initials_in(runs: list[str], text: str) -> tuple[dict[str, str], str] | None:
    """Read labels such as T R B L, if they stand evenly among sides of several letters."""
    strides = {6: 2, 8: 2, 16: 4} | ({12: 4} if len(re.findall("[:=]", text)) == 3 else {})
    if not (stride := strides.get(len(runs))):
        return None
    sides = {runs[n]: "".join(runs[n + 1 : n + stride]) for n in range(0, len(runs), stride)}
    initials = next((each for each in INITIALS if sides.keys() <= set(each)), None)
    is_even = len(sides) * stride == len(runs) and all(len(side) > 1 for side in sides.values())
    if initials == "abcd" and len(runs) != 8:  # more likely letters of the board
        return None
    return (sides, initials) if initials and is_even else None


def _all_four(sides: dict[str, str], labels: Sequence[str]) -> list[str]:
    for label, name in zip(labels, NAMES, strict=True):
        if label not in sides:
            raise InputError(f"The {name} side is missing.")
        if not sides[label]:
            raise InputError(f"The {name} side has no letters. Put each label before its side.")
    return [sides[label] for label in labels]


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
