"""What is asked of the search, and what comes back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver.engine.shapes import Shape, shapes_in
from solver.engine.words import Tier, Word

PAGE_SIZE = 20


class Order(StrEnum):
    FAMILIAR = "familiar"  # by the grade of the worst word, the words' costs, then as SHORTEST
    LIKELY = "likely"  # by the tier of the rarest word, then as SHORTEST
    SHORTEST = "shortest"  # by letters, then the alphabet


@dataclass(frozen=True)
class Query:
    """Which answers to list. The default asks for the first page of the best."""

    order: Order = Order.FAMILIAR
    offset: int = 0
    limit: int = PAGE_SIZE
    played: tuple[str, ...] = ()  # a chain that `check_chain` has passed
    exclude: tuple[str, ...] = ()
    containing: str = ""  # a word, or a pattern as `tidy_pattern` writes it
    one_more: bool = False
    only_safe: bool = False  # of the answers of the fewest words, keep those with safe words
    only_familiar: bool = False  # know no words but the safe and familiar, and the one contained
    with_familiar: bool = False  # also answer the same query with `only_familiar`
    with_words: bool = False  # also find every word that is in any of the answers
    with_retreats: bool = False  # also find how few words it takes with some played ones taken back

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """The pattern's shapes. One may fit any word, and more are those of the whole answer."""
        return shapes_in(self.containing)


class Answer(NamedTuple):
    found: tuple[Word, ...]
    played: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return self.played + tuple([word.text for word in self.found])

    @property
    def every_word(self) -> tuple[Word, ...]:
        """The played and the found words. A played word is trusted, and so counts as common."""
        return (*map(Word, self.played), *self.found)

    @property
    def letters(self) -> int:
        return sum(map(len, self.words))

    @property
    def size(self) -> tuple[int, int]:
        """The numbers of words and of letters, by which a shorter answer sorts first."""
        return len(self.words), self.letters

    @property
    def tier(self) -> Tier:
        return max((word.tier for word in self.found), default=Tier.COMMON)

    @property
    def familiarity(self) -> Tier:
        return max((word.familiarity for word in self.found), default=Tier.COMMON)

    @property
    def is_safe(self) -> bool:
        return self.tier is Tier.COMMON and not self.is_flagged

    @property
    def is_familiar(self) -> bool:
        """Whether every found word is both safe and well known."""
        return self.is_safe and self.familiarity is Tier.COMMON

    @property
    def is_flagged(self) -> bool:
        return any(word.flagged for word in self.found)

    @property
    def is_perfect(self) -> bool:
        """Whether it touches no letter twice but at the links."""
        touched = self.words[0] + "".join(word[1:] for word in self.words[1:])
        return len(touched) == len(set(touched))


@dataclass(frozen=True)
class Result:
    """One page of answers."""

    word_count: int | None = None  # None if the board has no answer
    total: int | None = 0  # None for one word more, where answers are not counted
    answers: tuple[Answer, ...] = ()
    has_more: bool = False
    safe_total: int = 0  # of those answers, how many have only safe words
    safe: Answer | None = None  # only if the top may be rejected; it may take more words
    reason: str = ""  # why there is no answer
    unlisted: tuple[str, ...] = ()  # played words that the list lacks
    retreats: tuple[int | None, ...] = ()  # the `word_count` with 0, 1, 2… of the played words kept
    of_familiar_words: "Result | None" = None  # only if it was asked for
    # Whatever the order and the page:
    words_used: tuple[str, ...] = ()  # only if they were asked for
    familiar: Answer | None = None  # the top of the order `familiar`
    shortest: Answer | None = None
    shortest_familiar: Answer | None = None  # of those whose words are all safe and familiar
    clean: Answer | None = None  # only if all are flagged: the best longer one that is not

    @property
    def best(self) -> Answer | None:
        """The answer to put forward. It has a flagged word only if every answer has."""
        return self.clean or self.familiar
