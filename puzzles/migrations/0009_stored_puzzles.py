from typing import Any

from django.db import migrations

from solver.engine.languages import LANGUAGES


def give_puzzles_their_languages(apps: Any, schema_editor: Any) -> None:
    """Take the default list's language, or the first list's whose alphabet has the board."""
    lists = apps.get_model("solver", "WordList").objects.order_by("-is_default", "name")
    languages = [LANGUAGES[code] for code in lists.values_list("language_code", flat=True)]
    puzzles = apps.get_model("puzzles", "Puzzle").objects.exclude(kind="official")
    for pk, sides in list(puzzles.values_list("pk", "sides")):
        letters = sides.replace("-", "")
        suiting = (each for each in (*languages, *LANGUAGES.values()) if each.spells(letters))
        if (code := next((language.code for language in suiting), "en")) != "en":
            puzzles.filter(pk=pk).update(language_code=code)


def count_the_words_of_early_answers(apps: Any, schema_editor: Any) -> None:
    puzzles = apps.get_model("puzzles", "Puzzle").objects
    early = puzzles.filter(word_count=0).exclude(best_answer="")
    for pk, answer in list(early.values_list("pk", "best_answer")):
        puzzles.filter(pk=pk).update(word_count=len(answer.split()))


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0008_a_language_for_each_puzzle"),
        ("solver", "0008_stored_lists_and_rulings"),
    ]

    operations = [
        migrations.RunPython(give_puzzles_their_languages),
        migrations.RunPython(count_the_words_of_early_answers),
    ]
