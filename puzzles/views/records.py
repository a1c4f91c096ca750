"""The page of the archive's records."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from puzzles.forms.archive import RecordsForm
from puzzles.models import Kind
from puzzles.services.records import kinds_with_records, records_of
from puzzles.solving.stale import count_stale


@require_safe
def records_page(request: HttpRequest) -> HttpResponse:
    """Show the records of official puzzles, or if there are none those of the daily boards."""
    asked, kinds = RecordsForm(request.GET).valid_data()["kind"], kinds_with_records()
    kind = asked if asked in Kind.values else next(iter(kinds), Kind.OFFICIAL.value)
    context = {"kind": kind, "kinds": kinds, "records": records_of(kind), "stale": count_stale()}
    return render(request, "archive/records.html", context)
