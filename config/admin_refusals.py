"""Refusing staff inside the admin, with a way back."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views import defaults

NOT_ALLOWED = "Your account does not have the permission for this. A superuser can give it."


def is_for_the_admin(request: HttpRequest) -> bool:
    return request.path.startswith(reverse("admin:index"))


def admin_refusal(request: HttpRequest, message: str, status: int, way_back: str) -> HttpResponse:
    context = {"title": "Nothing was changed", "message": message, "way_back": way_back}
    context = admin.site.each_context(request) | context
    return render(request, "admin/refusal.html", context, status=status)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_for_the_admin(request):
        return admin_refusal(request, NOT_ALLOWED, 403, reverse("admin:index"))
    return defaults.permission_denied(request, exception)
