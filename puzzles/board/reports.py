from django.db import transaction
from django.db.models import QuerySet

from puzzles.models import Report
from solver.models import Ruling


@transaction.atomic
def block_reported(reports: QuerySet[Report]) -> list[str]:
    """Turn reports into rulings for every list."""
    words = [report.word for report in reports]
    for word in words:
        blocked = {"verdict": Ruling.Verdict.BLOCKED}
        Ruling.objects.update_or_create(word=word, word_list=None, defaults=blocked)
    reports.delete()
    return words
