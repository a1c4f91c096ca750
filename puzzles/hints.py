"""What may be shown for a game: the answer that its hints lead to, and that answer's tiles.

Each hint has a short name, by which a request asks for it and the game keeps it. A hint that has
not been asked for never leaves this module. A word is given only to a request that names it.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise, starmap, takewhile
from typing import NamedTuple

from puzzles.answers import editors_answer, typo_warning
from puzzles.sources import Source
from puzzles.taken_hints import ADVICE, CHECKS, GRID, NEXT_WORD, TakenHints, answer_id, token_of
from solver.engine.answers import Answer, Query, Result
from solver.engine.board import Board
from solver.engine.languages import Language, in_capitals
from solver.engine.words import Tier, Word
from solver.meanings.clues import Clue, clues_for

FIRST_HINT = "next"  # gives nothing if a hint has been taken, so any page may link to it
USUAL, OTHER = "usual", "other"  # these turn the hints to one of two answers
OF_THE_TILES = re.compile(rf"lengths|starts|(clue|tile)\d{{1,4}}|{NEXT_WORD}|whole")
MOST_TO_LOOK_THROUGH = 200
ALL_FOUND = "you have found every answer of the fewest words from here."
AFRESH = "The hints now lead to another answer, so they start afresh. The earlier ones are kept."


@dataclass(frozen=True)
class Game:
    """One player's game on a board, as the browser stores it or the address carries it."""

    board: Board
    source: Source
    played: tuple[str, ...]
    rejected: tuple[str, ...]
    taken: TakenHints
    solved: frozenset[str]  # the ids of the answers that the player has found
    search: Callable[[Query], Result]

    def solve(self, query: Query) -> Result:
        """Search the board without the words that the real game has rejected."""
        return self.search(replace(query, exclude=self.rejected))

    @property
    def query(self) -> Query:
        """The search for ways to finish from here, and from each earlier word."""
        return Query(played=self.played, exclude=self.rejected, with_retreats=bool(self.played))


class Offer(NamedTuple):
    """The hint that the button gives next."""

    name: str
    topic: str = ""  # what the button calls it
    needs_consent: bool = False


class Row(NamedTuple):
    """The tiles of one word."""

    number: int  # its place in the answer
    word: Word
    tiles: dict[int, str]  # by number in the whole answer. A hidden tile has no letter.
    clue: Clue | None


@dataclass(frozen=True)
class Tiles:
    """The words of an answer that are still to be played, as the named hints show them."""

    answer: Answer
    names: list[str]
    language: Language

    @property
    def rows(self) -> list[Row]:
        letters = in_capitals("".join(self.answer.words))
        return [
            Row(
                number,
                word,
                {tile: letters[tile] if tile in self.shown else "" for tile in span},
                self._clues[number] if f"clue{number}" in self.names else None,
            )
            for (number, span), word in zip(self._spans.items(), self.answer.found, strict=True)
        ]

    @cached_property
    def shown(self) -> set[int]:
        """The tiles whose letters the hints or the rules have given."""
        spans = list(self._spans.values())
        starts = [span[0] for span in spans]
        tiles_of = {"starts": starts, NEXT_WORD: spans[0], "whole": range(spans[-1].stop)}
        shown = {int(name[4:]) for name in self.names if name.startswith("tile")}
        shown.update(*(tiles_of.get(name, ()) for name in self.names))
        shown.update(starts[:1] if self.answer.played else ())
        links = [{start - 1, start} for start in starts[1:]]  # each is one letter, on two tiles
        return shown.union(*(link for link in links if link & shown))

    @property
    def given_words(self) -> tuple[str, ...]:
        """The played words, and those after them that the tiles show whole."""
        whole = takewhile(self.shown.issuperset, self._spans.values())
        return self.answer.words[: len(self.answer.played) + len(list(whole))]

    @property
    def offer(self) -> Offer | None:
        """The smallest hint that tells something new."""
        spans, played = self._spans, len(self.answer.played)
        hidden = {n: left for n, span in spans.items() if (left := sorted({*span} - self.shown))}
        if any(left[0] == spans[n][0] for n, left in hidden.items()):
            return Offer("starts", "how the words start")
        for number in hidden:
            if self._clues[number] and f"clue{number}" not in self.names:
                return Offer(f"clue{number}", "a clue")
        share = {n: len(left) / len(spans[n]) for n, left in hidden.items()}
        if max(share.values(), default=0) > 0.5:
            return Offer(f"tile{hidden[max(share, key=share.__getitem__)][0]}", "one more letter")
        if len(hidden) > 1 and played in hidden:
            topic = "the next word" if played else "the first word"
            return Offer(NEXT_WORD, topic, needs_consent=True)
        return Offer("whole", "the whole answer", needs_consent=True) if hidden else None

    @cached_property
    def _spans(self) -> dict[int, range]:
        """The tiles of each word that is still to be played, by its place in the answer."""
        spans = starmap(range, pairwise([0, *accumulate(map(len, self.answer.words))]))
        return dict(list(enumerate(spans))[len(self.answer.played) :])

    @cached_property
    def _clues(self) -> list[Clue | None]:
        return clues_for(self.answer.words, self.language)


@dataclass(frozen=True)
class Hints:
    """The hints of an unfinished game. Nothing is searched for until one has been asked for."""

    game: Game

    def after(self, name: str) -> "Hints":
        """Return the hints with one more taken. A name that offers nothing changes nothing."""
        if name == FIRST_HINT and not (self.tiles or self.has_advice):
            name = self._first.name if self._first else ADVICE
        if name == ADVICE or (OF_THE_TILES.fullmatch(name) and not self.target):
            return self._noting(name, self.game.played)
        if name == GRID:
            return self._noting(name, ())
        if name in (USUAL, OTHER) and self.choices:
            return self._noting("lengths", self.choices[-1 if name == OTHER else 0].words)
        if OF_THE_TILES.fullmatch(name) and self.target:
            return self._noting(name, self.target.words)
        return self

    @property
    def are_begun(self) -> bool:
        return bool(self.game.taken.entries.keys() - {CHECKS})

    @cached_property
    def result(self) -> Result:
        return self.game.solve(self.game.query)

    @cached_property
    def choices(self) -> list[Answer]:
        """The editor's answer or else the best, and then any safer or easier one."""
        game, result = self.game, self.result
        answers = self._unfound([result.best, *result.answers])
        if not answers and result.has_more:
            further = game.solve(replace(game.query, limit=MOST_TO_LOOK_THROUGH))
            answers = self._unfound(further.answers)
        if editors := self._unfound([editors_answer(game.source, game.query)]):
            is_hard = editors[0].familiarity is not Tier.COMMON
            easy = [a for a in answers[:1] if a.is_safe and a.familiarity is Tier.COMMON]
            return editors + easy if is_hard else editors
        is_doubted = game.source.may_be_rejected and answers and not answers[0].is_safe
        return answers[:1] + self._unfound([result.safe] if is_doubted else [])

    @cached_property
    def target(self) -> Answer | None:
        """The answer that the hints lead to. It is the last one hinted at, while that fits."""
        on_offer = self._unfound(self.result.answers) + self.choices
        by_id = {answer_id(answer.words): answer for answer in on_offer}
        hinted = [by_id[each] for each in self.game.taken.answers() if each in by_id]
        return hinted[-1] if hinted else next(iter(self.choices), None)

    @cached_property
    def tiles(self) -> Tiles | None:
        """The target's tiles, once a hint has shown them."""
        if not (self.are_begun and self.target):
            return None
        names = list(filter(OF_THE_TILES.fullmatch, self._names_for(self.target.words)))
        return Tiles(self.target, names, self.game.source.language) if names else None

    @property
    def has_advice(self) -> bool:
        """Whether the player has asked, at these words, whether to keep going."""
        if not self.are_begun:
            return False
        chains = [self.game.played, *([self.target.words] if self.target else [])]
        return any(ADVICE in self._names_for(words) for words in chains)

    @property
    def offer(self) -> Offer | None:
        if not self.are_begun:
            return Offer(FIRST_HINT)
        return self.tiles.offer if self.tiles else self._first

    @property
    def other(self) -> str:
        """The name that would turn the hints to the other choice, if there is one."""
        if len(self.choices) < 2:
            return ""
        return USUAL if self.target == self.choices[1] else OTHER

    @property
    def note(self) -> str:
        """Why there is nothing to lead to, or why the tiles are not those that were last seen."""
        game, best = self.game, self.result.best
        if not (best and self.target):
            if best and best.is_flagged:
                return "Every answer has an offensive or blocked word, so there are no hints."
            return self.result.reason or game.source.hedged(ALL_FOUND)
        earlier = {*game.taken.answers()} - game.solved - {answer_id(self.target.words)}
        if earlier and not self.tiles:
            return AFRESH
        return typo_warning(game.source, game.query, self.result)

    @property
    def _first(self) -> Offer | None:
        """The first hint toward the target. Advice comes before it if there is a shorter way."""
        if not (self.target and self.result.word_count):
            return None
        least = min(filter(None, self.result.retreats), default=self.result.word_count)
        if least < self.result.word_count and not self.has_advice:
            return Offer(ADVICE, "keep going, or back up?")
        return Offer("lengths", "the tiles")

    def _token(self, words: tuple[str, ...]) -> str:
        return token_of(words, min(len(words), len(self.game.played)))

    def _names_for(self, words: tuple[str, ...]) -> list[str]:
        return self.game.taken.names_for(self._token(words))

    def _noting(self, name: str, words: tuple[str, ...]) -> "Hints":
        return Hints(replace(self.game, taken=self.game.taken.plus(self._token(words), [name])))

    def _unfound(self, answers: Iterable[Answer | None]) -> list[Answer]:
        fit = (answer for answer in answers if answer and not answer.is_flagged)
        return [answer for answer in fit if answer_id(answer.words) not in self.game.solved]
