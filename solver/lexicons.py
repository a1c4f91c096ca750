"""From lists, rulings and evidence to lexicons: which words are offered, and as what."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q

from solver import indexes
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language
from solver.engine.lexicon import Lexicon
from solver.engine.words import TIER_BY_LABEL, Tier, Word
from solver.meanings.definitions import Meaning, define
from solver.models import Evidence, Ruling, WordList, lacks_tiers, unpack_words
from solver.offensive import is_offensive, offensive_words
from solver.wording import counted
from solver.wordlists import (
    BUILT_IN_INDEXES,
    built_in_costs,
    built_in_lexicon,
    built_in_words,
    cost_lookup,
)

Rulings = Mapping[str, Tier | None]  # None blocks the word

# The game's dictionaries have nearly all of their board's common words: 97% at least, of 722.
LEAST_SHARE_OF_COMMON = 0.9


def lexicon_of(word_list: WordList) -> Lexicon:
    """Return the list's lexicon, at a later revision if it has changed since it was fetched."""

    def stored() -> WordList:
        if found := WordList.objects.filter(pk=word_list.pk).first():
            return found
        raise InputError(f"The word list “{word_list}” has just been deleted.")

    return indexes.open_or_build(
        str(word_list.pk),
        word_list.revision.hex,
        latest=lambda: stored().revision.hex,
        build=lambda: index_list(stored()),
    )


def remove_unused_indexes() -> None:
    ids = WordList.objects.values_list("pk", flat=True)
    indexes.remove_all_but({*map(str, ids), *BUILT_IN_INDEXES})


def build_lexicon(
    words: Iterable[tuple[str, Tier]],
    evidence: Iterable[tuple[Board, Collection[str]]],
    rulings: Rulings,
    *,
    hides_offensive: bool,
    uses_costs: bool,
) -> Lexicon:
    """Index an English list. Evidence outranks its words, and rulings outrank both."""
    boards: list[Board] = []
    accepted: set[str] = set()
    for board, dictionary in evidence:
        if is_whole_dictionary(board, dictionary):
            boards.append(board)
            accepted.update(dictionary)
    offensive = offensive_words()
    special = accepted | offensive | rulings.keys()
    familiarities = dict.fromkeys(accepted, Tier.RARE)

    def offered_words() -> Iterator[Word | tuple[str, Tier]]:
        for entry in words:  # the list itself only streams past, as it may be very long
            if entry[0] in special:
                familiarities[entry[0]] = entry[1]
            else:
                yield entry
        for text, familiarity in familiarities.items():
            if text not in rulings and not (hides_offensive and text in offensive):
                tier = Tier.COMMON if text in accepted else familiarity
                yield Word(text, tier, text in accepted, familiarity, text in offensive)
        for text, ruled in rulings.items():
            if ruled is not None:
                yield Word(text, ruled, text in accepted, ruled)

    # Staff have said how familiar a ruled word is, so it costs only its letters.
    costs = built_in_costs() | {text: len(text) for text in rulings} if uses_costs else None
    lexicon = Lexicon(offered_words(), cost_lookup(costs) if costs else None)
    lexicon.withhold_rejected(boards, keep=rulings)
    return lexicon


def is_whole_dictionary(board: Board, dictionary: Iterable[str]) -> bool:
    """Return False for a dictionary that has been cut off, and so is no evidence."""
    tiers = built_in_lexicon().playable_words(board).tiers()
    common = {text for text, tier in tiers.items() if tier is Tier.COMMON}
    return len(common.intersection(dictionary)) >= LEAST_SHARE_OF_COMMON * len(common)


def lexicon_of_dictionary(board: Board, dictionary: Iterable[str], rulings: Rulings) -> Lexicon:
    """Index an official puzzle's words, each sure and as familiar as the built-in file says."""
    playable = built_in_lexicon().playable_words(board)
    tiers = playable.tiers()
    words = (
        Word(text, Tier.COMMON, True, tiers.get(text, Tier.RARE), is_flagged(text, rulings))
        for text in dictionary
    )
    return Lexicon(words, cost_lookup(dict(zip(tiers, playable.costs, strict=True))))


def accepted_word(text: str) -> Word:
    """Return a word that the game has accepted, as familiar as the built-in file says."""
    listed = built_in_lexicon().word(text)
    return Word(text, Tier.COMMON, True, listed.familiarity if listed else Tier.RARE)


def is_flagged(text: str, rulings: Rulings) -> bool:
    return rulings[text] is None if text in rulings else text in offensive_words()


def rulings_for(word_list: WordList | None) -> Rulings:
    """Return the rulings for every list of its language, overridden by those for this one."""
    language = word_list.language if word_list else ENGLISH
    scope = Q(language_code=language.code) & (Q(word_list=None) | Q(word_list=word_list))
    rows = Ruling.objects.filter(scope).order_by().values_list("word", "verdict", "word_list")
    own_last = sorted(rows, key=lambda row: row[2] is not None)
    return {
        word: TIER_BY_LABEL.get(verdict) for word, verdict, _ in own_last if language.spells(word)
    }


def index_list(word_list: WordList) -> Lexicon:
    """Read a list, its evidence and its rulings from the database, and index them."""
    text, rulings, language = word_list.packed_words(), rulings_for(word_list), word_list.language
    if not language.is_english:
        return Lexicon(_foreign_words(unpack_words(text), rulings, language), language=language)
    known = built_in_words() if lacks_tiers(text) else {}
    words = (
        (w, known.get(w, Tier.RARE) if tier is None else tier) for w, tier in unpack_words(text)
    )
    rows = Evidence.objects.all() if word_list.uses_evidence else Evidence.objects.none()
    evidence = ((Board.from_slug(row.board), row.words.split()) for row in rows.iterator(100))
    return build_lexicon(
        words,
        evidence,
        rulings,
        hides_offensive=word_list.hides_offensive,
        uses_costs=word_list.uses_costs or bool(known),
    )


def _foreign_words(
    words: Iterable[tuple[str, Tier | None]], rulings: Rulings, language: Language
) -> Iterator[Word | tuple[str, Tier]]:
    """Yield the words of a list that is not English. One with no tier is common."""
    for text, given in words:
        if text not in rulings:
            tier = given or Tier.COMMON
            yield Word(text, tier, False, tier, is_offensive(text, language))
    yield from ((text, tier) for text, tier in rulings.items() if tier is not None)


@dataclass(frozen=True)
class WordEvidence:
    accepted_on: int  # official boards
    playable_on: int

    def __str__(self) -> str:
        if count := self.accepted_on:
            return f"Accepted, in {counted(count, 'official puzzle')}."
        if count := self.playable_on:
            puzzles = counted(count, "official puzzle")
            return f"Rejected: it is playable in {puzzles}, and in no dictionary."
        return "Nothing: it is playable in no imported puzzle."


@dataclass(frozen=True)
class ListStatus:
    word_list: WordList
    word: str  # folded as that list is
    uploaded: str  # a tier's label, or empty if the word is not there
    offered: str


@dataclass(frozen=True)
class Lookup:
    word: str
    language: Language
    statuses: list[ListStatus]
    rulings: list[Ruling]
    evidence: WordEvidence | None
    meanings: Sequence[Meaning]
    is_offensive: bool


def look_up(typed: str) -> Lookup:
    """Look up a word in lower case. The game and WordNet are asked only if it may be English."""
    language = WordList.objects.language_of(typed)
    word = language.fold(typed)
    folded = {word_list: word_list.language.fold(typed) for word_list in WordList.objects.all()}
    statuses = [
        _status_in(text, each) for each, text in folded.items() if each.language.spells(text)
    ]
    rulings = Ruling.objects.filter(word__in=[word, *(status.word for status in statuses)])
    return Lookup(
        word,
        language,
        statuses,
        list(rulings.select_related("word_list")),
        evidence_for([word])[word] if language.is_english else None,
        define([word], language)[0].meanings,
        is_offensive(word, language),
    )


def evidence_for(words: Collection[str]) -> dict[str, WordEvidence]:
    """Return what the game has said of each word, from one pass over the evidence."""
    accepted: Counter[str] = Counter()
    playable: Counter[str] = Counter()
    for slug, dictionary in Evidence.objects.values_list("board", "words").iterator(100):
        board = Board.from_slug(slug)
        if (here := set(filter(board.can_play, words))) and is_whole_dictionary(
            board, dictionary.split()
        ):
            playable.update(here)
            accepted.update(here.intersection(dictionary.split()))
    return {word: WordEvidence(accepted[word], playable[word]) for word in words}


def _status_in(word: str, word_list: WordList) -> ListStatus:
    tiers = (tier for text, tier in word_list.read_words() if text == word)
    uploaded = next(("with no tier" if tier is None else tier.label for tier in tiers), "")
    offered = lexicon_of(word_list).word(word)
    return ListStatus(
        word_list,
        word,
        uploaded=uploaded,
        offered=offered.tier.label if offered else "",
    )
