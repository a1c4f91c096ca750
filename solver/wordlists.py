"""Saving and copying word lists, and the list that ships with the site.

Each change to a list happens entirely or not at all.
"""

import zlib
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from solver import built_in, indexes
from solver.engine.languages import ENGLISH, Language
from solver.engine.lexicon import Lexicon
from solver.models import MAX_NAME_LENGTH, Contents, Draft, Milestone, WordList, pack_words

DRAFT_LIFETIME = timedelta(days=1)

BUILT_IN_NAME = "english"
LOADED = "built-in list loaded"
BUILT_IN_INDEXES = ("built-in", "everyday")


def store_words(name: str, text: str, language: Language = ENGLISH, checksum: str = "") -> WordList:
    """Make the list, or replace its words; `text` comes from `pack_words`.

    Only the built-in list has a `checksum`, which is that of the release's file.
    """
    size = sum(line.count(" ") + 1 for line in text.split("\n") if line)
    with transaction.atomic():
        word_list = WordList.objects.named(name).select_for_update().first()
        if word_list is None:
            word_list = WordList(name=name, is_default=not WordList.objects.exists())
        word_list.size, word_list.language_code, word_list.built_in = size, language.code, checksum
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
    checksum = f"{zlib.crc32(built_in.BUILT_IN_FILE.read_bytes()):x}"
    is_new = not WordList.objects.named(BUILT_IN_NAME).exists()
    is_due = is_new and not Milestone.objects.filter(name=LOADED).exists()
    behind = WordList.objects.exclude(built_in__in=["", checksum]).first()
    if not (again or behind or is_due):
        return None
    name = behind.name if behind and not again else BUILT_IN_NAME
    text = pack_words({word.text: word.tier for word in built_in.built_in_words().values()})
    with transaction.atomic():
        Milestone.objects.get_or_create(name=LOADED)
        word_list = store_words(name, text, checksum=checksum)
        if is_new and name == BUILT_IN_NAME:
            word_list.uses_evidence = word_list.uses_costs = word_list.hides_offensive = True
            word_list.save()
    return word_list


def built_in_lexicon() -> Lexicon:
    """Return the words as they ship, whatever staff have done with the stored list."""
    return indexes.open_or_build("built-in", built_in.index_built_in)


def everyday_lexicon() -> Lexicon:
    return indexes.open_or_build("everyday", built_in.index_everyday)
