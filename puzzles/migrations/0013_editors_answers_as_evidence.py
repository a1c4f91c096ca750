from typing import Any

from django.db import migrations


def copy_answers(apps: Any, schema_editor: Any) -> None:
    answer = apps.get_model("solver", "EditorsAnswer")
    puzzles = apps.get_model("puzzles", "Puzzle").objects.exclude(editor_answer="")
    rows = puzzles.values_list("identity", "editor_answer")
    answer.objects.bulk_create(answer(board=board, words=words) for board, words in rows)


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0012_indexes_for_the_filters"),
        ("solver", "0012_editors_answers"),
    ]

    operations = [migrations.RunPython(copy_answers)]
