"""A player says that the game rejected a word."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from puzzles.board.asking import Asked, read_request
from puzzles.board.forms import AnswersForm, RejectionForm
from puzzles.limits.rates import Rate, charge, is_first_time
from puzzles.models import Report
from puzzles.optional_writes import ignore_database_errors
from solver.engine.spelling import parse_words


@require_POST
def reject(request: HttpRequest, sides: str) -> HttpResponse:
    """Report it, and go back to the same page without it."""
    asked = read_request(request, sides, AnswersForm)
    word = RejectionForm(request.POST).checked()["refused"]
    exclude = asked.query.exclude
    if word not in exclude:
        exclude = parse_words(",".join((*exclude, word)))  # past the limits, refuse now
        charge(request, Rate.REPORTS, f"{asked.board.identity} {word}")
        _report(request, asked, word)
    page = "hints" if request.GET.keys() & {"step", "hints"} else "puzzle"
    narrowed = "" if word == asked.query.containing else asked.query.containing
    path = reverse(page, args=[asked.board])
    return redirect(asked.address(path, exclude=",".join(exclude), word=narrowed))


def _report(request: HttpRequest, asked: Asked, word: str) -> None:
    """Only a word that one of our lists could have offered: staff are spared made-up ones."""
    board, source = asked.board, asked.source
    if not (source.word_list and board.can_play(word) and source.lexicon.word(word)):
        return
    with ignore_database_errors("store a report"):
        if is_first_time(request, Rate.REPORTS, f"{board.identity} {word}"):
            latest = {"last_board": str(board), "last_reported_at": timezone.now()}
            Report.objects.get_or_create(word=word, defaults=latest)
            Report.objects.filter(word=word).update(count=F("count") + 1, **latest)
