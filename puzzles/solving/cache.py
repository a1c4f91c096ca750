"""Reading and writing solutions, and the archive's columns that come from them."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q

from puzzles.models import BestWord, Puzzle, Solution
from puzzles.solving.sources import Edition, Source
from solver.engine.answers import Answer, Order, Result
from solver.engine.words import TIERS, Word
from solver.models import WordList

COUNT_CEILING = 10**12
COLUMNS = ["stamp", "best_answer", "best_is_shunned", "word_count", "answer_count", "difficulty"]
SINGLED_OUT = ("safe", "familiar", "shortest", "sure", "clean")


def fetch(source: Source, order: Order) -> Result | None:
    """The stored first page, unless it is stale."""
    rows = Solution.objects.filter(puzzle=source.puzzle, stamp=source.stamp, order=order)
    stored = rows.values_list("result", flat=True).first()
    return _decode(stored) if stored else None


@transaction.atomic
def store(results: Mapping[Source, Result | None], order: Order) -> None:
    """Save first pages, in a fixed number of queries. None stands for a search past its budget."""
    ids = [source.puzzle.pk for source in results if source.puzzle]
    # Locking in one order lets workers store the same puzzles without a deadlock.
    locked = Puzzle.objects.select_for_update().order_by("pk").in_bulk(ids)
    # Meanwhile a puzzle or a list may have been deleted, or a puzzle given its dictionary.
    lists = {None, *WordList.objects.values_list("pk", flat=True)}
    puzzles = {
        source: puzzle
        for source in results
        if source.puzzle
        and (puzzle := locked.get(source.puzzle.pk))
        and puzzle.evidence_id == source.puzzle.evidence_id
        and (source.word_list and source.word_list.pk) in lists
    }
    _delete_solutions(puzzles, order)
    Solution.objects.bulk_create(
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
    if order is Order.FAMILIAR:
        edition = Edition()
        current = (s for s, p in puzzles.items() if s.stamp == edition.source_for(p).stamp)
        _save_columns([_summarised(puzzles[s], s.stamp, results[s]) for s in current])


def _delete_solutions(sources: Collection[Source], order: Order) -> None:
    by_list: dict[WordList | None, list[Puzzle | None]] = defaultdict(list)
    for source in sources:
        by_list[source.word_list].append(source.puzzle)
    wanted = Q(pk__in=[])
    for word_list, puzzles in by_list.items():
        wanted |= Q(word_list=word_list, puzzle__in=puzzles)
    Solution.objects.filter(wanted, order=order).delete()


def _summarised(puzzle: Puzzle, stamp: int, result: Result | None) -> Puzzle:
    best, total = (result.best, result.total or 0) if result else (None, 0)
    puzzle.stamp = stamp
    puzzle.best_answer = " ".join(best.words) if best else ""
    puzzle.best_is_shunned = best is not None and best.is_shunned
    puzzle.word_count = (result and result.word_count) or 0
    puzzle.answer_count = str(total) if result else ""
    # More words are harder, and then fewer answers. No answer at all sorts last.
    puzzle.difficulty = puzzle.word_count * COUNT_CEILING - min(total, COUNT_CEILING - 1)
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
        for word in {*puzzle.best_answer.split(), *puzzle.editor_words}
    )


def _encode(result: Result) -> dict[str, Any]:
    return {
        "word_count": result.word_count,
        "total": result.total,
        "answers": [answer.found for answer in result.answers],
        "reason": result.reason,
        **{name: answer.found for name in SINGLED_OUT if (answer := getattr(result, name))},
    }


def _decode(stored: dict[str, Any]) -> Result:
    singled_out: dict[str, Any] = {n: _decode_answer(stored[n]) for n in SINGLED_OUT if n in stored}
    return Result(
        word_count=stored["word_count"],
        total=stored["total"],
        answers=tuple(map(_decode_answer, stored["answers"])),
        has_more=stored["total"] > len(stored["answers"]),
        reason=stored["reason"],
        **singled_out,
    )


def _decode_answer(words: list[Any]) -> Answer:
    return Answer(
        tuple(
            Word(text, TIERS[tier], confirmed, TIERS[familiarity], shunned)
            for text, tier, confirmed, familiarity, shunned in words
        )
    )
