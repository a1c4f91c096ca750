"""Where a search gets its words: a word list, or an official puzzle's own dictionary."""

import uuid
from dataclasses import dataclass

from puzzles.models import Puzzle
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.lexicons import lexicon_of, lexicon_of_dictionary
from solver.models import OFFICIAL, WordList


@dataclass(frozen=True)
class Source:
    puzzle: Puzzle | None  # None for a board that is not in the archive
    word_list: WordList | None  # None for the puzzle's own dictionary

    @property
    def name(self) -> str:
        return self.word_list.name if self.word_list else OFFICIAL

    @property
    def revision(self) -> uuid.UUID | None:
        return self.word_list.revision if self.word_list else None

    @property
    def is_default(self) -> bool:
        if self.word_list is None:
            return True
        return self.word_list.is_default and not has_dictionary(self.puzzle)

    def lexicon(self) -> Lexicon:
        if self.word_list:
            return lexicon_of(self.word_list)
        evidence = self.puzzle and self.puzzle.evidence
        return lexicon_of_dictionary(evidence.words.split() if evidence else ())


def has_dictionary(puzzle: Puzzle | None) -> bool:
    return puzzle is not None and puzzle.evidence_id is not None


def default_source(puzzle: Puzzle | None, default_list: WordList) -> Source:
    return Source(puzzle, None if has_dictionary(puzzle) else default_list)


def find_source(puzzle: Puzzle | None, name: str = "", *, hidden_too: bool = False) -> Source:
    """The source of that name, or without one the default."""
    if has_dictionary(puzzle) and name.lower() in ("", OFFICIAL):
        return Source(puzzle, None)
    if not name:
        return Source(puzzle, WordList.objects.default())
    if name.lower() == OFFICIAL:
        raise InputError("This board has no official dictionary here. Choose another word list.")
    word_lists = WordList.objects.all() if hidden_too else WordList.objects.visible()
    if word_list := word_lists.named(name).first():
        return Source(puzzle, word_list)
    names = ", ".join(word_list.name for word_list in word_lists)
    raise InputError(f"There is no word list “{name}”. The lists are: {names}.")


def source_names(puzzle: Puzzle | None) -> list[str]:
    """What a player can choose from, the default first."""
    names = WordList.objects.visible().values_list("name", flat=True)
    return [OFFICIAL, *names] if has_dictionary(puzzle) else list(names)
