"""What is asked of the search, and what comes back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from solver.engine.board import is_perfect
from solver.engine.words import Grade, Tier, Word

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
    containing: str = ""
    one_more: bool = False
    with_words: bool = False  # also find every word that is in any of the answers


class Answer(NamedTuple):
    found: tuple[Word, ...]
    played: tuple[str, ...] = ()

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.played, *(word.text for word in self.found))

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
    def grade(self) -> Grade:
        return max((word.grade for word in self.found), default=Grade.COMMON)

    @property
    def is_sure(self) -> bool:
        return self.grade <= Grade.SURE_RARE

    @property
    def is_flagged(self) -> bool:
        return any(word.flagged for word in self.found)

    @property
    def is_perfect(self) -> bool:
        return is_perfect(self.words)


@dataclass(frozen=True)
class Result:
    """One page of answers."""

    word_count: int | None = None  # None if the board has no answer
    total: int | None = 0  # None for one word more, where answers are not counted
    answers: tuple[Answer, ...] = ()
    has_more: bool = False
    safe: Answer | None = None
    reason: str = ""  # why there is no answer
    unlisted: tuple[str, ...] = ()  # played words that the list lacks
    # Whatever the order and the page:
    words_used: tuple[str, ...] = ()  # only if they were asked for
    familiar: Answer | None = None  # the top of the order `familiar`
    shortest: Answer | None = None
    sure: Answer | None = None  # the shortest whose words are all sure, and none flagged
    clean: Answer | None = None  # only if all are flagged: the best longer one that is not

    @property
    def best(self) -> Answer | None:
        """The answer to put forward. It has a flagged word only if every answer has."""
        return self.clean or self.familiar

    @property
    def top(self) -> Answer | None:
        """The first answer of this page."""
        return self.answers[0] if self.answers else None
