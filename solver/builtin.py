"""The list that ships with the site."""

import csv
import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from django.db import transaction

from solver import indexes
from solver.costs import cost_lookup
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier
from solver.lists import store_words
from solver.models import Milestone, WordList, pack_words

NAME = "english"
FILE = Path(__file__).parent / "data" / "english.csv.gz"
EVERYDAY_FILE = FILE.with_name("everyday.txt.gz")
LOADED = "built-in list loaded"
INDEX_NAMES = ("built-in", "everyday")


def read_words() -> dict[str, Tier]:
    return {word: TIER_BY_LABEL[label] for word, label, _ in _rows()}


def read_costs() -> dict[str, int]:
    return {word: int(cost) for word, _, cost in _rows()}


def lexicon() -> Lexicon:
    """Return the words as they ship, whatever staff have done with the stored list."""

    def build() -> Lexicon:
        return Lexicon(read_words().items(), cost_lookup(read_costs()))

    return indexes.open_or_build("built-in", "0", lambda: "0", build)


def everyday() -> Lexicon:
    """Return the words that boards are made from."""

    def build() -> Lexicon:
        words = gzip.decompress(EVERYDAY_FILE.read_bytes()).decode().split()
        return Lexicon((word, Tier.COMMON) for word in words)

    return indexes.open_or_build("everyday", "0", lambda: "0", build)


def reload() -> WordList:
    """Give the stored list this release's words, or bring it back. Switches and rulings stay."""
    with transaction.atomic():
        if not WordList.objects.named(NAME).exists():
            Milestone.objects.filter(name=LOADED).delete()
        return load_once() or _store_as(NAME)


def follow_release() -> WordList | None:
    """Give this release's words to the list that has another's, unless staff have replaced them."""
    behind = WordList.objects.exclude(built_in__in=["", _checksum()])
    return next((_store_as(word_list.name) for word_list in behind), None)


def load_once() -> WordList | None:
    """Store the list, unless that was ever done: staff may have changed or deleted it since."""
    if Milestone.objects.filter(name=LOADED).exists():
        return None
    with transaction.atomic():
        Milestone.objects.create(name=LOADED)
        if WordList.objects.named(NAME).exists():
            return None
        word_list = _store_as(NAME)
        word_list.uses_evidence = word_list.uses_costs = word_list.hides_offensive = True
        word_list.save()
    return word_list


def _store_as(name: str) -> WordList:
    return store_words(name, pack_words(read_words()), built_in=_checksum())


def _checksum() -> str:
    return f"{zlib.crc32(FILE.read_bytes()):x}"


def _rows() -> Iterator[list[str]]:
    with gzip.open(FILE, "rt") as lines:
        next(lines)  # the header
        yield from csv.reader(lines)
