from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path

from solver.admin.pages import admin_page, require
from solver.forms import LookupForm, RulingForm
from solver.lookup import look_up
from solver.models import Ruling


@admin.register(Ruling)
class RulingAdmin(admin.ModelAdmin[Ruling]):
    form = RulingForm
    list_display = ["word", "verdict", "word_list"]
    list_filter = ["verdict", "word_list"]
    list_select_related = ["word_list"]
    search_fields = ["word"]
    empty_value_display = "Every list"

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(
            db_field, request, empty_label=self.empty_value_display, **kwargs
        )

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.lookup_view)
        return [path("lookup/", view, name="solver_ruling_lookup"), *super().get_urls()]

    def lookup_view(self, request: HttpRequest) -> HttpResponse:
        require(self.has_view_permission(request))
        form = LookupForm(request.GET or None)
        found = look_up(form.cleaned_data["word"]) if form.is_valid() else None
        template = "admin/solver/ruling/lookup.html"
        return admin_page(self, request, template, title="Look up a word", form=form, found=found)
