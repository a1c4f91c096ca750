"""From lists, rulings and evidence to lexicons: which words are offered, and as what."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import chain

from django.db import transaction
from django.db.models import F, Q

from solver import indexes, wordlists
from solver.built_in import as_known, built_in_costs, built_in_words, cost_lookup
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, counted
from solver.engine.lexicon import Lexicon, Rulings
from solver.engine.words import FAMILIARITY_OF, GRADE_OF, TIER_BY_LABEL, Grade, Tier, Word
from solver.models import (
    Contents,
    EditorsAnswer,
    Evidence,
    Ruling,
    WordList,
    lacks_tiers,
    unpack_words,
)
from solver.offensive import is_offensive, offensive_words

# The game's dictionaries have nearly all of their board's common words: 97% at least, of 722.
LEAST_SHARE_OF_COMMON = 0.9


def lexicon_of(word_list: WordList) -> Lexicon:
    """Return the index that visitors get, without rulings. It may be later than the list given."""
    if (lexicon := indexes.open_index(word_list.index_name)) is None:
        if not (stored := WordList.objects.filter(pk=word_list.pk).first()):
            raise InputError(f"The word list “{word_list}” has just been deleted.")
        lexicon = indexes.open_or_build(stored.index_name, partial(_index_list, stored))
    if lexicon.language != word_list.language:
        raise InputError(f"The word list “{word_list}” is changing its language. Try again.")
    return lexicon


def publish_changes() -> None:
    """Index each list that has changed, and only then send its visitors to the new index."""
    for word_list in WordList.objects.exclude(published=F("revision")):
        lexicon = indexes.open_or_build(word_list.next_index_name, partial(_index_list, word_list))
        _publish(word_list, lexicon.language)
    in_use = [(each.index_name, each.next_index_name) for each in WordList.objects.all()]
    indexes.remove_all_but({*chain(*in_use), *wordlists.BUILT_IN_INDEXES})


@transaction.atomic
def _publish(word_list: WordList, language: Language) -> None:
    """Publish this revision, unless the list has been changed again meanwhile."""
    unchanged = WordList.objects.filter(pk=word_list.pk, revision=word_list.revision)
    if unchanged.update(published=word_list.revision, language_code=language.code):
        word_list.ruling_set.update(language_code=language.code)


def build_lexicon(
    words: Iterable[Word],
    evidence: Iterable[tuple[Board, Collection[str]]],
    editors_words: Iterable[str] = (),
    *,
    hides_offensive: bool,
    uses_costs: bool,
) -> Lexicon:
    """Index an English list. Evidence outranks its words."""
    boards: list[Board] = []
    accepted = set(editors_words)
    for board, dictionary in evidence:
        if is_whole_dictionary(board, dictionary):
            boards.append(board)
            accepted.update(dictionary)
    offensive = offensive_words()
    special = accepted | offensive
    set_aside = {text: Word(text, familiarity=Tier.RARE) for text in accepted}

    def offered_words() -> Iterator[Word]:
        for word in words:  # the list itself only streams past, as it may be very long
            if word.text in special:
                set_aside[word.text] = word
            else:
                yield word
        for text, word in set_aside.items():
            if not (hides_offensive and text in offensive):
                tier = Tier.COMMON if text in accepted else word.tier
                yield Word(text, tier, word.familiarity, text in offensive)

    cost_of = cost_lookup(built_in_costs()) if uses_costs else cost_lookup({}, unlisted=0)
    lexicon = Lexicon(offered_words(), cost_of)
    # The game has rejected what its boards allow and its dictionaries lack.
    lexicon.withhold_playable(boards, but=accepted)
    return lexicon


def is_whole_dictionary(board: Board, dictionary: Iterable[str]) -> bool:
    """Return False for a dictionary that has been cut off, and so is no evidence."""
    lexicon = wordlists.built_in_lexicon()
    numbers = lexicon.playable(board)
    common = set(lexicon.texts(numbers[GRADE_OF[lexicon.facts["traits"][numbers]] == Grade.COMMON]))
    return len(common.intersection(dictionary)) >= LEAST_SHARE_OF_COMMON * len(common)


def lexicon_of_dictionary(board: Board, dictionary: Iterable[str], rulings: Rulings) -> Lexicon:
    """Index an official puzzle's words, each as familiar as the built-in file says."""
    built_in = wordlists.built_in_lexicon()
    numbers = built_in.playable(board)
    texts = built_in.texts(numbers)
    known = dict(
        zip(texts, FAMILIARITY_OF[built_in.facts["traits"][numbers]].tolist(), strict=True)
    )
    costs = dict(zip(texts, built_in.costs[numbers].tolist(), strict=True))
    words = ((w, Tier.COMMON, known.get(w, Tier.RARE), is_flagged(w, rulings)) for w in dictionary)
    return Lexicon(map(Word._make, words), cost_lookup(costs))


def accepted_word(text: str) -> Word:
    """Return a word that the game has accepted, as familiar as the built-in file says."""
    listed = wordlists.built_in_lexicon().word(text)
    return Word(text, Tier.COMMON, listed.familiarity if listed else Tier.RARE)


def is_flagged(word: str, rulings: Rulings) -> bool:
    """Return whether a word counts in an official puzzle, but is never put forward."""
    return rulings[word] is None if word in rulings else word in offensive_words()


def rulings_for(word_list: WordList | None) -> Rulings:
    """Return a list's rulings. A ruling for the list overrides one for its whole language."""
    language = word_list.language if word_list else ENGLISH
    rulings = Ruling.objects.filter(
        Q(word_list=None) | Q(word_list=word_list), language_code=language.code
    )
    rows = rulings.order_by(F("word_list_id").asc(nulls_first=True)).values_list("word", "verdict")
    return {word: TIER_BY_LABEL.get(verdict) for word, verdict in rows}


def _index_list(word_list: WordList) -> Lexicon:
    """Read a list and its evidence from the database, and index them."""
    contents = Contents.objects.filter(word_list=word_list).first() or Contents()
    text, language = contents.text, contents.language
    if not language.is_english:
        given = ((word, tier or Tier.COMMON) for word, tier in unpack_words(text))
        return Lexicon((Word(w, t, t, is_offensive(w, language)) for w, t in given), None, language)
    prefers_familiar = word_list.uses_costs or lacks_tiers(text)
    known = built_in_words() if prefers_familiar else {}
    words = (as_known(entry, tier, known) for entry, tier in unpack_words(text))
    rows = Evidence.objects.all() if word_list.uses_evidence else Evidence.objects.none()
    evidence = ((Board.from_slug(row.board), row.words.split()) for row in rows.iterator(100))
    return build_lexicon(
        words,
        evidence,
        chain(*_editors_answers().values()) if word_list.uses_evidence else (),
        hides_offensive=word_list.hides_offensive,
        uses_costs=prefers_familiar,
    )


def _editors_answers() -> dict[str, list[str]]:
    """Return the words of each editor's answer, by the identity of its board."""
    return {board: words.split() for board, words in EditorsAnswer.objects.values_list()}


def evidence_for(words: Collection[str]) -> tuple[Counter[str], Counter[str]]:
    """Count the official puzzles that accept each word, and those on which it is playable."""
    accepted: Counter[str] = Counter()
    playable: Counter[str] = Counter()
    answers = _editors_answers()
    for row in Evidence.objects.filter(is_whole=None).iterator(100):  # from an old release
        is_whole = is_whole_dictionary(Board.from_slug(row.board), row.words.split())
        Evidence.objects.filter(pk=row.pk).update(is_whole=is_whole)
    letters_of = {word: set(word) for word in words}
    whole = Evidence.objects.filter(is_whole=True).values_list("board", "words")
    for slug, text in whole.iterator(100):
        letters = set(slug)
        if fitting := [word for word, its in letters_of.items() if its <= letters]:
            board, dictionary = Board.from_slug(slug), f" {text} "
            here = list(board.playable(fitting))
            playable.update(here)
            accepted.update(word for word in here if f" {word} " in dictionary)
            answers.pop(board.identity, None)  # its words have just been counted
    for answer in answers.values():
        accepted.update(set(answer).intersection(words))
    return accepted, playable


def describe_evidence(words: Collection[str]) -> dict[str, str]:
    """Say what the game has said of each word."""
    accepted, playable = evidence_for(words)
    said = dict.fromkeys(words, "Nothing: it is playable in no imported puzzle.")
    for word, count in playable.items():
        puzzles = counted(count, "official puzzle")
        said[word] = f"Rejected: it is playable in {puzzles}, and in no dictionary."
    return said | {w: f"Accepted, in {counted(n, 'official puzzle')}." for w, n in accepted.items()}
