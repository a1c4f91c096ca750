"""Stored solutions, and the archive's columns that are copied from them."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction

from puzzles.models import NO_ANSWER, BestWord, Puzzle, Solution
from puzzles.solving.sources import Source, current_stamps
from solver.engine.answers import Answer, Order, Result
from solver.engine.words import Tier, Word
from solver.models import OFFICIAL, WordList

COUNT_CEILING = 10**12
COLUMNS = (
    *("stamp", "best_answer", "best_is_flagged"),
    *("word_count", "answer_count", "difficulty", "exceeded_budget"),
    *("answer_number", "shortest_answer", "shortest_letters", "shortest_is_flagged", "has_perfect"),
)
TOP_ANSWERS = ("safe", "familiar", "shortest", "shortest_safe", "clean")


def load_solution(source: Source, order: Order) -> Result | None:
    """Return the stored first page of answers, or None if it is missing or stale."""
    rows = Solution.objects.filter(puzzle=source.puzzle, stamp=source.stamp, order=order)
    stored = rows.values_list("result", flat=True).first()
    return _decode(stored) if stored else None


@transaction.atomic
def store_solutions(results: Mapping[Source, Result | None], order: Order) -> None:
    """Save first pages of answers. None stands for a search that ran past its budget."""
    puzzles = _lock_puzzles(list(results))
    for word_list in {source.word_list for source in puzzles}:
        of_the_list = [puzzles[source] for source in puzzles if source.word_list == word_list]
        Solution.objects.filter(puzzle__in=of_the_list, word_list=word_list, order=order).delete()
    solutions = (
        Solution(
            puzzle=puzzle,
            word_list=source.word_list,
            stamp=source.stamp,
            order=order,
            result=_encode(result),
        )
        for source, puzzle in puzzles.items()
        if (result := results[source])
    )
    Solution.objects.bulk_create(solutions)
    if order is Order.FAMILIAR:
        stamps = current_stamps()
        _save_columns(
            [
                _fill_columns(puzzle, source.stamp, results[source])
                for source, puzzle in puzzles.items()
                if source.stamp
                == stamps.get(OFFICIAL if puzzle.evidence_id else puzzle.language_code)
            ]
        )


def _lock_puzzles(sources: list[Source]) -> dict[Source, Puzzle]:
    """Lock each source's puzzle, unless it or the list has gone, or a dictionary has come."""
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
        and (source.word_list and source.word_list.pk) in list_ids
    }


def _fill_columns(puzzle: Puzzle, stamp: int, result: Result | None) -> Puzzle:
    best, total = (result.best, result.total or 0) if result else (None, 0)
    puzzle.stamp = stamp
    puzzle.best_answer = " ".join(best.words) if best else ""
    puzzle.best_is_flagged = best is not None and best.is_flagged
    puzzle.word_count = (result and result.word_count) or 0
    puzzle.answer_count = str(total) if result else ""
    puzzle.exceeded_budget = None if result else settings.SEARCH_BUDGET
    puzzle.answer_number = min(total, COUNT_CEILING - 1)
    shortest = result.shortest if result else None
    puzzle.shortest_answer = " ".join(shortest.words) if shortest else ""
    puzzle.shortest_letters = shortest.letters if shortest else NO_ANSWER
    puzzle.shortest_is_flagged = shortest is not None and shortest.is_flagged
    # No answer is shorter than a perfect one of as many words.
    puzzle.has_perfect = shortest is not None and shortest.is_perfect
    # More words are harder, and then fewer answers. No answer at all sorts last.
    puzzle.difficulty = puzzle.word_count * COUNT_CEILING - puzzle.answer_number
    return puzzle


def _save_columns(puzzles: list[Puzzle]) -> None:
    # The rows are locked and so exist. This way is several times quicker than `bulk_update`.
    Puzzle.objects.bulk_create(
        puzzles, update_conflicts=True, unique_fields=["id"], update_fields=COLUMNS
    )
    BestWord.objects.filter(puzzle__in=puzzles).delete()
    BestWord.objects.bulk_create(
        BestWord(puzzle=puzzle, word=word)
        for puzzle in puzzles
        for word in {*puzzle.best_words, *puzzle.editor_words}
    )


def _encode(result: Result) -> dict[str, Any]:
    return {
        "word_count": result.word_count,
        "total": result.total,
        "answers": [answer.found for answer in result.answers],
        "reason": result.reason,
        **{name: answer.found for name in TOP_ANSWERS if (answer := getattr(result, name))},
    }


def _decode(stored: dict[str, Any]) -> Result:
    tops: dict[str, Any] = {n: _decode_answer(stored[n]) for n in TOP_ANSWERS if n in stored}
    return Result(
        word_count=stored["word_count"],
        total=stored["total"],
        answers=tuple(map(_decode_answer, stored["answers"])),
        has_more=stored["total"] > len(stored["answers"]),
        reason=stored["reason"],
        **tops,
    )


def _decode_answer(words: list[Any]) -> Answer:
    return Answer(
        tuple(
            Word(text, Tier(tier), Tier(familiarity), flagged)
            for text, tier, familiarity, flagged in words
        )
    )
