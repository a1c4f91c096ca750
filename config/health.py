import logging

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from solver.models import WordList

logger = logging.getLogger(__name__)


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """200 if this process could solve a board now."""
    try:
        problem = None if WordList.objects.filter(is_default=True).exists() else "no word list"
    except DatabaseError:
        logger.exception("The health check could not read the database")
        problem = "no database"
    return HttpResponse(problem or "ok", "text/plain", status=503 if problem else 200)
