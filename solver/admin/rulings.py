from contextlib import suppress
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from solver.admin.forms import LookupForm, RulingForm, ruling_language
from solver.admin.pages import admin_page, require
from solver.engine.errors import InputError
from solver.engine.languages import in_capitals, in_lower_case
from solver.lookup import look_up
from solver.models import Ruling, WordList


@admin.register(Ruling)
class RulingAdmin(admin.ModelAdmin):
    form = RulingForm
    list_display = ["word", "verdict", "word_list", "language_code"]
    list_filter = ["verdict", "word_list"]
    list_select_related = ["word_list"]
    search_fields = ["word"]
    empty_value_display = "Every list"

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(
            db_field, request, empty_label=self.empty_value_display, **kwargs
        )

    def get_fields(self, request: HttpRequest, obj: Ruling | None = None) -> Any:
        """Name the list to those who only view, as they may not be allowed to follow a link."""
        is_read_only = obj is not None and not self.has_change_permission(request)
        return ["word", "verdict", "applies_to" if is_read_only else "word_list", "language_code"]

    def applies_to(self, ruling: Ruling) -> str:
        return str(ruling.word_list or self.empty_value_display)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        if field := form.base_fields.get("word_list"):
            # Without Django's "+": a list is made by an upload, which does not return to a pop-up.
            field.widget = getattr(field.widget, "widget", field.widget)
        return form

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
        found = look_up(form.cleaned_data["word"]) if form.is_valid() else None
        template = "admin/solver/ruling/lookup.html"
        return admin_page(self, request, template, title="Look up a word", form=form, found=found)
