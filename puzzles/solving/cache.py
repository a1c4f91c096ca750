"""Reading and writing solutions."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from puzzles.models import BestWord, Puzzle, Solution
from puzzles.solving.sources import Source
from solver.engine.answers import Answer, Order, Result
from solver.engine.words import Tier, Word
from solver.models import WordList

logger = logging.getLogger(__name__)

COUNT_CEILING = 10**12


def fetch(sources: Sequence[Source], order: Order) -> dict[Source, Result]:
    """The results that are stored and not stale, in one query."""
    by_key = {(s.puzzle.pk, s.revision): s for s in sources if s.puzzle}
    rows = _rows(sources, order).values_list("puzzle", "revision", "result")
    return {
        by_key[puzzle, revision]: _decode(result)
        for puzzle, revision, result in rows
        if (puzzle, revision) in by_key
    }


def store(results: dict[Source, Result], order: Order) -> None:
    """Save first pages, in a number of queries that does not depend on how many there are."""
    puzzles = Puzzle.objects.filter(pk__in=[s.puzzle.pk for s in results if s.puzzle])
    try:
        with transaction.atomic():
            # Locking in one order lets workers store the same puzzles without a deadlock.
            locked = puzzles.select_for_update().order_by("pk")
            stored = set(locked.values_list("pk", "evidence"))
            # Meanwhile a puzzle may have been deleted, or have been given its dictionary.
            current = {
                source: result
                for source, result in results.items()
                if source.puzzle and (source.puzzle.pk, source.puzzle.evidence_id) in stored
            }
            _rows(list(current), order).delete()
            Solution.objects.bulk_create(_row(s, order, result) for s, result in current.items())
            if order is Order.LIKELY:
                _summarise({s.puzzle: r for s, r in current.items() if s.puzzle and s.is_default})
    except IntegrityError:
        logger.warning("A word list was deleted during a search, whose result is not cached")


def _rows(sources: Sequence[Source], order: Order) -> QuerySet[Solution]:
    by_list: dict[WordList | None, list[Puzzle | None]] = defaultdict(list)
    for source in sources:
        by_list[source.word_list].append(source.puzzle)
    wanted = Q(pk__in=[])
    for word_list, puzzles in by_list.items():
        wanted |= Q(word_list=word_list, puzzle__in=puzzles)
    return Solution.objects.filter(wanted, order=order)


def _row(source: Source, order: Order, result: Result) -> Solution:
    return Solution(
        puzzle=source.puzzle,
        word_list=source.word_list,
        revision=source.revision,
        order=order,
        result=_encode(result),
    )


def _summarise(results: dict[Puzzle, Result]) -> None:
    """Bring what the archive searches, sorts and downloads in step with the solutions."""
    for puzzle, result in results.items():
        total = result.total or 0
        puzzle.best_answer = " ".join(result.top.words) if result.top else ""
        puzzle.answer_count = str(total)
        # More words are harder, and then fewer answers. No answer at all sorts last.
        puzzle.difficulty = (result.word_count or 0) * COUNT_CEILING - min(total, COUNT_CEILING - 1)
    Puzzle.objects.bulk_update(results, ["best_answer", "answer_count", "difficulty"])
    BestWord.objects.filter(puzzle__in=results).delete()
    BestWord.objects.bulk_create(
        BestWord(puzzle=puzzle, word=word)
        for puzzle in results
        for word in set(puzzle.best_answer.split())
    )


def _encode(result: Result) -> dict[str, Any]:
    return {
        "word_count": result.word_count,
        "total": result.total,
        "answers": [answer.found for answer in result.answers],
        "safe": result.safe.found if result.safe else None,
        "reason": result.reason,
    }


def _decode(stored: dict[str, Any]) -> Result:
    return Result(
        word_count=stored["word_count"],
        total=stored["total"],
        answers=tuple(map(_decode_answer, stored["answers"])),
        has_more=stored["total"] > len(stored["answers"]),
        safe=_decode_answer(stored["safe"]) if stored["safe"] else None,
        reason=stored["reason"],
    )


def _decode_answer(words: list[Any]) -> Answer:
    return Answer(tuple(Word(text, Tier(tier), confirmed) for text, tier, confirmed in words))
