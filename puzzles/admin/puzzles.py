from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from puzzles.models import Puzzle
from puzzles.official.files import File, puzzle_files
from puzzles.official.importing import import_files
from puzzles.services.archive_search import search_archive
from puzzles.solving.stale import BATCH_SIZE, forget_solutions, solve_if_stale
from solver.admin import admin_page, log_each, require, return_url
from solver.engine.errors import InputError
from solver.engine.spelling import MAX_BOARD_TEXT
from solver.files import MAX_PACKED_BYTES, in_megabytes


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ImportForm(forms.Form):
    uploads = forms.Field(
        label="Files",
        widget=ManyFilesInput,
        help_text="The game's JSON, saved game pages, tables of dates and sides, or zips of them: "
        f"up to {in_megabytes(MAX_PACKED_BYTES)} in all.",
    )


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
                found |= queryset.filter(pk__in=search_archive(Puzzle.objects.all(), text))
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
            outcome = import_files(puzzle_files(uploads))
            failures = outcome.failures
            self.message_user(request, str(outcome), "warning" if failures else "success")
            for notice in outcome.notices:
                self.message_user(request, notice, messages.WARNING)
            log_each(
                request, Puzzle.objects.in_bulk(outcome.stored).values(), ADDITION, "Imported."
            )
            if not failures:
                return redirect(return_url(self, request))
        context = {"title": "Import official puzzles", "button": "Import", "failures": failures}
        return admin_page(self, request, "admin/upload.html", form=form, **context)

    @admin.action(description="Solve selected puzzles again", permissions=["change"])
    def solve_again(self, request: HttpRequest, queryset: QuerySet[Puzzle]) -> None:
        ids = list(queryset.values_list("pk", flat=True)[:BATCH_SIZE])
        later = forget_solutions(queryset) - len(ids)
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
