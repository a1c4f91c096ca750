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
