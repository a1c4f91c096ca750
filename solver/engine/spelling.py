"""From text as people type it to boards and words."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from solver.engine.board import (
    GAME_LETTERS,
    GAME_SIDE_LENGTH,
    GAME_SIDES,
    MAX_LETTERS,
    MAX_SIDE_LENGTH,
    MAX_SIDES,
    MIN_SIDES,
    Board,
)
from solver.engine.errors import InputError
from solver.engine.languages import (
    ENGLISH,
    Language,
    counted,
    in_capitals,
    in_lower_case,
    likeliest_language,
)
from solver.engine.words import MAX_WORD_LENGTH

MAX_BOARD_TEXT = 300
MAX_WORDS_TEXT = 1000
MAX_WORDS = 50

SEPARATORS = frozenset("*,;:./\\|+='\"`·•→、。\N{MINUS SIGN}")
# Unicode's dashes, brackets, quotation marks and underscores.
SEPARATOR_CATEGORIES = frozenset({"Pd", "Ps", "Pe", "Pi", "Pf", "Pc"})
NUMBERING = re.compile(r"(?:\bside\s*)?\b(\d)[.):]", re.IGNORECASE)
# What may stand around a board, and cannot be one of its sides.
SURROUNDINGS = re.compile(
    r"""https?://\S*/puzzles/|/(?:play|words)/\S*  # the address of its page
    |\b\d[\d/.-]*\d\b|[!?]+\s*$                    # a date, and the end of a sentence
    |\b(?=\w{4,11}\b)\w*(\w)\w*\1\w*               # a word that has a letter twice""",
    re.IGNORECASE | re.VERBOSE,
)
INTRODUCTION = re.compile(
    r"(?:\W*\b(?:are|board|box|is|my|puzzle|solve|the|today(?:\Ws)?)\b)+", re.IGNORECASE
)
LAST_JOINED = re.compile(r"(?:(?<=\W)and|&)(?=\W+\w+\W*$)", re.IGNORECASE)

NAMES = ("top", "right", "bottom", "left")
LABELS = (NAMES, ("north", "east", "south", "west"), ("up", "right", "down", "left"))
INITIALS = ("trbl", "nesw", "urdl", "abcd")
ENOUGH_LABELS = 3
LETTER = re.compile(r"[^\W\d_]")
RUN = re.compile(f"{LETTER.pattern}+")
ROW_END = re.compile(r"[\r\n/]")


def parse_board(text: str) -> Board:
    """Return the board in lower case. Its letters may be of any alphabet, and none is folded."""
    try:
        return _board_of(split_sides(text))
    except InputError as error:
        runs = RUN.findall(in_capitals(text)) if len(text) <= MAX_BOARD_TEXT else []
        threes = [run for run in runs if len(run) == GAME_SIDE_LENGTH and run != "AND"]
        fours = (threes[n : n + GAME_SIDES] for n in range(0, len(threes), GAME_SIDES))
        boards = [" ".join(four) for four in fours if four != runs and _is_like_the_games(four)]
        if not boards:
            raise
        raise InputError(f"{error} If you mean {' or '.join(boards)}, enter just that.") from None


def _board_of(sides: list[str]) -> Board:
    if not sides:
        raise InputError("Enter the sides of the box, such as TIA HRL GEC MWP.")
    if len(sides) < MIN_SIDES:
        raise InputError(
            f"That is {counted(len(sides[0]), 'letter')} with no separators. "
            f"Enter all {GAME_LETTERS}, or put spaces between the sides."
        )
    if len(sides) > MAX_SIDES:
        raise InputError(
            f"That is {len(sides)} sides, and the limit is {MAX_SIDES}. "
            "Type the letters of each side together, with spaces between the sides."
        )
    for side in sides:
        _check_side(in_capitals(side))
    board = Board(tuple(sides))
    if len(board.letters) > MAX_LETTERS:
        raise InputError(
            f"That is {len(board.letters)} distinct letters, and the limit is {MAX_LETTERS}."
        )
    return board


def parse_words(text: str, language: Language = ENGLISH) -> tuple[str, ...]:
    """Return the words, folded as a list of that language is."""
    words = list(map(language.spell, RUN.findall(_tidy(check_length(text, MAX_WORDS_TEXT)))))
    if len(words) > MAX_WORDS:
        raise InputError(f"That is {len(words)} words, and the limit is {MAX_WORDS}.")
    if any(len(word) > MAX_WORD_LENGTH for word in words):
        raise InputError(f"A word has {MAX_WORD_LENGTH} letters at most.")
    return tuple(words)


def chain_in(text: str) -> str:
    """Return a text's words if they form a chain, from which a board could then be made."""
    with suppress(InputError):
        words = parse_words(text, likeliest_language(RUN.findall(text[:MAX_WORDS_TEXT])))
        if len(words) > 1 and all(len(a) > 2 and a[-1] == b[0] for a, b in pairwise(words)):
            return " ".join(words)
    return ""


def split_sides(text: str) -> list[str]:
    """Return the sides that the text spells, whether or not they make a board."""
    text = unicodedata.normalize("NFC", _without_numbering(check_length(text, MAX_BOARD_TEXT)))
    text = _tidy(text if has_labels(text) else _without_surroundings(text))
    if sides := placed_sides(text):
        return sides
    runs = RUN.findall(text)
    letters = "".join(runs)
    spelled_out = len(runs) == len(letters)
    if len(letters) == GAME_LETTERS and (spelled_out or len(runs) == 1):
        return in_threes(letters)
    return _spelled_out_sides(text) if spelled_out and runs else runs


def in_threes(letters: str) -> list[str]:
    return [letters[n : n + GAME_SIDE_LENGTH] for n in range(0, len(letters), GAME_SIDE_LENGTH)]


def check_length(text: str, limit: int) -> str:
    if len(text) > limit:
        raise InputError(f"That is {len(text):,} characters, and the limit is {limit:,}.")
    return text


def _tidy(text: str) -> str:
    """Return the text in lower case. Refuse, by name, what is no letter and no separator."""
    tidy = in_lower_case(text)
    for char in tidy:
        if not char.isalpha() and not _is_separator(char):
            name = f"“{char}”" if char.isprintable() else f"The character U+{ord(char):04X}"
            raise InputError(f"{name} is not a letter.")
    return tidy


def _is_separator(char: str) -> bool:
    category = unicodedata.category(char)
    is_drawn = "\u2500" <= char <= "\u25ff"  # lines, blocks and dots
    return is_drawn or char.isspace() or char in SEPARATORS or category in SEPARATOR_CATEGORIES


def _without_surroundings(text: str) -> str:
    """Pass over what cannot be a side, if just a board of the game's shape is left.

    All else is read as sides. That gives a board of another shape, which the form asks about, or
    an error.
    """
    if re.fullmatch(r"\w+(?:-\w+)*", text) or (text.isupper() and re.fullmatch(r"[\w ]+", text)):
        return text  # the site writes boards of any shape like this, so it must read them back
    text = _without_and(text)
    rest = SURROUNDINGS.sub(" ", text)
    opening = INTRODUCTION.match(rest)
    if opening and len(opening[0].strip()) > GAME_SIDE_LENGTH:  # BOX or MY alone may be a side
        rest = rest[opening.end() :]
    return rest if _is_like_the_games(RUN.findall(rest)) else text


def _without_and(text: str) -> str:
    """Drop an "and" before the last side, unless it is written just as the sides are."""
    if not (joined := LAST_JOINED.search(text)):
        return text
    without = text[: joined.start()] + text[joined.end() :]
    is_alike = len(set(RUN.split(text)[1:-1])) == 1 and (text.islower() or text.isupper())
    if not is_alike:
        return without
    if _is_like_the_games(RUN.findall(without)):
        raise InputError(f"If AND is a side, enter {'-'.join(RUN.findall(text.lower()))}.")
    return text


def _is_like_the_games(runs: list[str]) -> bool:
    """Return whether these are twelve different letters: together, apart or in threes."""
    letters = "".join(runs).lower()
    is_even = set(map(len, runs)) in ({1}, {GAME_SIDE_LENGTH}, {GAME_LETTERS})
    return is_even and len(letters) == len(set(letters)) == GAME_LETTERS


def _without_numbering(text: str) -> str:
    """Drop "1." or "Side 1:" and so on, but only where they count up from one."""
    numbers = [int(number) for number in NUMBERING.findall(text)]
    counts_up = len(numbers) >= MIN_SIDES and numbers == list(range(1, len(numbers) + 1))
    return NUMBERING.sub(" ", text) if counts_up else text


def _spelled_out_sides(text: str) -> list[str]:
    """Group single letters: "a,b c,d" is two sides, as its gaps differ, and "a b c d" four."""
    letters = RUN.findall(text)
    gaps = RUN.split(text)[1:-1]
    sides = letters[:1]
    for gap, letter in zip(gaps, letters[1:], strict=True):
        if gap == gaps[0]:
            sides[-1] += letter
        else:
            sides.append(letter)
    return sides if len(sides) > 1 and all(len(side) > 1 for side in sides) else letters


def _check_side(side: str) -> None:
    if len(side) > MAX_SIDE_LENGTH:
        raise InputError(
            f"The side {side} has {len(side)} letters, and the limit is {MAX_SIDE_LENGTH}."
        )
    for letter in side:
        if side.count(letter) > 1:
            raise InputError(f"{letter} is twice on one side, {side}.")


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
