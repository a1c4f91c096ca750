"""What the admin's own pages have in common."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse


def admin_page(
    model_admin: admin.ModelAdmin, request: HttpRequest, template: str, **context: Any
) -> TemplateResponse:
    shared = model_admin.admin_site.each_context(request) | {
        "opts": model_admin.opts,
        "may_list": model_admin.has_view_permission(request),
        "way_back": way_back(model_admin, request),
    }
    return TemplateResponse(request, template, shared | context)


def way_back(model_admin: admin.ModelAdmin, request: HttpRequest) -> str:
    """The list of the model, or the home page for staff who may not see that."""
    opts = model_admin.opts
    if model_admin.has_view_permission(request):
        return reverse(f"admin:{opts.app_label}_{opts.model_name}_changelist")
    return reverse("admin:index")


def require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied


def log_each(request: HttpRequest, objects: Iterable[Model], action: int, message: str) -> None:
    """In the history of each, with one query."""
    if request.user.pk and (listed := list(objects)):
        LogEntry.objects.log_actions(request.user.pk, listed, action, message)


class ReadOnlyAdmin(admin.ModelAdmin):
    """For rows that the site writes, and staff only read or delete."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
