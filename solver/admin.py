"""The admin's pages for word lists, their uploads and rulings."""

import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from solver import wordlists
from solver.engine.errors import InputError
from solver.engine.languages import LANGUAGES, in_capitals, in_lower_case
from solver.forms import (
    LayoutForm,
    LookupForm,
    NewListForm,
    ReplaceForm,
    RulingForm,
    options_in,
    ruling_language,
)
from solver.lexicons import describe_evidence, lexicon_of, rulings_for
from solver.meanings.definitions import define
from solver.models import Draft, Ruling, WordList
from solver.offensive import is_offensive

EXPIRED = "Nothing was saved: that upload has expired, or its list is gone. Upload the file again."
OPTIONS_CHANGED = "Nothing was saved, as an option had changed. Check this preview, and save again."
OVERTAKEN = (
    "Nothing was saved, as someone has replaced this list\u2019s words since your preview. "
    "Save again to replace theirs."
)

DOUBLE_CLICK = timedelta(seconds=10)


def admin_page(
    model_admin: admin.ModelAdmin, request: HttpRequest, template: str, **context: Any
) -> TemplateResponse:
    shared = model_admin.admin_site.each_context(request) | {
        "opts": model_admin.opts,
        "may_list": model_admin.has_view_permission(request),
        "return_url": return_url(model_admin, request),
    }
    return TemplateResponse(request, template, shared | context)


def return_url(model_admin: admin.ModelAdmin, request: HttpRequest) -> str:
    """Return the address of the model's list, or of the home page if staff may not see that."""
    opts = model_admin.opts
    if model_admin.has_view_permission(request):
        return reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
    return reverse("admin:index")


def require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied


def log_each(request: HttpRequest, objects: Iterable[Model], action: int, message: str) -> None:
    """Add a line to the history of each object, with one query."""
    if request.user.pk and (listed := list(objects)):
        LogEntry.objects.log_actions(request.user.pk, listed, action, message)


class ReadOnlyAdmin(admin.ModelAdmin):
    """For rows that the site writes, and staff only read or delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class UploadingAdmin(admin.ModelAdmin):
    """Uploading a word list: the form, the preview, and saving what the preview showed."""

    def upload_view(self, request: HttpRequest, replaces: WordList | None) -> HttpResponse:
        """Show the form, and then the preview, from which `confirm_view` takes over."""
        form_class = ReplaceForm if replaces else NewListForm
        if request.method == "POST":
            form = form_class(request.POST, request.FILES)
        else:
            form = form_class(initial={"language": replaces and replaces.language_code})
        if not form.is_valid():
            title = f"Replace the words of {replaces}" if replaces else "Upload a word list"
            template = "admin/upload.html"
            return admin_page(self, request, template, title=title, form=form, button="Preview")
        name = replaces.name if replaces else form.cleaned_data["name"]
        return self._preview(request, form.save_to(Draft(name=name, replaces=replaces)), form)

    def confirm_view(self, request: HttpRequest, draft_id: uuid.UUID) -> HttpResponse:
        """Save the upload, or show its preview again. Signing in leads back here with a GET."""
        draft = wordlists.waiting_drafts().filter(pk=draft_id).first()
        if draft is None:
            if Draft.objects.filter(pk=draft_id, is_saved=True).exists():
                self.message_user(request, "That upload is already saved.")
            else:
                self.message_user(request, EXPIRED, messages.ERROR)
            return redirect(return_url(self, request))
        may = self.has_change_permission if draft.replaces else self.has_add_permission
        require(may(request))
        is_posted = request.POST.keys() & {"again", *LayoutForm.base_fields}
        options = options_in(request.POST) if is_posted else draft.options
        if request.method != "POST" or "again" in request.POST or not draft.text:
            return self._read_again(request, draft, options)
        if options != draft.options:
            return self._read_again(request, draft, options, OPTIONS_CHANGED)
        return self._save(request, draft)

    def _save(self, request: HttpRequest, draft: Draft) -> HttpResponse:
        if not draft.replaces and WordList.objects.named(draft.name).exists():
            taken = f"Nothing was saved: meanwhile, a list “{draft}” was made."
            self.message_user(request, taken, messages.ERROR)
            return redirect(return_url(self, request))
        try:
            word_list = wordlists.apply_draft(draft)
        except wordlists.OvertakenError:
            return self._read_again(request, draft, draft.options, OVERTAKEN)
        if draft.replaces:
            self.log_change(request, word_list, "Replaced the words.")
        else:
            self.log_addition(request, word_list, "Uploaded.")
        self.message_user(request, f"“{word_list}” now has {word_list.size:,} words.", "success")
        return redirect(return_url(self, request))

    def _read_again(
        self, request: HttpRequest, draft: Draft, options: Mapping[str, str], reason: str = ""
    ) -> HttpResponse:
        if reason:
            self.message_user(request, reason, messages.WARNING)
        form = LayoutForm(options)
        form.upload = bytes(draft.upload)
        if form.is_valid() and request.method == "POST":
            # An earlier preview posts other options, and so can no longer be saved.
            form.save_to(draft)
        return self._preview(request, draft, form)

    def _preview(self, request: HttpRequest, draft: Draft, read: LayoutForm) -> HttpResponse:
        form = read if read.errors else LayoutForm(initial=draft.options)
        context = {"draft": draft, "form": form, "reading": read.reading, "doubt": read.doubt}
        shown = read.reading or read.doubt
        context |= {"title": f"Preview of {draft}", "rows": shown.rows if shown else []}
        return admin_page(self, request, "admin/solver/wordlist/preview.html", **context)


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

    def save_model(self, request: HttpRequest, obj: WordList, form: Any, change: bool) -> None:
        obj.save(has_same_words={*form.changed_data} <= {"name", "is_hidden"})

    def get_urls(self) -> list[URLPattern]:
        view, name = self.admin_site.admin_view, "solver_wordlist"
        return [
            path("<int:pk>/replace/", view(self.replace_view), name=f"{name}_replace"),
            path("<int:pk>/download/", view(self.download_view), name=f"{name}_download"),
            path("confirm/<uuid:draft_id>/", view(self.confirm_view), name=f"{name}_confirm"),
            *super().get_urls(),
        ]

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(self.has_add_permission(request))
        return self.upload_view(request, None)

    def replace_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        return self.upload_view(request, get_object_or_404(WordList, pk=pk))

    def download_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_view_permission(request))
        word_list = get_object_or_404(WordList, pk=pk)
        # The words are letters alone, so none needs quoting.
        words = sorted(
            word_list.read_words(), key=lambda each: word_list.language.sort_key(each[0])
        )
        lines = (f"{word},{'' if tier is None else tier.label}\n" for word, tier in words)
        filename = f"{slugify(word_list.name) or 'words'}.csv"
        return HttpResponse(
            "".join(["word,tier\n", *lines]),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, filename)},
        )

    @admin.action(description="Make the selected list the default", permissions=["change"])
    def make_default(self, request: HttpRequest, queryset: QuerySet[WordList]) -> None:
        if len(queryset) != 1:
            self.message_user(request, "Select exactly one list.", messages.ERROR)
            return
        wordlists.make_default(queryset[0])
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
                copy = wordlists.copy_list(original)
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


@admin.register(Ruling)
class RulingAdmin(admin.ModelAdmin):
    form = RulingForm
    list_display = ["word", "verdict", "word_list", "language_code"]
    list_filter = ["verdict", "word_list"]
    list_select_related = ["word_list"]
    search_fields = ["word"]
    empty_value_display = "Every list"

    def get_fields(self, request: HttpRequest, obj: Ruling | None = None) -> Any:
        """Name the list to those who only view, as they may not be allowed to follow a link."""
        is_read_only = obj is not None and not self.has_change_permission(request)
        return ["word", "verdict", "applies_to" if is_read_only else "word_list", "language_code"]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        """Fold the search as each language folds its words, so that “canción” finds CANCION."""
        found = Q(pk=None)
        for code, language in LANGUAGES.items():
            found |= Q(language_code=code, word__contains=language.fold(search_term.strip()))
        return queryset.filter(found), False

    def applies_to(self, ruling: Ruling) -> str:
        return str(ruling.word_list or self.empty_value_display)

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        # Without Django's "+": a list is made by an upload, which does not return to a pop-up.
        if db_field.name == "word_list":
            return db_field.formfield(empty_label=self.empty_value_display)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        """Add a ruling, or go to the one that the word has already."""
        asked = request.POST or request.GET
        scopes = {"": None} | {str(each.pk): each for each in WordList.objects.all()}
        ruling = None
        with suppress(InputError, KeyError):  # which the form will explain
            word_list = scopes[asked.get("word_list", "")]
            word = in_lower_case(asked.get("word", "").strip())
            language = ruling_language(word, word_list, asked.get("language_code", ""))
            ruling = Ruling.objects.filter(
                word=language.spell(word), word_list=word_list, language_code=language.code
            ).first()
        if ruling is None or not self.has_view_permission(request):
            return super().add_view(request, form_url, extra_context)
        where = f"“{ruling.word_list}”" if ruling.word_list else "every list"
        notice = (
            f"{in_capitals(ruling.word)} already has a ruling for {where}. Here it is, unchanged."
        )
        self.message_user(request, notice, messages.WARNING)
        return redirect("admin:solver_ruling_change", ruling.pk)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.lookup_view)
        return [path("lookup/", view, name="solver_ruling_lookup"), *super().get_urls()]

    def lookup_view(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        form = LookupForm(request.GET or None)
        found = _look_up(form.cleaned_data["word"]) if form.is_valid() else {}
        template = "admin/solver/ruling/lookup.html"
        return admin_page(self, request, template, title="Look up a word", form=form, **found)


def _look_up(typed: str) -> dict[str, Any]:
    """Return what the lists, the rulings, the game and WordNet say of a word."""
    language = WordList.objects.language_of(typed)
    word, rows = language.fold(typed), []
    for word_list in WordList.objects.all():
        if word_list.language.spells(text := word_list.language.fold(typed)):
            uploaded = [tier for each, tier in word_list.read_words() if each == text]
            offered = lexicon_of(word_list).ruled(rulings_for(word_list)).word(text)
            rows.append((word_list, text, in_capitals(text), uploaded, offered))
    meanings = define([word], language)[0].meanings[:8]
    return {
        "word": word,
        "language": language,
        "rows": rows,
        "rulings": Ruling.objects.filter(word__in=[word, *(row[1] for row in rows)]),
        "evidence": describe_evidence([word])[word] if language.is_english else "",
        "meanings": [(m.label_for(word), m.text) for m in meanings],
        "shows_wordnet": not all(meaning.is_ours for meaning in meanings),
        "shown": in_capitals(word),
        "dictionary_url": language.dictionary_url(word),
        "is_offensive": is_offensive(word, language),
    }
