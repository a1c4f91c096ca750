"""One player's game, and the fair answers by which hints, advice and the review judge it.

A **fair** answer is the editor's, the board's best, or one whose words after the player's own are
all safe and familiar. A **start** is some of the played words: none, the first, the first two…
On a pupil's link, the only fair answer is the key of the worksheet.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from puzzles.answers import editors_answer
from puzzles.play.taken_hints import TakenHints
from puzzles.sheet_links import NO_SHEET, SheetKey
from puzzles.word_sources import Source
from solver.engine.answers import PAGE_SIZE, Answer, Query, Result
from solver.engine.board import Board, missing_letters
from solver.engine.words import Word

Chain = tuple[str, ...]


@dataclass(frozen=True)
class Game:
    """A game as the browser stores it or the address carries it."""

    board: Board
    source: Source
    played: Chain
    rejected: Chain
    taken: TakenHints
    solved: Mapping[str, int | None]  # by its id, the hints that each found answer took, if known
    search: Callable[[Query], Result]
    sheet: SheetKey = NO_SHEET

    @cached_property
    def fair_totals(self) -> list[int | None]:
        """For each start, the fewest words in all of a fair answer, or None if it has none."""
        totals = self._totals(only_familiar=True)
        for kept, total in enumerate(totals):
            named = [len(answer.words) for answer in self.named_answers(self.played[:kept])]
            totals[kept] = min(filter(None, [total, *named]), default=None)
        return totals

    @cached_property
    def least_totals(self) -> list[int | None]:
        """The same numbers for answers of any words, fair or not."""
        return self._totals(only_familiar=False)

    def fair_finishes(self, start: Chain) -> list[Answer]:
        """Return the leading fair answers with this start, the best first.

        Of those with as many words, the editor's comes first, and then the board's best.
        """
        answers = [*self.named_answers(start), *self.finishes(start, only_familiar=True).answers]
        return sorted(answers, key=lambda answer: len(answer.words))

    def named_answers(self, start: Chain = ()) -> list[Answer]:
        """Return the editor's answer and the board's best, if they go on from this start."""
        named = (
            [Answer(tuple(map(Word, self.sheet.words)))]
            if self.sheet.words
            else [editors_answer(self.source, Query(exclude=self.rejected)), self.whole_board.best]
        )
        return [
            Answer(answer.found[len(start) :], start)
            for answer in named
            if answer and not answer.is_flagged and answer.words[:-1][: len(start)] == start
        ]

    def needs_a_doubtful_word(self, start: Chain) -> bool:
        """Return whether the game may reject each fair answer of the fewest words from there."""
        if not self.source.may_be_rejected or all(a.is_safe for a in self.named_answers(start)):
            return False
        best, *others = self.fair_finishes(start)
        return not any(a.is_safe for a in (best, *others) if len(a.words) == len(best.words))

    @cached_property
    def whole_board(self) -> Result:
        return self.solve(Query())

    def finishes(self, start: Chain, *, only_familiar: bool = False) -> Result:
        """Search from a start, for enough answers that the player has not yet found some."""
        if only_familiar and self.sheet.words:
            return Result(retreats=(None,) * len(start))
        limit = PAGE_SIZE + len(self.solved)
        query = Query(limit=limit, played=start, with_retreats=True, with_words=not start)
        # Both kinds come from one search, which counts once against the player's rate.
        result = self.solve(replace(query, with_familiar=True))
        return (only_familiar and result.of_familiar_words) or result

    def solve(self, query: Query) -> Result:
        """Search the board without the words that the real game has rejected."""
        return self.search(replace(query, exclude=self.rejected))

    def _totals(self, *, only_familiar: bool) -> list[int | None]:
        starts = range(len(self.played) + 1)
        last = max(kept for kept in starts if missing_letters(self.board, self.played[:kept]))
        result = self.finishes(self.played[:last], only_familiar=only_familiar)
        return [*result.retreats, result.word_count, *starts[last + 1 :]]
