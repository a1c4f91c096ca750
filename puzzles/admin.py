from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from puzzles.board.reports import block_reported
from puzzles.models import Puzzle, Report, Solution
from puzzles.official.finding import File, puzzle_files
from puzzles.official.importing import import_files
from puzzles.solving import Source
from puzzles.solving.stale import BATCH_SIZE, forget_solutions, solve_those_behind
from solver.admin.pages import admin_page, require
from solver.files.unpacking import MAX_PACKED_BYTES, in_megabytes


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        widget=ManyFilesInput,
        help_text="The game's JSON, saved game pages, or zips of them: "
        f"up to {in_megabytes(MAX_PACKED_BYTES)} in all.",
    )


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin[Puzzle]):
    list_display = ["sides", "day", "kind", "is_hidden", "best_answer"]
    list_filter = ["kind", "is_hidden"]
    search_fields = ["sides", "best_answer", "day"]
    readonly_fields = ["sides", "day", "kind", "par", "editor_answer", "best_answer"]
    fields = [*readonly_fields, "is_hidden"]
    actions = ["solve_again", "hide", "show"]
    show_full_result_count = False

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Players add boards through the site's form; staff add official puzzles."""
        require(self.has_add_permission(request))
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        failures = []
        if form.is_valid():
            uploads = (File(upload.name, upload.read) for upload in form.cleaned_data["uploads"])
            outcome = import_files(puzzle_files(uploads))
            failures = outcome.failures
            self.message_user(request, str(outcome), "warning" if failures else "success")
            if not failures:
                return redirect("admin:puzzles_puzzle_changelist")
        context = {"title": "Import official puzzles", "button": "Import", "failures": failures}
        return admin_page(self, request, "admin/upload.html", form=form, **context)

    @admin.action(description="Solve selected puzzles again", permissions=["change"])
    def solve_again(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        ids = list(queryset.values_list("pk", flat=True)[:BATCH_SIZE])
        later = forget_solutions(queryset) - len(ids)
        solve_those_behind(ids)
        rest = f" The other {later:,} will follow shortly." if later else ""
        self.message_user(request, f"Solved again: {len(ids):,}.{rest}")
        for puzzle in Puzzle.objects.filter(pk__in=ids, answer_count="")[:10]:
            self.message_user(request, f"{puzzle} is past the search budget.", messages.WARNING)

    @admin.action(description="Hide selected puzzles", permissions=["change"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self.message_user(request, f"Hidden: {queryset.update(is_hidden=True):,}.")

    @admin.action(description="Show selected puzzles", permissions=["change"])
    def show(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        self.message_user(request, f"Shown: {queryset.update(is_hidden=False):,}.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Cached solutions go with their puzzle, and need no permission of their own."""
        names = [f"{p}, with its evidence" if p.evidence_id else str(p) for p in objs]
        return names, {"puzzles": len(names)}, set(), []


class ReadOnlyAdmin(admin.ModelAdmin[Any]):
    """For rows that the site writes, and staff only read or delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Solution)
class SolutionAdmin(ReadOnlyAdmin):
    list_display = ["puzzle", "word_list", "order", "is_current"]
    list_filter = ["word_list", "order"]
    list_select_related = ["puzzle", "word_list"]
    empty_value_display = "official"
    show_full_result_count = False

    @admin.display(boolean=True, description="up to date")
    def is_current(self, solution: Solution) -> bool:
        return solution.stamp == Source(solution.puzzle, solution.word_list).stamp


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["word", "count", "last_board", "last_reported_at", "lookup"]
    search_fields = ["word"]
    actions = ["block"]

    @admin.display(description="what is known")
    def lookup(self, report: Report) -> str:
        address = reverse("admin:solver_ruling_lookup", query={"word": report.word})
        return format_html('<a href="{}">Look up</a>', address)

    @admin.action(description="Block selected words in every list", permissions=["rule"])
    def block(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        self.message_user(request, f"Blocked: {', '.join(block_reported(queryset))}.")

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["solver.add_ruling", "solver.change_ruling"])
