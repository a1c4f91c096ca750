"""From a stored list, its rulings and the evidence to a lexicon, once a revision and process."""

import threading
import uuid
from collections.abc import Iterable, Mapping
from itertools import chain

from django.db.models import F, Q

from solver.engine.board import Board
from solver.engine.lexicon import Lexicon
from solver.engine.words import Tier
from solver.models import Evidence, Ruling, WordList
from solver.offensive import offensive_words

MAX_LEXICONS = 3

# By list id, the least recently used first.
_lexicons: dict[int, tuple[uuid.UUID, Lexicon]] = {}
_default_id: int | None = None
_shelving = threading.Lock()
_indexing = threading.Lock()


def lexicon_of(word_list: WordList) -> Lexicon:
    lexicon = _recall(word_list)
    if lexicon is None:
        with _indexing:  # threads that want the same list index it once
            lexicon = _recall(word_list)
            if lexicon is None:
                lexicon = _index(word_list)
                _remember(word_list, lexicon)
    return lexicon


def compose(
    words: Iterable[tuple[str, Tier]],
    evidence: Iterable[tuple[Board, Iterable[str]]],
    banned: Iterable[str],
    rulings: Mapping[str, Tier | None],
) -> Lexicon:
    """Each argument outranks the one before it."""
    boards: list[Board] = []
    accepted: set[str] = set()
    for board, dictionary in evidence:
        boards.append(board)
        accepted.update(dictionary)
    # None takes a word out. The list itself only streams past, as it may be very long.
    changes = {**dict.fromkeys(accepted, Tier.COMMON), **dict.fromkeys(banned), **rulings}
    unchanged = ((word, tier) for word, tier in words if word not in changes)
    changed = ((word, tier) for word, tier in changes.items() if tier is not None)
    lexicon = Lexicon(chain(unchanged, changed), confirmed=accepted)
    lexicon.withhold_playable(boards, but=rulings)
    return lexicon


def lexicon_of_dictionary(dictionary: Iterable[str]) -> Lexicon:
    words = dict.fromkeys(dictionary, Tier.COMMON)
    return Lexicon(words.items(), confirmed=words)


def _index(word_list: WordList) -> Lexicon:
    evidence = Evidence.objects.all() if word_list.uses_evidence else Evidence.objects.none()
    rulings = Ruling.objects.filter(Q(word_list=None) | Q(word_list=word_list))
    general_first = rulings.order_by(F("word_list_id").asc(nulls_first=True))
    return compose(
        word_list.read_words(),
        ((Board.from_slug(row.board), row.words.split()) for row in evidence.iterator(100)),
        offensive_words() if word_list.hides_offensive else (),
        {ruling.word: ruling.tier for ruling in general_first},
    )


def _recall(word_list: WordList) -> Lexicon | None:
    with _shelving:
        revision, lexicon = _lexicons.pop(word_list.pk, (None, None))
        if lexicon is None or revision != word_list.revision:
            return None
        _lexicons[word_list.pk] = (revision, lexicon)
        return lexicon


def _remember(word_list: WordList, lexicon: Lexicon) -> None:
    global _default_id
    with _shelving:
        _lexicons[word_list.pk] = (word_list.revision, lexicon)
        if word_list.is_default:
            _default_id = word_list.pk
        if len(_lexicons) > MAX_LEXICONS:
            del _lexicons[next(pk for pk in _lexicons if pk != _default_id)]
