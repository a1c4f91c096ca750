import gzip
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from solver.built_in import BUILT_IN_FILE, EVERYDAY_FILE, MODERN_FILE
from solver.engine.languages import ENGLISH
from solver.engine.words import WORD, Tier
from solver.management.base import SiteCommand
from solver.meanings.clues import clues_for
from solver.meanings.wordnet import why_no_meanings
from solver.offensive import DATA, offensive_words, unsuitable_words, words_in
from solver.readers.files import decode, read_path

MAIN_SPELLINGS = ("english", "american")
OTHER_SPELLINGS_LEVEL = 60  # at least
FAMILIARITY_UP_TO = {55: Tier.COMMON, 70: Tier.UNCOMMON, 80: Tier.RARE}
EVERYDAY_LEVEL = 40
# The levels given to the modern words, and to those that only the other two lists have.
MODERN_LEVEL, UNLISTED_LEVEL = 50, 95
# The game takes over nine in ten of the modern words that so many of the three lists have.
LISTS_FOR_A_MODERN_WORD = 2
# What a word costs beyond its letters, rounded from a model of which answer the editor chose.
PAST_LEVEL = {80: 7, 70: 5, 60: 4, 40: 1}  # of SCOWL
ENDINGS = {"s": 4, "est": 4, "ed": 2, "ing": 2}
DOUBLE_LETTER = re.compile(r"(.)\1")
# A spelling checker also knows abbreviations and Roman numerals.
ABBREVIATION = re.compile("[^aeiouy]+|[ivxl]+")


class Command(SiteCommand):
    help = "Make the built-in word list from SCOWL, Wordnik's list and cspell's British one."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), metavar="FOLDER")
        add("--wordnik", type=Path, required=True, metavar="FILE")
        add("--cspell", type=Path, required=True, metavar="FILE")
        add("--output", type=Path, default=BUILT_IN_FILE, metavar="FILE")

    def handle(self, *args: Any, output: Path, **paths: Any) -> None:
        if cause := why_no_meanings():
            raise CommandError(f"The everyday words are chosen by their clues. {cause}")
        scowl, modern = _levels_in(paths["scowl"]), words_in(MODERN_FILE)
        wordnik = _words_in(paths["wordnik"])
        cspell = {word for word in _words_in(paths["cspell"]) if not ABBREVIATION.fullmatch(word)}
        levels = dict.fromkeys(
            (wordnik | cspell) - words_in(DATA / "not-words.txt"), UNLISTED_LEVEL
        )
        levels |= scowl
        levels |= {word: min(levels.get(word, MODERN_LEVEL), MODERN_LEVEL) for word in modern}
        unfamiliar = words_in(DATA / "unfamiliar.txt")
        rows, everyday = ["word,tier,familiarity,cost"], []
        for word, level in sorted(levels.items()):
            familiarity = _familiarity_of(level)
            lists = [word in scowl, word in wordnik, word in cspell]
            if word in modern:
                tier = Tier.COMMON if sum(lists) >= LISTS_FOR_A_MODERN_WORD else Tier.UNCOMMON
            else:
                tier = voted_tier(familiarity, *lists)
            if word in unfamiliar:  # which the game is no less likely to take
                familiarity = max(familiarity, Tier.UNCOMMON)
            rows.append(f"{word},{tier.label},{familiarity.label},{word_cost(word, levels)}")
            is_plain = level <= EVERYDAY_LEVEL and tier is familiarity is Tier.COMMON
            if is_plain and _may_be_picked(word):
                everyday.append(f"{word},{level}")
        self._write(output, rows, len(levels))
        if output == BUILT_IN_FILE:
            self._write(EVERYDAY_FILE, everyday, len(everyday))

    def _write(self, path: Path, lines: list[str], count: int) -> None:
        # With no time in its header, the same words always make the same file.
        path.write_bytes(gzip.compress("".join(f"{line}\n" for line in lines).encode(), mtime=0))
        self.stdout.write(f"Wrote {count:,} words to {path}.")


def voted_tier(familiarity: Tier, in_scowl: bool, in_wordnik: bool, in_cspell: bool) -> Tier:
    """Return how likely the game is to take a word, by SCOWL's level and the lists that have it."""
    votes = in_wordnik + in_cspell
    if familiarity is Tier.COMMON:
        return Tier.COMMON if votes else Tier.UNCOMMON
    if familiarity is Tier.UNCOMMON:
        return (Tier.RARE, Tier.UNCOMMON, Tier.COMMON)[votes]
    return Tier.UNCOMMON if in_cspell and (in_scowl or in_wordnik) else Tier.RARE


def _levels_in(folder: Path) -> dict[str, int]:
    """Return SCOWL's level for each of its words. A higher one is less familiar."""
    levels: dict[str, int] = {}
    for path in folder.glob("*-words.*"):
        spelling, _, number = path.name.partition("-words.")
        level = max(int(number), 0 if spelling in MAIN_SPELLINGS else OTHER_SPELLINGS_LEVEL)
        if level <= max(FAMILIARITY_UP_TO):
            levels |= {word: min(level, levels.get(word, level)) for word in _words_in(path)}
    if not levels:
        raise CommandError(f"There are no SCOWL word files in {folder}.")
    return levels


def _words_in(path: Path) -> set[str]:
    lines = decode(read_path(path)).text.splitlines()
    entries = filter(str.islower, (line.strip('"') for line in lines))
    return set(filter(WORD.fullmatch, map(ENGLISH.fold, entries))) - offensive_words()


def _familiarity_of(level: int) -> Tier:
    return next((tier for top, tier in FAMILIARITY_UP_TO.items() if level <= top), Tier.RARE)


def _may_be_picked(word: str) -> bool:
    """Return whether the site may put a word on a board of its own. A child can read our clues."""
    if DOUBLE_LETTER.search(word) or word in unsuitable_words():
        return False
    (clue,) = clues_for([word])
    return bool(clue and clue.meaning and clue.meaning.is_ours)


def word_cost(word: str, levels: Mapping[str, int]) -> int:
    """Return the cost of a word, given SCOWL's level for every word."""
    level = levels[word]
    rarity = next((extra for past, extra in PAST_LEVEL.items() if level > past), 0)
    inflections = (
        extra
        for ending, extra in ENDINGS.items()
        # No headword is rarer than its own forms, so INTEREST is no form of INTER.
        if any(levels.get(stem, level + 1) <= level for stem in _stems(word, ending))
    )
    return len(word) + rarity + max(inflections, default=0)


def _stems(word: str, ending: str) -> Iterator[str]:
    """Yield the words that this one could be a form of, such as BAKE and BAK for BAKED."""
    stem = word.removesuffix(ending)
    if stem == word or word.endswith("ss"):
        return
    if ending == "s":
        yield stem
        stem = stem.removesuffix("e")
    else:
        yield stem + "e"
    yield stem
    if stem.endswith("i"):
        yield stem[:-1] + "y"
    if stem[-1:] == stem[-2:-1]:
        yield stem[:-1]
