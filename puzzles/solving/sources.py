"""Where a search gets its words: a word list, or an official puzzle's own dictionary."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from puzzles.models import Puzzle
from solver.engine.errors import InputError
from solver.engine.lexicon import Lexicon
from solver.lexicons import Rulings, is_shunned, lexicon_of, lexicon_of_dictionary, rulings_for
from solver.models import OFFICIAL, Evidence, WordList
from solver.version import VERSION, fingerprint

CODE = VERSION + fingerprint(Path(__file__).parent, "*.py")


class Edition:
    """What the archive is solved with. Each part is read once, when it is first wanted."""

    @cached_property
    def default_list(self) -> WordList:
        return WordList.objects.default()

    @cached_property
    def rulings(self) -> Rulings:
        return rulings_for(None)

    @cached_property
    def official_stamp(self) -> int:
        """It changes only with a ruling that changes whether a word is shunned."""
        changed = (w for w in self.rulings if is_shunned(w, self.rulings) != is_shunned(w, {}))
        return _stamp(" ".join(sorted(changed)))

    def source_for(self, puzzle: Puzzle | None) -> "Source":
        return Source(puzzle, None if has_dictionary(puzzle) else self.default_list, self)

    def stamps(self) -> list[int]:
        """The two that a current puzzle may have, the lower first."""
        return sorted((self.official_stamp, self.source_for(None).stamp))


@dataclass(frozen=True)
class Source:
    """It reads its words once, so that a request has one revision from start to end."""

    puzzle: Puzzle | None  # None for a board that is not in the archive
    word_list: WordList | None  # None for the puzzle's own dictionary
    edition: Edition = field(default_factory=Edition, compare=False)

    @property
    def name(self) -> str:
        return self.word_list.name if self.word_list else OFFICIAL

    @cached_property
    def stamp(self) -> int:
        """Marks what is derived from these words, by this code."""
        if self.word_list:
            return _stamp(f"{self.word_list.pk} {self.word_list.revision}")
        return self.edition.official_stamp

    @cached_property
    def dictionary(self) -> str:
        """The puzzle's own words, with spaces between; empty for a word list."""
        if self.word_list or not self.puzzle:
            return ""
        return "".join(Evidence.objects.filter(puzzle=self.puzzle).values_list("words", flat=True))

    def lexicon(self) -> Lexicon:
        return self._lexicon

    @cached_property
    def _lexicon(self) -> Lexicon:
        if self.word_list:
            return lexicon_of(self.word_list)
        if not self.puzzle:
            return Lexicon(())
        words = self.dictionary.split()
        return lexicon_of_dictionary(self.puzzle.board, words, self.edition.rulings)


def has_dictionary(puzzle: Puzzle | None) -> bool:
    return puzzle is not None and puzzle.evidence_id is not None


def find_source(puzzle: Puzzle | None, name: str = "", *, hidden_too: bool = False) -> Source:
    """The source of that name, or without one the default."""
    if has_dictionary(puzzle) and name.lower() in ("", OFFICIAL):
        return Source(puzzle, None)
    if not name:
        return Edition().source_for(puzzle)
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


def _stamp(revision: str) -> int:
    digest = hashlib.blake2b(f"{CODE} {revision}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
