import uuid
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from solver import lists
from solver.admin.forms import LayoutForm, NewListForm, ReplaceForm
from solver.admin.pages import admin_page, require, return_url
from solver.files.wordfile import Reading
from solver.models import Draft, Ruling, WordList

EXPIRED = "Nothing was saved: that upload has expired, or its list is gone. Upload the file again."


@admin.register(WordList)
class WordListAdmin(admin.ModelAdmin):
    list_display = ["name", "language_code", "size", "is_default", "is_hidden", "uses_evidence"]
    readonly_fields = ["language_code", "size", "is_default"]
    actions = ["make_default", "copy"]

    def get_fields(self, request: HttpRequest, obj: WordList | None = None) -> Any:
        for_english = ["uses_evidence", "hides_offensive", "uses_costs"]
        fields = ["name", *self.readonly_fields, "is_hidden"]
        return fields + for_english if obj and obj.language.is_english else fields

    def get_urls(self) -> list[URLPattern]:
        views: list[tuple[str, str, Callable[..., HttpResponse]]] = [
            ("<object_id>/replace/", "replace", self.replace_view),
            ("<object_id>/download/", "download", self.download_view),
            ("confirm/<uuid:draft_id>/", "confirm", require_POST(self.confirm_view)),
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
        return self._upload(request, None)

    def replace_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        require(self.has_change_permission(request))
        return self._upload(request, self._find(request, object_id))

    def confirm_view(self, request: HttpRequest, draft_id: uuid.UUID) -> HttpResponse:
        """Save the upload, or with `again` read it another way."""
        draft = lists.waiting_drafts().filter(pk=draft_id).first()
        if draft is None:
            if Draft.objects.filter(pk=draft_id, is_saved=True).exists():
                self.message_user(request, "That upload is already saved.")
            else:
                self.message_user(request, EXPIRED, messages.ERROR)
            return redirect(return_url(self, request))
        require(
            self.has_change_permission(request)
            if draft.replaces
            else self.has_add_permission(request)
        )
        if "again" in request.POST:
            return self._read_again(request, draft)
        if not draft.replaces and WordList.objects.named(draft.name).exists():
            taken = f"Nothing was saved: meanwhile, a list “{draft}” was made."
            self.message_user(request, taken, messages.ERROR)
        elif draft.replaces:
            self.log_change(request, self._save(request, draft), "Replaced the words.")
        else:
            self.log_addition(request, self._save(request, draft), "Uploaded.")
        return redirect(return_url(self, request))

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
    def copy(self, request: HttpRequest, queryset: QuerySet[WordList]) -> None:
        for original in queryset:
            copy = lists.copy_list(original)
            self.log_addition(request, copy, "Copied.")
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

    def _upload(self, request: HttpRequest, replaces: WordList | None) -> HttpResponse:
        """Show the form, and then the preview, from which `confirm_view` takes over."""
        form_class = ReplaceForm if replaces else NewListForm
        if request.method == "POST":
            form = form_class(request.POST, request.FILES)
        else:
            form = form_class(initial={"language": replaces and replaces.language_code})
        title = f"Replace the words of {replaces}" if replaces else "Upload a word list"
        if not form.is_valid():
            template = "admin/upload.html"
            return admin_page(self, request, template, title=title, form=form, button="Preview")
        name = replaces.name if replaces else form.cleaned_data["name"]
        draft = form.make_draft(name, replaces)
        return self._preview(request, draft, LayoutForm(initial=request.POST.dict()), form.reading)

    def _read_again(self, request: HttpRequest, draft: Draft) -> HttpResponse:
        form = LayoutForm(request.POST)
        form.upload = bytes(draft.upload)
        if not form.is_valid():
            return self._preview(request, draft, form, None)
        # A new draft, so that the Save of an earlier preview never saves what it did not show.
        again = form.make_draft(draft.name, draft.replaces)
        return self._preview(request, again, form, form.reading)

    def _preview(
        self, request: HttpRequest, draft: Draft, form: LayoutForm, reading: Reading | None
    ) -> HttpResponse:
        context = {"title": f"Preview of {draft}", "draft": draft, "form": form, "reading": reading}
        return admin_page(self, request, "admin/solver/wordlist/preview.html", **context)

    def _save(self, request: HttpRequest, draft: Draft) -> WordList:
        word_list = lists.apply_draft(draft)
        self.message_user(request, f"“{word_list}” now has {word_list.size:,} words.", "success")
        return word_list
