"""The admin's pages for puzzles, their solutions and players' reports."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from puzzles.archive import matching
from puzzles.forms.fields import as_field_error
from puzzles.models import FeedDay, Puzzle, Report, Solution
from puzzles.official import feed
from puzzles.official.files import DAMAGED, File, file_of_today
from puzzles.official.importing import ImportOutcome, import_files, puzzle_files
from puzzles.solving import BATCH_SIZE, solve_if_stale
from puzzles.word_sources import Source
from solver.admin import ReadOnlyAdmin, admin_page, log_each, require, return_url
from solver.engine.errors import InputError
from solver.engine.languages import listed
from solver.engine.spelling import MAX_BOARD_TEXT
from solver.lexicons import describe_evidence, evidence_for
from solver.meanings.definitions import define
from solver.models import Ruling
from solver.readers.files import MAX_PACKED_BYTES, in_megabytes

MOST_NOTICES = 20
SAVED = '{}: <a href="{}">{}</a>, the puzzle of {}.{}'
BLOCKED = Ruling.Verdict.BLOCKED
ACCEPTED = (
    "Not blocked, as the game is known to accept them: {}. "
    "Their reports stay; “Block even those that the game accepts” overrules this."
)


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        widget=ManyFilesInput,
        help_text="The game's JSON, saved game pages, tables of dates and sides, or zips of them: "
        f"up to {in_megabytes(MAX_PACKED_BYTES)} in all.",
    )


class TodayForm(forms.Form):
    puzzle = forms.CharField(error_messages={"required": "Type or paste the puzzle first."})

    @as_field_error()
    def clean_puzzle(self) -> File:
        return file_of_today(self.cleaned_data["puzzle"])


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin):
    list_display = ["sides", "day", "kind", "in_archive", "best_answer"]
    list_filter = ["kind", "is_hidden"]
    search_fields = ["sides", "best_answer", "day"]
    readonly_fields = ["sides", "day", "kind", "par", "editor_answer", "best_answer"]
    fields = [*readonly_fields, "is_hidden"]
    actions = ["solve_again", "hide", "show"]
    show_full_result_count = False

    @admin.display(description="in the archive", ordering="is_hidden")
    def in_archive(self, puzzle: Puzzle) -> str:
        return "Hidden" if puzzle.is_hidden else "Shown"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        """Find what the archive's search does, and any part of the sides, answer or day."""
        found, _ = super().get_search_results(request, queryset, search_term)
        if text := search_term.strip()[:MAX_BOARD_TEXT]:
            with suppress(InputError):
                found |= queryset.filter(matching(text))
        return found, False

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Import official puzzles. Other boards are added through the site's own form."""
        require(self.has_add_permission(request))
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        failures = []
        if form.is_valid():
            uploads = (File(upload.name, upload.read) for upload in form.cleaned_data["uploads"])
            outcome = self._import(request, uploads)
            failures = outcome.failures
            self.message_user(request, str(outcome), "warning" if failures else "success")
            if not failures:
                return redirect(return_url(self, request))
        context = {"title": "Import official puzzles", "button": "Import", "failures": failures}
        return admin_page(self, request, "admin/upload.html", form=form, **context)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("today/", view(self.today_view), name="puzzles_puzzle_today"),
            path("feed/", view(self.feed_view), name="puzzles_puzzle_feed"),
            *super().get_urls(),
        ]

    def feed_view(self, request: HttpRequest) -> HttpResponse:
        """Reopen the feed's missing and given-up days, and start a feed that was stopped."""
        require(self.has_add_permission(request))
        if request.method == "POST":
            feed.try_again()
            self.message_user(request, "The feed will try again in a moment.")
        return redirect("admin:index")

    def today_view(self, request: HttpRequest) -> HttpResponse:
        """Save what is in the home page's box, or show the box again with the cause."""
        require(self.has_add_permission(request))
        form = TodayForm(request.POST or None)
        if form.is_valid():
            outcome = self._import(request, [file := form.cleaned_data["puzzle"]])
            if puzzle := Puzzle.objects.filter(pk__in=outcome.ids[:BATCH_SIZE]).first():
                done = "Saved" if outcome.stored else "Already there"
                exact = " Its answers are exact." if puzzle.evidence_id else ""
                saved = format_html(SAVED, done, puzzle.play_url, puzzle, str(puzzle.day), exact)
                self.message_user(request, saved, messages.SUCCESS)
            if not outcome.failures:
                # The fragment tells today.js to forget its copy of the text.
                return redirect(reverse("admin:index", fragment="saved"))
            for failure in outcome.failures:  # each failure is worded for a file, not for the box
                cause = failure.removeprefix(f"{file.name}: ").removeprefix(DAMAGED)
                form.add_error("puzzle", cause)
        return admin_page(self, request, "admin/today.html", title="Today\u2019s puzzle", form=form)

    def _import(self, request: HttpRequest, files: Iterable[File]) -> ImportOutcome:
        outcome = import_files(puzzle_files(files))
        for notice in outcome.notices[:MOST_NOTICES]:
            self.message_user(request, notice, messages.WARNING)
        if more := outcome.notices[MOST_NOTICES:]:
            self.message_user(request, f"There are {len(more):,} more notices.", messages.WARNING)
        log_each(request, Puzzle.objects.in_bulk(outcome.stored).values(), ADDITION, "Imported.")
        return outcome

    @admin.action(description="Solve selected puzzles again", permissions=["change"])
    def solve_again(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        ids = list(queryset.values_list("pk", flat=True)[:BATCH_SIZE])
        Solution.objects.filter(puzzle__in=queryset).delete()
        later = queryset.update(source_stamp=0) - len(ids)  # upkeep solves these
        solve_if_stale(ids)
        rest = f" The other {later:,} will follow shortly." if later else ""
        self.message_user(request, f"Solved again: {len(ids):,}.{rest}")
        for puzzle in Puzzle.objects.filter(pk__in=ids, answer_count="")[:10]:
            self.message_user(request, f"{puzzle} is past the search budget.", messages.WARNING)

    @admin.action(description="Hide selected puzzles", permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self._set_hidden(request, queryset, True, "Hidden")

    @admin.action(description="Show selected puzzles", permissions=["change"])
    def show(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self._set_hidden(request, queryset, False, "Shown")

    def _set_hidden(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], is_hidden: bool, done: str
    ) -> None:
        changing = queryset.exclude(is_hidden=is_hidden)
        log_each(request, changing, CHANGE, f"{done}.")
        self.message_user(request, f"{done}: {changing.update(is_hidden=is_hidden):,}.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the puzzles. Their solutions go too, and need no permission."""
        names = [f"{p}, with its evidence" if p.evidence_id else str(p) for p in objs]
        return names, {"puzzles": len(names)}, set(), []


@admin.register(FeedDay)
class FeedDayAdmin(ReadOnlyAdmin):
    list_display = ["day", "state", "cause", "tries", "tried_at"]
    list_filter = ["state"]
    ordering = ["-day"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[FeedDay]:
        return super().get_queryset(request).filter(feed=feed.feed_key())

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(settings.PUZZLE_FEED) and super().has_module_permission(request)


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = [
        "word",
        "language_code",
        "count",
        "meaning",
        "the_game_said",
        "rulings",
        "last_board",
        "last_reported_at",
    ]
    search_fields = ["word"]
    actions = ["block", "block_anyway"]

    def get_list_display(self, request: HttpRequest) -> Any:
        may_look_up = self.admin_site.get_model_admin(Ruling).has_view_permission(request)
        return [*self.list_display, "lookup"] if may_look_up else self.list_display

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Read the evidence for all the words of the page in one pass."""
        page: Any = super().get_changelist_instance(request)
        said = describe_evidence([report.word for report in page.result_list])
        for report in page.result_list:
            is_english = report.language.is_english
            report.said = said[report.word] if is_english else f"Nothing: it is {report.language}."
            report.meanings = define([report.word], report.language)[0].meanings[:1]
        page.shows_wordnet = any(not m.is_ours for row in page.result_list for m in row.meanings)
        return page

    def meaning(self, report: Any) -> str | None:
        """Return the start of the likeliest meaning. The lookup has them all."""
        for meaning in report.meanings:
            return Truncator(f"{meaning.label_for(report.word)}: {meaning.text}").chars(90)
        return None

    def the_game_said(self, report: Any) -> str:
        return str(report.said)

    def rulings(self, report: Report) -> str:
        return ", ".join(f"{r.verdict} in {r.word_list or 'every list'}" for r in report.rulings())

    @admin.display(description="more")
    def lookup(self, report: Report) -> str:
        address = reverse("admin:solver_ruling_lookup", query={"word": report.word})
        return format_html('<a href="{}">Look up</a>', address)

    @admin.action(description="Block selected words in their language", permissions=["rule"])
    def block(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        accepted, _ = evidence_for([report.word for report in queryset.filter(language_code="en")])
        self.block_anyway(request, queryset.exclude(word__in=list(accepted), language_code="en"))
        if accepted:
            self.message_user(request, ACCEPTED.format(listed(sorted(accepted))), messages.WARNING)

    @admin.action(description="Block even those that the game accepts", permissions=["rule"])
    @transaction.atomic
    def block_anyway(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        changed: list[str] = []
        unchanged: list[str] = []
        own: list[Ruling] = []
        for report in queryset:
            (changed if _block(request, report) else unchanged).append(report.word)
            if offering := list(report.rulings().exclude(verdict=BLOCKED)):
                own += offering
            else:
                report.delete()
        if changed:
            self.message_user(
                request, f"Now ruled out for every list: {listed(changed)}.", "success"
            )
        if unchanged:
            self.message_user(request, f"Ruled out before: {listed(unchanged)}.")
        for ruling in own:
            notice = (
                f"“{ruling.word_list}” still offers {ruling.word}, by a ruling of its own, "
                "which outranks one for every list. Change that ruling; the report stays."
            )
            self.message_user(request, notice, messages.WARNING)

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["solver.add_ruling", "solver.change_ruling"])


def _block(request: HttpRequest, report: Report) -> bool:
    """Block the word in every list of its language, and return False if it was blocked already."""
    if report.rulings().filter(word_list=None, verdict=BLOCKED).exists():
        return False
    ruling, is_new = Ruling.objects.update_or_create(
        word=report.word,
        language_code=report.language_code,
        word_list=None,
        defaults={"verdict": BLOCKED},
    )
    log_each(request, [ruling], ADDITION if is_new else CHANGE, "Blocked, from a report.")
    return True


@admin.register(Solution)
class SolutionAdmin(ReadOnlyAdmin):
    # By name, as Django would link to them whether or not staff may follow.
    list_display = ["board", "source", "order", "is_current"]
    fields = ["board", "source", "order", "is_current", "result"]
    list_filter = ["word_list", "order"]
    list_select_related = ["puzzle", "word_list"]
    show_full_result_count = False

    def board(self, solution: Solution) -> str:
        return str(solution.puzzle)

    @admin.display(description="word list")
    def source(self, solution: Solution) -> str:
        return Source(solution.puzzle, solution.word_list).name

    @admin.display(boolean=True, description="up to date")
    def is_current(self, solution: Solution) -> bool:
        source = Source(solution.puzzle, solution.word_list)
        return solution.board_stamp == source.board_stamp(solution.puzzle.board)
