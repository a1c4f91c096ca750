"""Players' reports that the game rejected a word."""

from django.db.models import F
from django.utils import timezone

from puzzles.models import Report
from puzzles.solving.sources import Source
from solver.engine.board import Board
from solver.engine.languages import Language


def could_have_offered(board: Board, source: Source, word: str) -> bool:
    """Return whether one of our lists offers the word here. Staff are spared any other."""
    return not source.is_official and board.can_play(word) and bool(source.lexicon.word(word))


def report_word(board: Board, word: str, language: Language) -> None:
    latest = {"last_board": str(board), "last_reported_at": timezone.now()}
    report, _ = Report.objects.get_or_create(
        word=word, language_code=language.code, defaults=latest
    )
    Report.objects.filter(pk=report.pk).update(count=F("count") + 1, **latest)
