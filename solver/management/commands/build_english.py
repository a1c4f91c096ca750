import gzip
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from solver import builtin
from solver.engine.words import WORD, Tier
from solver.files.decoding import decode
from solver.files.wordfile import fold
from solver.lists import csv_lines
from solver.offensive import offensive_words

MAIN_SPELLINGS = ("english", "american")


class Command(BaseCommand):
    help = "Make the built-in word list from SCOWL (Debian's package scowl)."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
        parser.add_argument("--output", type=Path, default=builtin.FILE)

    def handle(self, *args: Any, scowl: Path, output: Path, **options: Any) -> None:
        words: dict[str, Tier] = {}
        for path in scowl.glob("*-words.*"):
            spelling, _, level = path.name.partition("-words.")
            if (tier := tier_of(spelling, int(level))) is None:
                continue
            for entry in decode(path.read_bytes()).splitlines():
                word = fold(entry)
                if entry.islower() and WORD.fullmatch(word) and word not in offensive_words():
                    words[word] = min(tier, words.get(word, tier))
        if not words:
            raise CommandError(f"There are no SCOWL word files in {scowl}.")
        # With no time in its header, the same words always make the same file.
        output.write_bytes(gzip.compress("".join(csv_lines(words.items())).encode(), mtime=0))
        self.stdout.write(f"Wrote {len(words):,} words to {output}.")


def tier_of(spelling: str, level: int) -> Tier | None:
    if level <= 55 and spelling in MAIN_SPELLINGS:
        return Tier.COMMON
    if level <= 70:
        return Tier.UNCOMMON
    return Tier.RARE if level <= 80 else None
