"""Players' reports, and turning them into rulings."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import ADDITION, CHANGE
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from puzzles.models import Report
from solver.admin import ReadOnlyAdmin, log_each
from solver.lexicons import describe_evidence, evidence_for
from solver.meanings.definitions import Definition, define
from solver.models import Ruling
from solver.wording import listed

BLOCKED = Ruling.Verdict.BLOCKED
ACCEPTED = (
    "Not blocked, as the game is known to accept them: {}. "
    "Their reports stay; “Block even those that the game accepts” overrules this."
)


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
        return [*self.list_display, *["lookup"] * may_look_up]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Read the evidence, the rulings and the meanings for all the words of the page at once."""
        page = super().get_changelist_instance(request)
        words = [report.word for report in page.result_list]
        english = [report.word for report in page.result_list if report.language.is_english]
        said, definitions = (
            describe_evidence(english),
            dict(zip(english, define(english), strict=True)),
        )
        rulings = Ruling.objects.filter(word__in=words).select_related("word_list")
        for report in page.result_list:
            is_english = report.language.is_english
            report.definition = definitions[report.word] if is_english else Definition(report.word)
            report.said = said[report.word] if is_english else f"Nothing: it is {report.language}."
            report.ruled = [
                r for r in rulings if (r.word, r.language) == (report.word, report.language)
            ]
        return page

    def meaning(self, report: Any) -> str | None:
        """Return the start of the likeliest meaning. The lookup has them all."""
        for meaning in report.definition.meanings[:1]:
            return Truncator(f"{meaning.label_for(report.word)}: {meaning.text}").chars(90)
        return None

    def the_game_said(self, report: Any) -> str:
        return str(report.said)

    def rulings(self, report: Any) -> str:
        return ", ".join(f"{r.verdict} in {r.word_list or 'every list'}" for r in report.ruled)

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
            rulings = Ruling.objects.filter(word=report.word, language_code=report.language_code)
            if offering := list(rulings.exclude(verdict=BLOCKED)):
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
    scope: dict[str, Any] = {
        "word": report.word,
        "language_code": report.language_code,
        "word_list": None,
    }
    if Ruling.objects.filter(**scope, verdict=BLOCKED).exists():
        return False
    ruling, is_new = Ruling.objects.update_or_create(**scope, defaults={"verdict": BLOCKED})
    log_each(request, [ruling], ADDITION if is_new else CHANGE, "Blocked, from a report.")
    return True
