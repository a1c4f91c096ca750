"""From text as people type it to boards and words."""

import re
import unicodedata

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
from solver.engine.languages import ENGLISH, Language, in_capitals, in_lower_case
from solver.engine.side_positions import RUN, has_labels, placed_sides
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
NUMBERED = re.compile(r"^[\W\d_]+")
MEANING = re.compile(r"[:=(\t]| [-\u2013\u2014] |[\u2013\u2014]")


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
