"""From text as people type it to boards and words."""

import re
import unicodedata

from solver.engine.board import (
    GAME_LETTERS,
    GAME_SIDE_LENGTH,
    MAX_LETTERS,
    MAX_SIDE_LENGTH,
    MAX_SIDES,
    MIN_SIDES,
    Board,
)
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, in_capitals, in_lower_case
from solver.engine.side_positions import RUN, has_labels, placed_sides
from solver.engine.surroundings import board_among_words
from solver.engine.words import MAX_WORD_LENGTH

MAX_BOARD_TEXT = 300
MAX_WORDS_TEXT = 1000
MAX_WORDS = 50
MAX_PASTE = 20_000
MAX_VOCABULARY = 100

SEPARATORS = frozenset("*,;:./\\|+='\"`·•→、。\N{MINUS SIGN}")
# Unicode's dashes, brackets, quotation marks and underscores.
SEPARATOR_CATEGORIES = frozenset({"Pd", "Ps", "Pe", "Pi", "Pf", "Pc"})
NUMBERING = re.compile(r"(?:\bside\s*)?\b(\d)[.):]", re.IGNORECASE)
NUMBERED = re.compile(r"^[\W\d_]+")
MEANING = re.compile(r"[:=(\t]| [-\u2013\u2014] |[\u2013\u2014]")


def parse_board(text: str) -> Board:
    """Return the board in lower case. Its letters may be of any alphabet, and none is folded."""
    sides = split_sides(text)
    if not sides:
        raise InputError("Enter the sides of the box, such as TIA HRL GEC MWP.")
    if len(sides) < MIN_SIDES:
        raise InputError(
            f"That is {len(sides[0])} letter{'s' * (len(sides[0]) > 1)} with no separators. "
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
    words = list(map(language.spell, RUN.findall(_tidy(_check_length(text, MAX_WORDS_TEXT)))))
    if len(words) > MAX_WORDS:
        raise InputError(f"That is {len(words)} words, and the limit is {MAX_WORDS}.")
    if any(len(word) > MAX_WORD_LENGTH for word in words):
        raise InputError(f"A word has {MAX_WORD_LENGTH} letters at most.")
    return tuple(words)


def parse_vocabulary(text: str, language: Language) -> tuple[str, ...]:
    """Return the words of a pasted list, each once, without its numbers and its meanings."""
    lines = (NUMBERED.sub("", line) for line in _check_length(text, MAX_PASTE).splitlines())
    heads = " ".join(MEANING.split(line, maxsplit=1)[0] for line in lines)
    words = dict.fromkeys(map(language.spell, RUN.findall(in_lower_case(heads))))
    if len(words) > MAX_VOCABULARY:
        raise InputError(f"That is {len(words):,} words, and the limit is {MAX_VOCABULARY}.")
    _check_length(" ".join(words), MAX_WORDS_TEXT)
    return tuple(words)


def split_sides(text: str) -> list[str]:
    """Return the sides that the text spells, whether or not they make a board."""
    text = unicodedata.normalize("NFC", _without_numbering(_check_length(text, MAX_BOARD_TEXT)))
    if not has_labels(text) and (letters := board_among_words(text)):
        return in_threes(_tidy(letters))
    text = _tidy(text)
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


def _check_length(text: str, limit: int) -> str:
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
