"""From lists, rulings and evidence to lexicons: which words are offered, and as what."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from django.db.models import F, Q

from solver import builtin, indexes
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier, Word
from solver.models import Evidence, Ruling, WordList
from solver.offensive import offensive_words
from solver.prepared import NUMBER, Prepared

Rulings = Mapping[str, Tier | None]  # None blocks the word

_RULINGS = Prepared(
    lambda list_id: (
        Ruling.objects.filter(Q(word_list=None) | Q(word_list=list_id))
        .order_by(F("word_list_id").asc(nulls_first=True))
        .values_list("word", "verdict")
    ),
    NUMBER,
)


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
    indexes.remove_all_but({*map(str, ids), *builtin.INDEX_NAMES})


def compose(
    words: Iterable[tuple[str, Tier]],
    evidence: Iterable[tuple[Board, Iterable[str]]],
    banned: Collection[str],
    rulings: Rulings,
) -> Lexicon:
    """Each argument outranks the one before it, but evidence makes no word more familiar."""
    boards: list[Board] = []
    accepted: set[str] = set()
    for board, dictionary in evidence:
        boards.append(board)
        accepted.update(dictionary)
    offensive = offensive_words()
    special = accepted.union(offensive, banned, rulings)

    def offered() -> Iterator[Word | tuple[str, Tier]]:
        # The list itself only streams past, as it may be very long.
        familiarities = dict.fromkeys(accepted, Tier.RARE)
        for entry in words:
            if entry[0] in special:
                familiarities[entry[0]] = entry[1]
            else:
                yield entry
        for text, familiarity in familiarities.items():
            if text not in rulings and text not in banned:
                confirmed = text in accepted
                tier = Tier.COMMON if confirmed else familiarity
                yield Word(text, tier, confirmed, familiarity, text in offensive)
        for text, ruled in rulings.items():
            if ruled is not None:
                yield Word(text, ruled, text in accepted, ruled)

    lexicon = Lexicon(offered())
    lexicon.withhold_playable(boards, but=rulings)
    return lexicon


def lexicon_of_dictionary(board: Board, dictionary: Iterable[str], rulings: Rulings) -> Lexicon:
    """An official puzzle's words: all are sure, and as familiar as the built-in file has them."""
    known = {word.text: word.tier for word in builtin.lexicon().playable_words(board).words()}
    return Lexicon(
        Word(text, Tier.COMMON, True, known.get(text, Tier.RARE), is_shunned(text, rulings))
        for text in dictionary
    )


def is_shunned(text: str, rulings: Rulings) -> bool:
    return rulings[text] is None if text in rulings else text in offensive_words()


def rulings_for(word_list: WordList | None) -> Rulings:
    """Those for every list, and over them those for this one."""
    verdicts = _RULINGS.rows(word_list.pk if word_list else 0)
    return {word: TIER_BY_LABEL.get(verdict) for word, verdict in verdicts}


def _index(word_list: WordList) -> Lexicon:
    evidence = Evidence.objects.all() if word_list.uses_evidence else Evidence.objects.none()
    rows = evidence.values_list("board", "words")
    return compose(
        word_list.read_words(),
        ((Board.from_slug(board), words.split()) for board, words in rows.iterator(100)),
        offensive_words() if word_list.hides_offensive else (),
        rulings_for(word_list),
    )
