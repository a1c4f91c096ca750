import logging
import os

from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError, connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()


def index_default_list() -> None:
    """Before the first request, so that no visitor waits for it."""
    from solver.lexicons import lexicon_of  # models can only be imported after Django's set-up
    from solver.models import WordList

    try:
        for word_list in WordList.objects.filter(is_default=True):
            lexicon_of(word_list)
    except DatabaseError as error:
        logging.getLogger(__name__).warning("No word list yet; run the setup command: %s", error)
    connections.close_all()  # forked workers must not share a connection


index_default_list()
