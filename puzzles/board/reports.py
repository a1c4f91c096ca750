from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from puzzles.models import Report
from puzzles.solving.sources import Source
from solver.engine.board import Board
from solver.models import Ruling


def report_rejection(word: str, board: Board, source: Source) -> None:
    """Count it, but only if the site could have offered it: staff are spared made-up words."""
    if not board.can_play(word) or source.lexicon().find(word) is None:
        return
    latest = {"last_board": str(board), "last_reported_at": timezone.now()}
    Report.objects.get_or_create(word=word, defaults=latest)
    Report.objects.filter(word=word).update(count=F("count") + 1, **latest)


@transaction.atomic
def block_reported(reports: QuerySet[Report]) -> list[str]:
    """Turn reports into rulings for every list."""
    words = [report.word for report in reports]
    for word in words:
        blocked = {"verdict": Ruling.Verdict.BLOCKED}
        Ruling.objects.update_or_create(word=word, word_list=None, defaults=blocked)
    reports.delete()
    return words
