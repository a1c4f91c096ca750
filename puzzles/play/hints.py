"""What may be shown for a game: the answer that its hints lead to, and that answer's tiles.

Each hint has a short name, by which a request asks for it and the game keeps it. A hint that has
not been asked for never leaves this module. A word is given only to a request that names it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise, starmap, takewhile
from typing import NamedTuple

from django.utils.functional import cached_property

from puzzles.answers import typo_warning
from puzzles.play.game import Game
from puzzles.play.taken_hints import ADVICE, CHECKS, GRID, NEXT_WORD, answer_id, token_of
from solver.engine.answers import Answer, Query, Result
from solver.engine.languages import Language, counted, in_capitals
from solver.engine.words import Word
from solver.meanings.clues import Clue, clues_for

# Asking for this gives a game its first hint. A game that has a hint already gets no more.
FIRST_HINT = "next"
# These turn the hints to the best fair answer, to an easier one, and to one that is not fair.
USUAL, EASIER, UNFAIR = "usual", "other", "unfair"
OF_THE_TILES = re.compile(rf"lengths|starts|(clue|tile)\d{{1,4}}|{NEXT_WORD}|whole")
ALL_FOUND = "you have found every answer of {} from here{}."
AFRESH = "The hints now lead to another answer, so they start afresh. The earlier ones are kept."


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
    teachers_clues: Mapping[str, str]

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
        words, own = self.answer.words, self.teachers_clues
        pairs = zip(words, clues_for(words, self.language), strict=True)
        return [Clue(own[word], None) if word in own else ours for word, ours in pairs]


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
        if name in (USUAL, EASIER, UNFAIR) and name in self.choices:
            return self._noting("lengths", self.choices[name].words)
        if OF_THE_TILES.fullmatch(name) and self.target:
            return self._noting(name, self.target.words)
        return self

    @property
    def are_begun(self) -> bool:
        return bool(self.game.taken.entries.keys() - {CHECKS})

    @cached_property
    def result(self) -> Result:
        """The finishes from here, fair or not."""
        return self.game.finishes(self.game.played)

    @cached_property
    def choices(self) -> dict[str, Answer]:
        """The answers that the player has not found and can turn the hints to, by name."""
        game, choices = self.game, {}
        fair = self._unfound(game.fair_finishes(game.played))
        if fair and len(fair[0].words) == game.fair_totals[-1]:
            choices[USUAL] = usual = fair[0]
            if not usual.is_familiar and (easy := [each for each in fair if each.is_familiar]):
                choices[EASIER] = easy[0]
        for other in [] if game.sheet.words else self._unfound(self.result.answers)[:1]:
            if USUAL not in choices or len(other.words) < len(choices[USUAL].words):
                choices[UNFAIR] = other
        return choices

    @cached_property
    def target(self) -> Answer | None:
        """The answer that the hints lead to: one that was hinted at, or else the best fair one."""
        game = self.game
        unfair = () if game.sheet.words else self.result.answers
        on_offer = self._unfound([*unfair, *game.fair_finishes(game.played)])
        by_id = {answer_id(answer.words): answer for answer in on_offer}
        hinted = [by_id[each] for each in game.taken.answers(len(game.played)) if each in by_id]
        return hinted[-1] if hinted else self.choices.get(USUAL)

    @cached_property
    def ways_back(self) -> dict[int, int]:
        """The nearest earlier start with a shorter fair finish, and the best such start.

        Each is the number of words to keep, with the words in all of that finish.
        """
        *earlier, here = self.game.fair_totals
        least = min(filter(None, [here, self.target and len(self.target.words)]), default=None)
        ways = []
        for kept, total in reversed(list(enumerate(earlier))):
            if total and (least is None or total < least):
                ways.append((kept, least := total))
        return dict(ways[:1] + ways[-1:])

    @cached_property
    def tiles(self) -> Tiles | None:
        """The target's tiles, once a hint has shown them."""
        if not (self.are_begun and self.target):
            return None
        names = list(filter(OF_THE_TILES.fullmatch, self._names_for(self.target.words)))
        language, clues = self.game.source.language, self.game.sheet.clues
        return Tiles(self.target, names, language, clues) if names else None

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
    def turn(self) -> Offer | None:
        """The link that turns the hints to another fair answer, if there is one."""
        usual, source = self.choices.get(USUAL), self.game.source
        if not (usual and self.target):
            return None
        if self.target.words != usual.words:
            is_the_editors = usual.words == source.editor_words
            return Offer(USUAL, "the editor\u2019s" if is_the_editors else "the best")
        is_doubted = source.may_be_rejected and not usual.is_safe
        return (
            Offer(EASIER, "a safe" if is_doubted else "an easier")
            if EASIER in self.choices
            else None
        )

    @property
    def unfair_way(self) -> Answer | None:
        """A way that beats the fair ones, or is all that is left, unless the hints lead to it."""
        way = self.choices.get(UNFAIR)
        is_taken = way and self.target and len(self.target.words) <= len(way.words)
        return None if is_taken else way

    @property
    def note(self) -> str:
        """Why there is nothing to lead to, or why the tiles are not those that were last seen."""
        game, best = self.game, self.result.best
        if not self.target:
            if best and best.is_flagged:
                return "Every answer has an offensive or blocked word, so there are no hints."
            if total := game.fair_totals[-1]:
                which = " whose words are well known" if self.unfair_way else ""
                return game.source.hedged(ALL_FOUND.format(counted(total, "word"), which))
            return "" if game.sheet.words else self.result.reason
        earlier = {*game.taken.answers()} - {*game.solved, answer_id(self.target.words)}
        if earlier and not self.tiles:
            return AFRESH
        return typo_warning(
            game.source, Query(played=game.played, exclude=game.rejected), self.result
        )

    @property
    def _first(self) -> Offer | None:
        """The first hint toward the target. Advice comes before it if there is a shorter way."""
        if self.ways_back and not self.has_advice:
            return Offer(ADVICE, "keep going, or back up?")
        return Offer("lengths", "the tiles") if self.target else None

    def _token(self, words: tuple[str, ...]) -> str:
        return token_of(words, min(len(words), len(self.game.played)))

    def _names_for(self, words: tuple[str, ...]) -> list[str]:
        return self.game.taken.names_for(self._token(words))

    def _noting(self, name: str, words: tuple[str, ...]) -> "Hints":
        return Hints(replace(self.game, taken=self.game.taken.plus(self._token(words), [name])))

    def _unfound(self, answers: Iterable[Answer]) -> list[Answer]:
        fit = (answer for answer in answers if not answer.is_flagged)
        return [answer for answer in fit if answer_id(answer.words) not in self.game.solved]
