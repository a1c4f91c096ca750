"""Where a search gets its words: a word list, or an official puzzle's own dictionary."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.functional import cached_property
from django.utils.text import capfirst

from puzzles.models import Puzzle
from solver import indexes
from solver.engine.board import Board
from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, in_capitals, listed
from solver.engine.lexicon import Lexicon, Rulings
from solver.engine.spelling import parse_board
from solver.engine.words import Tier, Word
from solver.lexicons import lexicon_of, lexicon_of_dictionary, rulings_for
from solver.models import OFFICIAL, Evidence, WordList, WordListQuerySet, list_called

OUR_PAR = 5  # the commonest par of the game's own boards


class NoSuchListError(InputError):
    """The list that was named is not on offer. It may have been hidden or deleted."""

    @property
    def others(self) -> list[WordList]:
        """The list of each language, as the board's own is not known."""
        return sorted(WordList.objects.by_language().values(), key=lambda each: not each.is_default)


class MissingLettersError(InputError):
    """The chosen list's alphabet lacks letters of the board. `others` are lists that have them."""

    def __init__(self, board: Board, source: "Source", others: list[WordList]) -> None:
        super().__init__(board, source, others)
        self.board, self.others, language = board, others, source.language
        letters = listed(in_capitals(language.lacking(board.letters)))
        self.cause = (
            f"The word list “{source.name}” lacks {letters}: "
            f"it is in {language}, where a letter is from {language.alphabet_name}."
        )

    def __str__(self) -> str:
        names = ", ".join(word_list.name for word_list in self.others)
        return f"{self.cause} The lists with these letters are: {names}." if names else self.cause


@dataclass(eq=False)
class Source:
    """The words for one board. Each part is read once, so a request has one revision throughout."""

    puzzle: Puzzle | None  # None for a board that is not in the archive
    word_list: WordList | None  # None for the puzzle's own dictionary
    is_made_here: bool = False
    has_odd_shape: bool = False  # which the game never has

    @property
    def name(self) -> str:
        return self.word_list.name if self.word_list else OFFICIAL

    @property
    def in_words(self) -> str:
        """What a sentence calls it."""
        return "our word list" if self.word_list else "the game\u2019s dictionary"

    @property
    def is_official(self) -> bool:
        return self.word_list is None

    @property
    def language(self) -> Language:
        return self.word_list.language if self.word_list else ENGLISH

    @property
    def is_outside_the_game(self) -> bool:
        """Whether the board is one that the game cannot have, and so will never judge."""
        return self.is_made_here or self.has_odd_shape

    @property
    def may_be_rejected(self) -> bool:
        """Whether a player may find that the game rejects one of its words."""
        return not (self.is_official or self.is_outside_the_game)

    @property
    def stands_in_for_the_game(self) -> bool:
        """Whether the game has a dictionary for the board, and this English list replaces it."""
        return self.may_be_rejected and self.language.is_english

    def hedged(self, statement: str) -> str:
        """Return a statement about the answers, with a warning if the game may disagree."""
        return capfirst(f"by our list, {statement}" if self.may_be_rejected else statement)

    @property
    def par(self) -> int | None:
        """The game's par, or ours for a board that the site has made."""
        if self.is_made_here:
            return OUR_PAR
        return self.puzzle.par if self.puzzle else None

    def caveat(self, word: Word) -> str:
        """Return what a page says of a word's tier, or else of its familiarity."""
        if self.may_be_rejected and word.tier is not Tier.COMMON:
            return "may be rejected"
        return "little known" if word.familiarity is Tier.RARE else ""

    def caveats(self, words: Iterable[Word]) -> list[str]:
        return sorted(set(map(self.caveat, words)) - {""})

    def why_rejected(self, word: str) -> str:
        """Return why the game is known to reject a word that keeps the rules, or else nothing."""
        if self.is_official and word not in self.dictionary.split():
            return f"{in_capitals(word)} is not in the game\u2019s dictionary for this puzzle."
        return ""

    @property
    def editor_words(self) -> tuple[str, ...]:
        """The editor's answer, if there is one. The game took its words, whatever a list says."""
        return self.puzzle.editor_words if self.puzzle and self.language.is_english else ()

    @cached_property
    def rulings(self) -> Rulings:
        return rulings_for(self.word_list)

    @cached_property
    def source_stamp(self) -> int:
        """A number that changes whenever this source's answers to any board may have changed."""
        return self._hash(self.rulings)

    def board_stamp(self, board: Board) -> int:
        """Return a number that changes whenever the answers to this board may have changed."""
        return self._hash(board.playable(self.rulings))

    def for_puzzle(self, puzzle: Puzzle) -> "Source":
        """Return the same list and rulings for another puzzle, without reading them again."""
        source = Source(puzzle, self.word_list)
        source.rulings, source.source_stamp = self.rulings, self.source_stamp
        return source

    def _hash(self, ruled: Iterable[str]) -> int:
        """Hash the format number, the list's revision, and the rulings on these words."""
        index = self.word_list and self.word_list.index_name
        facts = (indexes.FORMAT, index, [(word, self.rulings[word]) for word in sorted(ruled)])
        digest = hashlib.blake2b(json.dumps(facts).encode(), digest_size=8)
        return int.from_bytes(digest.digest(), signed=True)

    @cached_property
    def dictionary(self) -> str:
        """The puzzle's own words, with spaces between them. It is empty for a word list."""
        if self.word_list or not self.puzzle:
            return ""
        return "".join(Evidence.objects.filter(puzzle=self.puzzle).values_list("words", flat=True))

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.word_list:
            return lexicon_of(self.word_list).ruled(self.rulings, self.editor_words)
        if not self.puzzle:
            return Lexicon(())
        return lexicon_of_dictionary(self.puzzle.board, self.dictionary.split(), self.rulings)


def fold_to_suit(board: Board, source: Source, word_lists: WordListQuerySet) -> Board:
    """Return the board, with its letters folded as the source's words are.

    A letter that the list's language never writes is not folded if another list has that letter,
    or if its base letter is on the board too.
    """
    language, letters = source.language, board.letters
    if language.spells(letters):
        return board
    folded = language.fold(letters)
    is_meant_as_it_is = len(set(folded)) < len(folded) or _lists_that_suit(board, word_lists)
    if not language.spells(folded) or (is_meant_as_it_is and not language.writes(letters)):
        others = [each for each in word_lists.visible() if each.language.writes(letters)]
        raise MissingLettersError(board, source, others)
    return parse_board(language.fold(str(board)))


def find_source(
    puzzle: Puzzle | None, word_lists: WordListQuerySet, name: str = "", hidden_too: bool = False
) -> Source:
    """Return the source of that name. Without a name, return the puzzle's usual source."""
    if puzzle and puzzle.evidence_id and name.lower() in ("", OFFICIAL):
        return Source(puzzle, None)
    if not name:
        own = word_lists.by_language().get(puzzle.language_code) if puzzle else None
        return Source(puzzle, own or word_lists.default())
    if name.lower() == OFFICIAL:
        raise NoSuchListError(
            "This board has no official dictionary here. Choose another word list."
        )
    on_offer = list(word_lists) if hidden_too else word_lists.visible()
    if named := list_called(name, on_offer):
        return Source(puzzle, named)
    names = ", ".join(word_list.name for word_list in on_offer)
    raise NoSuchListError(f"There is no word list “{name}”. The lists are: {names}.")


def default_source() -> Source:
    return Source(None, WordList.objects.default())


def source_names(board: Board, puzzle: Puzzle | None, word_lists: WordListQuerySet) -> list[str]:
    """Return the names that a player can choose from on this board, the usual one first."""
    usual = find_source(puzzle, word_lists).name
    names = [each.name for each in _lists_that_suit(board, word_lists)]
    return [usual, *names] if usual == OFFICIAL else sorted(names, key=lambda name: name != usual)


def _lists_that_suit(board: Board, word_lists: WordListQuerySet) -> list[WordList]:
    """Return the lists on offer whose alphabets have the board's letters, the default first."""
    return [each for each in word_lists.visible() if each.language.spells(board.letters)]
