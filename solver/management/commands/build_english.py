import gzip
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from solver.engine.languages import ENGLISH
from solver.engine.words import WORD, Tier
from solver.files import decode
from solver.offensive import offensive_words, unsuitable_words
from solver.wordlists import BUILT_IN_FILE, EVERYDAY_FILE

MAIN_SPELLINGS = ("english", "american")
OTHER_SPELLINGS_LEVEL = 60  # at least
TIER_UP_TO = {55: Tier.COMMON, 70: Tier.UNCOMMON, 80: Tier.RARE}
EVERYDAY_LEVEL = 40
# What a word costs beyond its letters, rounded from a model of which answer the editor chose.
PAST_LEVEL = {70: 5, 60: 4, 40: 1}  # of SCOWL
ENDINGS = {"s": 4, "est": 4, "ed": 2, "ing": 2}
DOUBLE_LETTER = re.compile(r"(.)\1")


class Command(BaseCommand):
    help = "Make the built-in word list from SCOWL (Debian's package scowl)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
        parser.add_argument("--output", type=Path, default=BUILT_IN_FILE)

    def handle(self, *args: Any, scowl: Path, output: Path, **options: Any) -> None:
        levels: dict[str, int] = {}
        for path in scowl.glob("*-words.*"):
            spelling, _, number = path.name.partition("-words.")
            level = max(int(number), 0 if spelling in MAIN_SPELLINGS else OTHER_SPELLINGS_LEVEL)
            if level <= max(TIER_UP_TO):
                levels |= {word: min(level, levels.get(word, level)) for word in _words_in(path)}
        if not levels:
            raise CommandError(f"There are no SCOWL word files in {scowl}.")
        words = sorted(levels)
        rows = (f"{w},{_tier_of(levels[w]).label},{word_cost(w, levels)}\n" for w in words)
        self._write(output, "".join(["word,tier,cost\n", *rows]), len(words))
        if output == BUILT_IN_FILE:
            unsuitable = unsuitable_words()
            everyday = [
                f"{word},{levels[word]}"
                for word in words
                if levels[word] <= EVERYDAY_LEVEL
                and not (DOUBLE_LETTER.search(word) or word in unsuitable)
            ]
            self._write(EVERYDAY_FILE, "\n".join(everyday), len(everyday))

    def _write(self, path: Path, text: str, count: int) -> None:
        # With no time in its header, the same words always make the same file.
        path.write_bytes(gzip.compress(text.encode(), mtime=0))
        self.stdout.write(f"Wrote {count:,} words to {path}.")


def _words_in(path: Path) -> set[str]:
    entries = filter(str.islower, decode(path.read_bytes()).text.splitlines())
    return set(filter(WORD.fullmatch, map(ENGLISH.fold, entries))) - offensive_words()


def _tier_of(level: int) -> Tier:
    return next(tier for highest, tier in TIER_UP_TO.items() if level <= highest)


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
