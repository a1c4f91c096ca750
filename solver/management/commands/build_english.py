import gzip
import re
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from solver import builtin
from solver.engine.words import WORD, Tier
from solver.files.decoding import decode
from solver.files.wordfile import fold
from solver.lists import csv_lines
from solver.offensive import offensive_words, unsuitable_words

MAIN_SPELLINGS = ("english", "american")
EVERYDAY_LEVEL = 40
DOUBLE_LETTER = re.compile(r"(.)\1")


class Command(BaseCommand):
    help = "Make the built-in word list from SCOWL (Debian's package scowl)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
        parser.add_argument("--output", type=Path, default=builtin.FILE)

    def handle(self, *args: Any, scowl: Path, output: Path, **options: Any) -> None:
        words: dict[str, Tier] = {}
        everyday: set[str] = set()
        for path in scowl.glob("*-words.*"):
            spelling, _, level = path.name.partition("-words.")
            if (tier := tier_of(spelling, int(level))) is None:
                continue
            found = _words_in(path)
            words |= {word: min(tier, words.get(word, tier)) for word in found}
            if tier is Tier.COMMON and int(level) <= EVERYDAY_LEVEL:
                everyday.update(word for word in found if not DOUBLE_LETTER.search(word))
        if not words:
            raise CommandError(f"There are no SCOWL word files in {scowl}.")
        self._write(output, "".join(csv_lines(words.items())), len(words))
        if output == builtin.FILE:
            everyday -= unsuitable_words()
            self._write(builtin.EVERYDAY_FILE, "\n".join(sorted(everyday)), len(everyday))

    def _write(self, path: Path, text: str, count: int) -> None:
        # With no time in its header, the same words always make the same file.
        path.write_bytes(gzip.compress(text.encode(), mtime=0))
        self.stdout.write(f"Wrote {count:,} words to {path}.")


def _words_in(path: Path) -> set[str]:
    entries = filter(str.islower, decode(path.read_bytes()).splitlines())
    return set(filter(WORD.fullmatch, map(fold, entries))) - offensive_words()


def tier_of(spelling: str, level: int) -> Tier | None:
    if level <= 55 and spelling in MAIN_SPELLINGS:
        return Tier.COMMON
    if level <= 70:
        return Tier.UNCOMMON
    return Tier.RARE if level <= 80 else None
