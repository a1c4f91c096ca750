"""The form for a board, its answers and its playable words. All their state is in the address."""

import math
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views import View
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from puzzles import rate_limits
from puzzles.answers import ShownAnswers, as_text, by_first_word
from puzzles.drawing import half_typed_board
from puzzles.forms.board import (
    WORD_FILTERS,
    AnswersForm,
    HomeForm,
    PageForm,
    RejectionForm,
    WordsForm,
)
from puzzles.gameday import parse_span
from puzzles.models import Puzzle, Report
from puzzles.optional_writes import ignore_database_errors, impatient_transaction
from puzzles.play.finishes import compare_finish
from puzzles.puzzle_of_the_day import latest_puzzle, neighbours, puzzle_within
from puzzles.refusals import LIMITS, REFUSALS, with_status_of
from puzzles.solving import ListWords, Solve, archive_board
from puzzles.word_sources import Source, source_names
from solver.engine.answers import PAGE_SIZE, Order, Query, Result
from solver.engine.board import GAME_SIDES, Board, missing_letters
from solver.engine.spelling import chain_in, parse_words
from solver.models import WordList
from solver.offensive import spells_an_offence

WORDS_PER_PAGE = 120
MOST_ON_ONE_PAGE = 3000  # answers
MOST_TO_DOWNLOAD = 50_000

Form = TypeVar("Form", bound=PageForm)


@require_http_methods(["GET", "HEAD", "POST"])
def home_page(request: HttpRequest) -> HttpResponse:
    """Show the form for a board's sides, or archive the board and go to one of its pages."""
    if request.method != "POST":
        return _render_home(request, request.GET.get("sides", ""))
    form = HomeForm(request.POST)
    try:
        form.valid_data()
        if form.is_in_doubt():
            return _render_home(request, form.board.title, doubted=form.board)
        span = parse_span(form.data["sides"])
        if span and not (puzzle := puzzle_within(span, form.data["sides"])).is_official:
            return _render_home(request, form.data["sides"], ours=puzzle)
        if form.source.language == form.word_lists.usual_language():
            _submit(request, form.board, Source(None, form.word_lists.default()))
    except REFUSALS as error:
        faults: dict[str, Any] = {
            "error": error,
            "is_played_wrong": form.errors.keys() == {"played"},
        }
        page = _render_home(request, form["sides"].data or "", **faults)
        return with_status_of(error, page)
    return redirect(form.destination())


@require_safe
def today_page(request: HttpRequest) -> HttpResponse:
    """Show the home page under today's heading, for a bookmark or a search engine."""
    return _render_home(request, "", "board/today.html")


@require_safe
def sketch_box(request: HttpRequest) -> HttpResponse:
    """Draw the box for the form's script, so that spelling and geometry are written only once."""
    board = half_typed_board(request.GET.get("sides", ""))
    return render(request, "board/box.html", {"board": board})


class BoardPage(View, Generic[Form]):
    """One of a board's pages. If its search is refused, the page itself says why."""

    form_class: type[Form]
    template_name: str
    # The names that `fill` may leave unset, as when its search is refused. They are then None.
    optional_names: tuple[str, ...] = (
        "refusal",
        "puzzle",
        "previous",
        "next",
        "result",
        "shown",
        "comparison",
        "groups",
        "hints",
        "doubted",
        "is_a_sheet",
    )

    def get(self, request: HttpRequest, sides: str) -> HttpResponse:
        form = self.form = self.form_class(request.GET.dict() | {"sides": sides})
        data, page_name = form.valid_data(), getattr(request.resolver_match, "url_name", "")
        if str(form.board) != sides:
            address = reverse(page_name, args=[form.board], query=request.GET)
            return redirect(address, permanent=parse_span(sides) is None)
        context: dict[str, Any] = dict.fromkeys(self.optional_names)
        context |= {
            name: getattr(form, name) for name in ("board", "source", "query", "faults", "carried")
        }
        context |= {
            "data": data,
            "page_name": page_name,
            "language": form.source.language,
            "lists": source_names(form.board, form.source.puzzle, form.word_lists),
            "drawn": form.query.played,
            "missing": missing_letters(form.board, form.query.played),
        }
        if (puzzle := form.source.puzzle) and puzzle.is_dated:
            context |= {"puzzle": puzzle, **neighbours(puzzle.day, puzzle.day)}
        try:
            self.fill(context, form)
        except LIMITS as error:
            response = render(request, self.template_name, context | {"refusal": error})
            return with_status_of(error, response)
        return render(request, self.template_name, context, status=400 if form.faults else 200)

    def fill(self, context: dict[str, Any], form: Form) -> None:
        """Add what this page shows to the context, and what needs a search last."""
        raise NotImplementedError

    def solve(self, query: Query) -> Result:
        return rate_limits.metered(self.request, Solve(self.form.source, self.form.board, query))

    def playable_words(self, exclude: tuple[str, ...] = ()) -> list[str]:
        return rate_limits.metered(
            self.request, ListWords(self.form.source, self.form.board, exclude)
        )


class AnswersPage(BoardPage[AnswersForm]):
    form_class = AnswersForm
    template_name = "board/answers.html"

    def fill(self, context: dict[str, Any], form: AnswersForm) -> None:
        board, source, query, data = form.board, form.source, form.query, form.cleaned_data
        if context["missing"]:
            result = self.solve(query)
            has_none_safe = query.only_safe and not (result.answers or query.offset)
            is_doubted = result.best and not result.best.is_safe
            # The safe answer at the head is the best safe one, however the list is sorted.
            if has_none_safe or (is_doubted and query.order is not Order.FAMILIAR):
                usual = self.solve(Query(played=query.played, exclude=query.exclude))
                safe = usual.best if usual.best and usual.best.is_safe else usual.safe
                result = replace(result, safe=safe)  # which may take more words
            shown = ShownAnswers(board, source, query, result, data["show"])
            context |= {"result": result, "shown": shown, "drawn": shown.drawn}
        else:
            result = self.solve(Query(exclude=query.exclude))
            context["comparison"] = compare_finish(query.played, result, source)


class EveryAnswerPage(BoardPage[AnswersForm]):
    form_class = AnswersForm
    template_name = "board/every_answer.html"

    def fill(self, context: dict[str, Any], form: AnswersForm) -> None:
        query = replace(form.query, offset=0, one_more=False)
        context |= {"result": (result := self.solve(query)), "most": MOST_TO_DOWNLOAD}
        if context["missing"] and result.total and result.total <= MOST_ON_ONE_PAGE:
            whole = self.solve(form.every_answer(result.total))
            answers = whole.answers
            words = [word for answer in answers for word in answer.found]
            language = form.source.language
            context |= {"groups": by_first_word(answers, language), "words": words}
            context["has_perfect"] = any(answer.is_perfect for answer in answers)
            context["text"] = as_text(form.board, form.source, query, whole)


@require_safe
def download_answers(request: HttpRequest, sides: str) -> HttpResponse:
    """Send every answer as text, or the shortest if there are too many."""
    form = AnswersForm(request.GET.dict() | {"sides": sides})
    form.valid_data()
    query = form.every_answer(MOST_TO_DOWNLOAD)
    result = rate_limits.metered(request, Solve(form.source, form.board, query))
    text = as_text(form.board, form.source, query, result)
    headers = {"Content-Disposition": content_disposition_header(True, f"{form.board}.txt")}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


class WordsPage(BoardPage[WordsForm]):
    form_class = WordsForm
    template_name = "board/words.html"

    def fill(self, context: dict[str, Any], form: WordsForm) -> None:
        data, texts = form.cleaned_data, self.playable_words(form.query.exclude)
        starts, ends = "".join(data["starts"]), "".join(data["ends"])
        fitting = [t for t in texts if t.endswith(ends) and all(r in t for r in data["contains"])]
        sort_key = form.source.language.sort_key
        fitting.sort(key=lambda text: (sort_key(text[0]), text[0], len(text), sort_key(text)))
        matches = [text for text in fitting if text.startswith(starts)]
        page = Paginator(matches, WORDS_PER_PAGE).get_page(data["page"])
        words = list(filter(None, map(form.source.lexicon.word, page)))
        runs = groupby(words, lambda word: (word.text[0], len(word.text)))
        context |= {
            "filters": WORD_FILTERS,
            "total": len(texts),
            "is_narrowed": starts or ends or data["contains"],
            "starts": starts,
            "first_letters": Counter(text[0] for text in fitting).items(),
            "words": words,
            "runs": [(key, list(run)) for key, run in runs],
            "page": page,
        }


@require_POST
def reject_word(request: HttpRequest, sides: str) -> HttpResponse:
    """Report that the game rejected a word, and go back to the same page without it."""
    form = RejectionForm(request.GET.dict() | request.POST.dict() | {"sides": sides})
    word, page = form.valid_data()["rejected"], form.cleaned_data["page"] or 1
    board, source, query = form.board, form.source, form.query
    if word == query.containing:  # the list that was narrowed to that word is gone
        form.carry("word", "")
        page = 1
    if word not in query.exclude:
        exclude = parse_words(",".join((*query.exclude, word)), source.language)  # not too many
        query = replace(query, exclude=exclude)
        form.carry("exclude", ",".join(exclude))
        _report(request, board, source, word)
    if "hints" in request.GET:
        return redirect(reverse("play", args=[board], query=form.carried, fragment="hints"))
    with suppress(*LIMITS):
        page = page if page == 1 else min(page, _pages_of(request, form, query))
    form.carry("page", str(page) if page > 1 else "")
    return redirect(reverse("puzzle", args=[board], query=form.carried))


def _pages_of(request: HttpRequest, form: PageForm, query: Query) -> int:
    """Return how many pages the answers fill. Those of one word more are read up to the query's."""
    if query.one_more:
        query = replace(query, offset=0, limit=query.offset + 1)
    result = rate_limits.metered(request, Solve(form.source, form.board, query))
    return math.ceil((result.total or len(result.answers)) / PAGE_SIZE)


def _render_home(
    request: HttpRequest, typed: str, template: str = "board/home.html", **context: Any
) -> HttpResponse:
    lines, lists = typed.splitlines(), WordList.objects.visible()
    asked = request.POST or request.GET
    context = dict.fromkeys(("error", "is_played_wrong", "doubted", "ours")) | context
    context |= {
        "lists": lists if len({each.language for each in lists}) > 1 else [],
        "archives": settings.MAX_ENTERED,
        "asked": {name: asked.get(name, "") for name in ("played", "exclude", "list")},
        # A text field would drop line breaks, and so join the sides or the rows of a square.
        "typed": (" / " if len(lines) > GAME_SIDES else " ").join(lines),
        "chain": chain_in(request.POST.get("sides", "")),
        "sketch": half_typed_board(typed),
        **_todays_card(),
    }
    return render(request, template, context)


def _todays_card() -> dict[str, Any]:
    """Return the game's puzzle of `today` if the site has it, and `another` board to play."""
    latest = latest_puzzle()
    if latest and latest.is_official and not latest.is_past:
        return {"today": latest, "another": neighbours(latest.day, latest.day)["previous"]}
    return {"today": None, "another": latest}


def _submit(request: HttpRequest, board: Board, source: Source) -> None:
    """Archive a new board that has an answer and offends nobody, within the client's share."""
    rate_limits.charge(request, rate_limits.Rate.SUBMISSIONS)
    if Puzzle.objects.of(board).exists() or spells_an_offence(board, source.language):
        return
    result = rate_limits.charging_work(
        request, rate_limits.Rate.SUBMISSIONS, Solve(source, board, Query())
    )
    if result.best:
        with ignore_database_errors("store a board"), impatient_transaction():
            if rate_limits.take_daily_share(request):
                archive_board(source, board, result)


def _report(request: HttpRequest, board: Board, source: Source, word: str) -> None:
    """Count a report, if one of our lists could have offered the word. Staff are spared others."""
    item = f"{board.identity} {word} {source.language.code}"
    rate_limits.charge(request, rate_limits.Rate.REPORTS, item)
    if source.is_official or not (board.can_play(word) and source.lexicon.word(word)):
        return
    with ignore_database_errors("store a report"), impatient_transaction():
        if rate_limits.is_first_time(request, rate_limits.Rate.REPORTS, item):
            latest = {"last_board": str(board), "last_reported_at": timezone.now()}
            reports = Report.objects.filter(word=word, language_code=source.language.code)
            reports.get_or_create(word=word, language_code=source.language.code, defaults=latest)
            reports.update(count=F("count") + 1, **latest)
