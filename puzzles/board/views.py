"""The pages of one board. All their state is in the address."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from puzzles.board.forms import MAX_ONE_MORE_PAGE, AnswersForm, HintsForm, RefuseForm, WordsForm
from puzzles.board.hints import hints_for
from puzzles.board.playable import playable_words
from puzzles.board.reports import report_refusal
from puzzles.board.visit import Visit, board_page
from puzzles.limits.rates import Rate, charge
from puzzles.solving.sources import source_names
from solver.engine.answers import Answer, Order, Result
from solver.engine.spelling import parse_words


@require_safe
@board_page(AnswersForm)
def answers(visit: Visit) -> HttpResponse:
    result = visit.solve(visit.query)
    # The address may choose any answer on the page; a stale choice falls back to the first.
    listed = [answer.words for answer in (*result.answers, result.safe) if answer]
    chosen = visit.data["show"]
    if not chosen or chosen not in (*listed, visit.editor):
        chosen = listed[0] if listed else visit.query.played
    page = visit.data["page"] or 1
    is_opening = page == 1 and not (visit.query.one_more or visit.query.containing)
    shows_editor = is_opening and visit.editor and not visit.query.played
    return visit.render(
        "board/answers.html",
        result,
        chosen,
        page=page,
        has_next=result.has_more and not (visit.query.one_more and page == MAX_ONE_MORE_PAGE),
        best=result.top if is_opening else None,
        editor=Answer((), visit.editor) if shows_editor else None,
        comparison=visit.comparison(),
        source_names=source_names(visit.puzzle),
    )


@require_safe
@board_page(HintsForm)
def hints(visit: Visit) -> HttpResponse:
    query = replace(visit.query, order=Order.LIKELY, limit=1)
    result = visit.solve(query)
    steps = hints_for(result, query, visit.editor) if result.answers and visit.missing else []
    given = steps[: visit.data["step"] or 0]
    return visit.render(
        "board/hints.html",
        Result(reason=result.reason, unlisted=result.unlisted),  # no answer reaches the template
        query.played + (given[-1].drawn if given else ()),
        given=given,
        next_topic=steps[len(given)].topic if len(given) < len(steps) else None,
        comparison=visit.comparison(),
    )


@require_safe
@board_page(WordsForm)
def words(visit: Visit) -> HttpResponse:
    visit.charge()
    lexicon, letter, page = visit.source.lexicon(), visit.data["letter"].lower(), visit.data["page"]
    playable = playable_words(lexicon, visit.board, visit.query.exclude, letter, page)
    return visit.render("board/words.html", Result(), (), playable=playable, letter=letter)


@require_POST
@board_page(AnswersForm)
def refuse(visit: Visit) -> HttpResponse:
    """The game refused a word: report it, and go back to the same page without it."""
    word = RefuseForm(visit.request.POST).checked()["refused"]
    exclude = visit.query.exclude
    if word not in exclude:
        exclude = parse_words(",".join((*exclude, word)))  # past the limits, refuse now
        charge(visit.request, Rate.REPORTS)
        report_refusal(word, visit.board, visit.source)
    kept = {name: visit.request.GET[name] for name in ("word", "more") if name in visit.request.GET}
    query = visit.carried | kept | {"exclude": ",".join(exclude)}
    page = "hints" if "step" in visit.request.GET else "puzzle"
    return redirect(reverse(page, args=[visit.board], query=query))
