from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from solver import lists
from solver.admin.pages import require
from solver.admin.uploads import UploadingAdmin
from solver.models import Ruling, WordList

DOUBLE_CLICK = timedelta(seconds=10)


@admin.register(WordList)
class WordListAdmin(UploadingAdmin):
    list_display = ["name", "language_code", "size", "standing"]
    readonly_fields = ["language_code", "size", "is_default"]
    actions = ["make_default", "copy"]

    @admin.display(description="for players")
    def standing(self, word_list: WordList) -> str:
        if word_list.is_default:
            return "The default"
        return "Hidden" if word_list.is_hidden else "On offer"

    def get_fields(self, request: HttpRequest, obj: WordList | None = None) -> Any:
        for_english = ["uses_evidence", "hides_offensive", "uses_costs"]
        fields = ["name", *self.readonly_fields, "is_hidden"]
        return fields + for_english if obj and obj.language.is_english else fields

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, str, Callable[..., HttpResponse]]] = [
            ("<object_id>/replace/", "replace", self.replace_view),
            ("<object_id>/download/", "download", self.download_view),
            ("confirm/<uuid:draft_id>/", "confirm", self.confirm_view),
        ]
        own = [
            path(route, self.admin_site.admin_view(view), name=f"solver_wordlist_{name}")
            for route, name, view in views
        ]
        return [*own, *super().get_urls()]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(self.has_add_permission(request))
        return self.upload_view(request, None)

    def replace_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        require(self.has_change_permission(request))
        return self.upload_view(request, self._find(request, object_id))

    def download_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        require(self.has_view_permission(request))
        word_list = self._find(request, object_id)
        filename = f"{slugify(word_list.name) or 'words'}.csv"
        return HttpResponse(
            "".join(lists.csv_lines(word_list.read_words())),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, filename)},
        )

    @admin.action(description="Make the selected list the default", permissions=["change"])
    def make_default(self, request: HttpRequest, queryset: QuerySet[WordList]) -> None:
        if len(queryset) != 1:
            self.message_user(request, "Select exactly one list.", messages.ERROR)
            return
        lists.make_default(queryset[0])
        self.log_change(request, queryset[0], "Made the default.")
        self.message_user(request, f"“{queryset[0]}” is now the default, and is not hidden.")

    @admin.action(description="Copy selected word lists", permissions=["add"])
    @transaction.atomic
    def copy(self, request: HttpRequest, queryset: QuerySet[WordList]) -> None:
        """Copy each list, unless this user has only just done so, as with a double click."""
        lately = LogEntry.objects.filter(user=request.user.pk)
        for original in queryset.select_for_update():
            note, since = f"Copied from “{original}”.", timezone.now() - DOUBLE_CLICK
            done = lately.filter(change_message=note, action_time__gt=since).first()
            copy = done and WordList.objects.filter(pk=int(done.object_id or 0)).first()
            if not copy:
                copy = lists.copy_list(original)
                self.log_addition(request, copy, note)
            self.message_user(request, f"Copied “{original}” to “{copy}”.")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Return a summary, as Django would load and list every solution of the lists."""
        rulings = Ruling.objects.filter(word_list__in=objs).count()
        protected = [
            f"“{word_list}” is the default. Make another list the default first."
            for word_list in objs
            if word_list.is_default
        ]
        counts = {"word lists": len(objs), "rulings": rulings}
        return [str(word_list) for word_list in objs], counts, set(), protected

    def _find(self, request: HttpRequest, object_id: str) -> WordList:
        if isinstance(word_list := self.get_object(request, object_id), WordList):
            return word_list
        raise Http404
