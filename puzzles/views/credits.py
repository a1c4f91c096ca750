"""The page that credits WordNet, with the notice that its licence asks for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from solver.meanings.wordnet import wordnet_notice


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html", {"notice": wordnet_notice()})
