"""From lists, rulings and evidence to lexicons: which words are offered, and as what."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Length

from solver import builtin, indexes
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier, Word
from solver.models import Evidence, Ruling, WordList
from solver.offensive import offensive_words

Rulings = Mapping[str, Tier | None]  # None blocks the word
UNRULED = "-unruled"


def lexicon_of(word_list: WordList) -> Lexicon:
    """At the list's revision, or a later one if it has changed since it was fetched."""

    def stored() -> WordList:
        if found := WordList.objects.filter(pk=word_list.pk).first():
            return found
        raise InputError(f"The word list “{word_list}” has just been deleted.")

    return indexes.indexed(
        str(word_list.pk),
        word_list.revision.hex,
        latest=lambda: stored().revision.hex,
        build=lambda: _index(stored()),
    )


def remove_unused_indexes() -> None:
    ids = WordList.objects.values_list("pk", flat=True)
    names = {f"{pk}{ending}" for pk in ids for ending in ("", UNRULED)}
    indexes.remove_all_but(names.union(builtin.INDEX_NAMES))


def compose(
    words: Iterable[tuple[str, Tier]],
    evidence: Iterable[tuple[Board, Iterable[str]]],
    hides_offensive: bool,
) -> Lexicon:
    """A list before its rulings. Evidence outranks its words, but makes none more familiar."""
    boards: list[Board] = []
    accepted: set[str] = set()
    for board, dictionary in evidence:
        boards.append(board)
        accepted.update(dictionary)
    offensive = offensive_words()
    special = accepted | offensive
    familiarities = dict.fromkeys(accepted, Tier.RARE)

    def described() -> Iterator[Word | tuple[str, Tier]]:
        for entry in words:  # the list itself only streams past, as it may be very long
            if entry[0] in special:
                familiarities[entry[0]] = entry[1]
            else:
                yield entry
        for text, familiarity in familiarities.items():
            tier = Tier.COMMON if text in accepted else familiarity
            yield Word(text, tier, text in accepted, familiarity, text in offensive)

    lexicon = Lexicon(described())
    lexicon.withhold_playable(boards)
    if hides_offensive:
        lexicon.withhold(offensive & familiarities.keys())
    return lexicon


def lexicon_of_dictionary(board: Board, dictionary: Iterable[str], rulings: Rulings) -> Lexicon:
    """An official puzzle's words: all are sure, and as familiar as the built-in file has them."""
    known = builtin.lexicon().playable_words(board).tiers()
    return Lexicon(
        Word(text, Tier.COMMON, True, known.get(text, Tier.RARE), is_shunned(text, rulings))
        for text in dictionary
    )


def is_shunned(text: str, rulings: Rulings) -> bool:
    return rulings[text] is None if text in rulings else text in offensive_words()


def rulings_for(word_list: WordList | None) -> Rulings:
    """Those for every list, and over them those for this one."""
    rulings = Ruling.objects.filter(Q(word_list=None) | Q(word_list=word_list))
    verdicts = rulings.order_by(F("word_list_id").asc(nulls_first=True)).values_list(
        "word", "verdict"
    )
    return {word: TIER_BY_LABEL.get(verdict) for word, verdict in verdicts}


def _index(word_list: WordList) -> Lexicon:
    rulings = rulings_for(word_list)
    if not rulings:
        return _before_rulings(word_list)
    # Staff rule on many words in a row, so all that comes before the rulings is kept too.
    essence = partial(_essence, word_list)
    build = partial(_before_rulings, word_list)
    return indexes.indexed(f"{word_list.pk}{UNRULED}", essence(), essence, build).amended(rulings)


def _before_rulings(word_list: WordList) -> Lexicon:
    rows = _evidence(word_list).values_list("board", "words").iterator(100)
    evidence = ((Board.from_slug(board), words.split()) for board, words in rows)
    return compose(word_list.read_words(), evidence, word_list.hides_offensive)


def _essence(word_list: WordList) -> str:
    """It changes with anything that `_before_rulings` reads."""
    rows = _evidence(word_list).order_by("pk").values_list("pk", "board", Length("words"))
    digest = hashlib.sha256(repr((word_list.hides_offensive, list(rows))).encode())
    digest.update(word_list.packed_words().encode())
    return digest.hexdigest()[:32]


def _evidence(word_list: WordList) -> QuerySet[Evidence]:
    return Evidence.objects.all() if word_list.uses_evidence else Evidence.objects.none()
