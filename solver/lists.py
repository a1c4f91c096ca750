"""Changes to whole word lists. Each happens entirely or not at all."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from solver.engine.languages import ENGLISH, Language
from solver.engine.words import Tier
from solver.models import MAX_NAME_LENGTH, Contents, Draft, WordList, pack_words

DRAFT_LIFETIME = timedelta(days=1)


def store_words(name: str, text: str, language: Language = ENGLISH, built_in: str = "") -> WordList:
    """Make the list, or replace its words; `text` comes from `pack_words`."""
    size = sum(line.count(" ") + 1 for line in text.split("\n") if line)
    with transaction.atomic():
        word_list = WordList.objects.select_for_update().named(name).first()
        if word_list is None:
            word_list = WordList(name=name, is_default=not WordList.objects.exists())
        word_list.size, word_list.language_code, word_list.built_in = size, language.code, built_in
        word_list.save()
        word_list.ruling_set.update(language_code=language.code)
        Contents(word_list=word_list, text=text).save()
    return word_list


def make_draft(
    name: str,
    replaces: WordList | None,
    words: Mapping[str, Tier | None],
    upload: bytes = b"",
    language: Language = ENGLISH,
    options: Mapping[str, str] | None = None,
) -> Draft:
    Draft.objects.filter(is_saved=False).exclude(pk__in=waiting_drafts()).delete()
    return Draft.objects.create(
        name=name,
        replaces=replaces,
        text=pack_words(words),
        upload=upload,
        language_code=language.code,
        options=options or {},
        replaces_checksum=_checksum_of(replaces) if replaces else None,
    )


def waiting_drafts() -> QuerySet[Draft]:
    return Draft.objects.filter(is_saved=False, created_at__gte=timezone.now() - DRAFT_LIFETIME)


class OvertakenError(Exception):
    """The list has had other words since the draft that would replace them was made."""


@transaction.atomic
def apply_draft(draft: Draft) -> WordList:
    if draft.replaces and draft.replaces_checksum is not None:
        locked = WordList.objects.select_for_update().get(pk=draft.replaces.pk)
        # The same words are no loss, as when Save is pressed twice.
        if _checksum_of(locked) not in (draft.replaces_checksum, zlib.crc32(draft.text.encode())):
            raise OvertakenError
    Draft.objects.filter(pk=draft.pk).update(is_saved=True, text="", upload=b"")
    return store_words(
        draft.replaces.name if draft.replaces else draft.name, draft.text, draft.language
    )


@transaction.atomic
def copy_list(original: WordList) -> WordList:
    """Return a new list with the same words, switches and rulings."""
    copy = store_words(_name_for_copy(original.name), original.contents.text, original.language)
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
    chosen = WordList.objects.filter(pk=word_list.pk)
    chosen.update(is_default=True, is_hidden=False)
    chosen.revise()  # so that the archive, which follows the default, is solved again


def csv_lines(words: Iterable[tuple[str, Tier | None]]) -> Iterator[str]:
    """Yield the lines of a list's download. Words are letters alone, so none needs quoting."""
    yield "word,tier\n"
    yield from sorted(f"{word},{'' if tier is None else tier.label}\n" for word, tier in words)


def _checksum_of(word_list: WordList) -> int:
    return zlib.crc32(word_list.packed_words().encode())


def _name_for_copy(name: str) -> str:
    endings = (f" copy {number}" if number > 1 else " copy" for number in count(1))
    names = (name[: MAX_NAME_LENGTH - len(ending)] + ending for ending in endings)
    return next(name for name in names if not WordList.objects.named(name).exists())
