"""What the admin's own pages have in common."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse


def admin_page(
    model_admin: "admin.ModelAdmin[Any]", request: HttpRequest, template: str, **context: Any
) -> TemplateResponse:
    shared = {**model_admin.admin_site.each_context(request), "opts": model_admin.opts}
    return TemplateResponse(request, template, shared | context)


def require(permitted: bool) -> None:
    if not permitted:
        raise PermissionDenied
