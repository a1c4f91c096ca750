"""From a board and a query to its answers, and the archive's stored copy of them.

A solution is the first page of answers for one puzzle, source and order. The archive's columns
are copied from one. Both carry a board stamp, and are stale once the board's words change.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import islice, pairwise
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.functional import cached_property

from puzzles.models import (
    NO_ANSWER,
    BestWord,
    Kind,
    Puzzle,
    PuzzleQuerySet,
    Solution,
)
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.search_jobs import Job
from puzzles.word_sources import Source
from solver.engine import search
from solver.engine.answers import Answer, Order, Query, Result
from solver.engine.board import Board
from solver.engine.errors import Budget, OverBudgetError
from solver.engine.lexicon import Lexicon
from solver.engine.words import Tier, Word
from solver.models import OFFICIAL, WordList

COUNT_CEILING = 10**12
LARGEST = 2**63 - 1  # number that a column holds
MOST_REMEMBERED = 1000  # answers in one result
MOST_WORDS_AT_HAND = 20_000  # over twice as many as any board of the game's shape has on our list
BATCH_SIZE = 100
MOST_TO_CHECK = 1000  # puzzles in a batch, most of which a ruling leaves as they are
BATCH_SECONDS = 1.0  # after which a batch starts no further search
COLUMNS = (
    *("source_stamp", "board_stamp", "best_answer", "best_is_flagged"),
    *("word_count", "answer_count", "difficulty", "exceeded_budget"),
    *("answer_number", "shortest_answer", "shortest_letters", "shortest_is_flagged", "has_perfect"),
)
TOP_ANSWERS = ("safe", "familiar", "shortest", "shortest_familiar", "clean")


class Solve(Job[Result]):
    """The job of finding a page of answers. An archived board's first page is stored."""

    def __init__(self, source: Source, board: Board, query: Query) -> None:
        def find(lexicon: Lexicon, budget: Budget) -> Result:
            return search.solve(lexicon, board, query, budget)

        super().__init__(source, find, (board.identity, query), query.limit <= MOST_REMEMBERED)
        self._board, self._order = board, query.order
        self._is_stored = source.puzzle is not None and query == Query(query.order)

    def is_at_hand(self) -> bool:
        return self._solution is not None or super().is_at_hand()

    def result(self) -> Result:
        if self._solution:
            return _decode(self._solution)
        result = super().result()
        if self._is_stored:
            with ignore_database_errors("store a solution"), impatient_transaction():
                store_solutions({self.source: result}, self._order)
        return result

    @cached_property
    def _solution(self) -> dict[str, Any] | None:
        if not (self._is_stored and (puzzle := self.source.puzzle)):
            return None
        stamp = self.source.board_stamp(self._board)
        solutions = Solution.objects.filter(puzzle=puzzle, order=self._order, board_stamp=stamp)
        stored: dict[str, Any] | None = solutions.values_list("result", flat=True).first()
        return stored


class ListWords(Job[list[str]]):
    """The job of listing a board's playable words. They are at hand unless they are very many."""

    def __init__(self, source: Source, board: Board, exclude: Collection[str] = ()) -> None:
        def find(lexicon: Lexicon, budget: Budget) -> list[str]:
            return lexicon.playable_words(board, exclude)

        super().__init__(source, find, (board.identity, exclude), is_remembered=False)
        self._are_few = source.lexicon.most_playable(board) <= MOST_WORDS_AT_HAND

    def is_at_hand(self) -> bool:
        return self._are_few

    def result(self) -> list[str]:
        return self.search(self.source.lexicon, Budget()) if self._are_few else super().result()


@transaction.atomic
def archive_board(source: Source, board: Board, result: Result) -> None:
    """Put a board that a player has entered in the archive, if there is room."""
    if not is_archive_full():
        facts = {"sides": str(board), "language_code": source.language.code}
        puzzle, _ = Puzzle.objects.get_or_create(identity=board.identity, defaults=facts)
        store_solutions({source.for_puzzle(puzzle): result}, Order.FAMILIAR)


def is_archive_full() -> bool:
    return Puzzle.objects.filter(kind=Kind.ENTERED).count() >= settings.MAX_ENTERED


def stale_puzzles() -> PuzzleQuerySet:
    """Return the puzzles that were solved on other words, by other code, or on a lower budget.

    A puzzle whose language has no list keeps the answers that it has.
    """
    sources = _usual_sources()
    # The database finds these ranges in its index, and would read every row for NOT IN.
    stamps = sorted(source.source_stamp for source in sources.values())
    is_behind = Q()
    for low, high in pairwise([-LARGEST, *stamps, LARGEST]):
        is_behind |= Q(source_stamp__gt=low, source_stamp__lt=high)
    had_less_budget = Q(exceeded_budget__range=(0, min(settings.SEARCH_BUDGET, LARGEST) - 1))
    has_words = Q(evidence__isnull=False) | Q(language_code__in=list(sources))
    return Puzzle.objects.filter(is_behind | had_less_budget, has_words).order_by()


def solve_batch(stale: PuzzleQuerySet) -> int:
    """Bring some of these puzzles up to date, and return how many."""
    sources, deadline = _usual_sources(), time.monotonic() + BATCH_SECONDS
    results: dict[Source, Result | None] = {}
    unaffected = defaultdict(list)
    for puzzle in stale[:MOST_TO_CHECK]:
        source = sources[puzzle.source_key].for_puzzle(puzzle)
        was_solved = puzzle.source_stamp and not puzzle.exceeded_budget
        if was_solved and puzzle.board_stamp == source.board_stamp(puzzle.board):
            unaffected[puzzle.source_stamp, source.source_stamp].append(puzzle.pk)
            continue
        try:
            results[source] = Solve(source, puzzle.board, Query()).run()
        except OverBudgetError:
            results[source] = None
        if len(results) == BATCH_SIZE or time.monotonic() > deadline:
            break
    for (old, new), ids in unaffected.items():
        Puzzle.objects.filter(pk__in=ids, source_stamp=old).update(source_stamp=new)
    if results:
        store_solutions(results, Order.FAMILIAR)
    return len(results) + sum(map(len, unaffected.values()))


def solve_if_stale(puzzle_ids: Iterable[int]) -> None:
    remaining = iter(puzzle_ids)
    while ids := list(islice(remaining, BATCH_SIZE)):
        while solve_batch(stale_puzzles().filter(pk__in=ids)):
            pass


@transaction.atomic
def store_solutions(results: Mapping[Source, Result | None], order: Order) -> None:
    """Save first pages of answers. None stands for a search that ran past its budget."""
    puzzles, usual = _lock_puzzles(results), _usual_sources()
    for word_list in {source.word_list for source in puzzles}:
        of_the_list = [puzzles[source] for source in puzzles if source.word_list == word_list]
        Solution.objects.filter(puzzle__in=of_the_list, word_list=word_list, order=order).delete()
    solutions, changed = [], []
    for source, puzzle in puzzles.items():
        result, stamp = results[source], source.board_stamp(puzzle.board)
        if result:
            key = {"puzzle": puzzle, "word_list": source.word_list, "order": order}
            solutions.append(Solution(**key, board_stamp=stamp, result=_encode(result)))
        own = usual.get(puzzle.source_key)
        is_current = own and (
            own.source_stamp == source.source_stamp or own.board_stamp(puzzle.board) == stamp
        )
        if order is Order.FAMILIAR and is_current:
            puzzle.source_stamp, puzzle.board_stamp = source.source_stamp, stamp
            changed.append(_fill_columns(puzzle, result))
    Solution.objects.bulk_create(solutions)
    # The rows are locked and so exist. This way is several times quicker than `bulk_update`.
    Puzzle.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=COLUMNS
    )
    BestWord.objects.filter(puzzle__in=changed).delete()
    BestWord.objects.bulk_create(
        BestWord(puzzle=puzzle, word=word)
        for puzzle in changed
        for word in {*puzzle.best_words, *puzzle.editor_words}
    )


def _usual_sources() -> dict[str, Source]:
    """Return the source of each language's puzzles by its code, and that of the official words."""
    lists = {OFFICIAL: None, **WordList.objects.by_language()}
    return {name: Source(None, word_list) for name, word_list in lists.items()}


def _lock_puzzles(sources: Collection[Source]) -> dict[Source, Puzzle]:
    """Lock each source's puzzle, unless it or the list has gone, or an import has added to it."""
    ids = [source.puzzle.pk for source in sources if source.puzzle]
    # Locking in one order lets workers store the same puzzles without a deadlock.
    locked = Puzzle.objects.select_for_update().order_by("pk").in_bulk(ids)
    list_ids = {None, *WordList.objects.values_list("pk", flat=True)}
    return {
        source: puzzle
        for source in sources
        if source.puzzle
        and (puzzle := locked.get(source.puzzle.pk))
        and puzzle.evidence_id == source.puzzle.evidence_id
        and puzzle.editor_answer == source.puzzle.editor_answer
        and (source.word_list and source.word_list.pk) in list_ids
    }


def _fill_columns(puzzle: Puzzle, result: Result | None) -> Puzzle:
    puzzle.answer_count = str(result.total) if result else ""
    puzzle.exceeded_budget = None if result else settings.SEARCH_BUDGET
    result = result or Result()
    best, shortest = result.best or Answer(()), result.shortest or Answer(())
    puzzle.best_answer, puzzle.best_is_flagged = " ".join(best.words), best.is_flagged
    puzzle.word_count = result.word_count or 0
    puzzle.answer_number = min(result.total or 0, COUNT_CEILING - 1)
    puzzle.shortest_answer = " ".join(shortest.words)
    puzzle.shortest_letters = shortest.letters or NO_ANSWER
    puzzle.shortest_is_flagged = shortest.is_flagged
    # No answer is shorter than a perfect one of as many words.
    puzzle.has_perfect = bool(shortest.words) and shortest.is_perfect
    # More words are harder, and then fewer answers. No answer at all sorts last.
    puzzle.difficulty = puzzle.word_count * COUNT_CEILING - puzzle.answer_number
    return puzzle


def _encode(result: Result) -> dict[str, Any]:
    return {
        "word_count": result.word_count,
        "total": result.total,
        "safe_total": result.safe_total,
        "answers": [answer.found for answer in result.answers],
        "reason": result.reason,
        **{name: answer.found for name in TOP_ANSWERS if (answer := getattr(result, name))},
    }


def _decode(stored: dict[str, Any]) -> Result:
    def answer(words: list[Any]) -> Answer:
        return Answer(tuple(Word(w[0], Tier(w[1]), Tier(w[2]), w[3]) for w in words))

    fields: dict[str, Any] = {name: answer(stored[name]) for name in stored.keys() & TOP_ANSWERS}
    fields["answers"] = tuple(map(answer, stored["answers"]))
    return Result(**stored | fields, has_more=stored["total"] > len(stored["answers"]))
