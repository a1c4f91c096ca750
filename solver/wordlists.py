"""Saving and copying word lists, and the list that ships with the site.

Each change to a list happens entirely or not at all.
"""

import csv
import gzip
import zlib
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from itertools import count
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from solver import indexes
from solver.engine.languages import ENGLISH, Language
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier, Word
from solver.models import MAX_NAME_LENGTH, Contents, Draft, Milestone, WordList, pack_words
from solver.offensive import insults

DRAFT_LIFETIME = timedelta(days=1)

BUILT_IN_NAME = "english"
BUILT_IN_FILE = Path(__file__).parent / "data" / "english.csv.gz"
EVERYDAY_FILE = BUILT_IN_FILE.with_name("everyday.csv.gz")
MODERN_FILE = BUILT_IN_FILE.with_name("modern.txt")
LOADED = "built-in list loaded"
BUILT_IN_INDEXES = ("built-in", "everyday")

UNLISTED = 7  # what a word costs beyond its letters, if the built-in list lacks it
INSULT_COST = 200  # more than the other words of an answer can make up for


def store_words(name: str, text: str, language: Language = ENGLISH, built_in: str = "") -> WordList:
    """Make the list, or replace its words; `text` comes from `pack_words`."""
    size = sum(line.count(" ") + 1 for line in text.split("\n") if line)
    with transaction.atomic():
        word_list = WordList.objects.named(name).select_for_update().first()
        if word_list is None:
            word_list = WordList(name=name, is_default=not WordList.objects.exists())
        word_list.size, word_list.language_code, word_list.built_in = size, language.code, built_in
        word_list.save()
        Contents(word_list=word_list, text=text, language_code=language.code).save()
    return word_list


def waiting_drafts() -> QuerySet[Draft]:
    return Draft.objects.filter(is_saved=False, created_at__gte=timezone.now() - DRAFT_LIFETIME)


class OvertakenError(Exception):
    """The list has had other words since the draft that would replace them was made."""


@transaction.atomic
def apply_draft(draft: Draft) -> WordList:
    if draft.replaces and draft.replaces_checksum is not None:
        locked = WordList.objects.select_for_update().get(pk=draft.replaces.pk)
        # The same words are no loss, as when Save is pressed twice.
        if checksum_of(locked) not in (draft.replaces_checksum, zlib.crc32(draft.text.encode())):
            raise OvertakenError
    Draft.objects.filter(pk=draft.pk).update(is_saved=True, text="", upload=b"")
    return store_words(
        draft.replaces.name if draft.replaces else draft.name, draft.text, draft.language
    )


@transaction.atomic
def copy_list(original: WordList) -> WordList:
    """Return a new list with the same words, switches and rulings."""
    contents = original.contents
    copy = store_words(_name_for_copy(original.name), contents.text, contents.language)
    copy.is_hidden = original.is_hidden
    copy.uses_evidence = original.uses_evidence
    copy.hides_offensive = original.hides_offensive
    copy.uses_costs = original.uses_costs
    copy.save()
    for ruling in original.ruling_set.all():
        copy.ruling_set.create(word=ruling.word, verdict=ruling.verdict)
    return copy


@transaction.atomic
def make_default(word_list: WordList) -> None:
    WordList.objects.filter(is_default=True).update(is_default=False)
    WordList.objects.filter(pk=word_list.pk).update(is_default=True, is_hidden=False)


def checksum_of(word_list: WordList) -> int:
    return zlib.crc32(word_list.packed_words().encode())


def _name_for_copy(name: str) -> str:
    endings = (f" copy {number}" if number > 1 else " copy" for number in count(1))
    names = (name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if not WordList.objects.named(name).exists())


def load_built_in(*, again: bool = False) -> WordList | None:
    """Give the list `english` this release's words, and return it if that changed anything.

    It is left alone once staff have deleted it or uploaded to it, unless it is asked for `again`.
    """
    checksum = f"{zlib.crc32(BUILT_IN_FILE.read_bytes()):x}"
    is_new = not WordList.objects.named(BUILT_IN_NAME).exists()
    is_due = is_new and not Milestone.objects.filter(name=LOADED).exists()
    behind = WordList.objects.exclude(built_in__in=["", checksum]).first()
    if not (again or behind or is_due):
        return None
    name = behind.name if behind and not again else BUILT_IN_NAME
    text = pack_words({word.text: word.tier for word in built_in_words().values()})
    with transaction.atomic():
        Milestone.objects.get_or_create(name=LOADED)
        word_list = store_words(name, text, built_in=checksum)
        if is_new and name == BUILT_IN_NAME:
            word_list.uses_evidence = word_list.uses_costs = word_list.hides_offensive = True
            word_list.save()
    return word_list


def built_in_words() -> dict[str, Word]:
    return {
        text: Word(text, TIER_BY_LABEL[tier], TIER_BY_LABEL[familiarity])
        for text, tier, familiarity, _ in _built_in_rows()
    }


def built_in_costs() -> dict[str, int]:
    return {word: int(cost) for word, _, _, cost in _built_in_rows()}


def _built_in_rows() -> Iterator[list[str]]:
    with gzip.open(BUILT_IN_FILE, "rt") as lines:
        next(lines)  # the header
        yield from csv.reader(lines)


def built_in_lexicon() -> Lexicon:
    """Return the words as they ship, whatever staff have done with the stored list."""

    def build() -> Lexicon:
        return Lexicon(built_in_words().values(), cost_lookup(built_in_costs()))

    return indexes.open_or_build("built-in", build)


def everyday_lexicon() -> Lexicon:
    """Return the words that boards are made from. Each level of SCOWL's costs one more."""

    def build() -> Lexicon:
        with gzip.open(EVERYDAY_FILE, "rt") as lines:
            costs = {w: len(w) + int(level) // 10 - 1 for w, level in csv.reader(lines)}
        return Lexicon(((word, Tier.COMMON) for word in costs), cost_lookup(costs))

    return indexes.open_or_build("everyday", build)


def cost_lookup(known: Mapping[str, int], unlisted: int = UNLISTED) -> Callable[[str], int]:
    """Return a function that gives these costs. Any other word adds `unlisted` to its letters."""
    return lambda word: INSULT_COST if word in insults() else known.get(word, len(word) + unlisted)
