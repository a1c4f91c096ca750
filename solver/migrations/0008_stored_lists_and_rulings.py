from hashlib import sha256
from typing import Any

from django.db import migrations

from solver.engine.languages import LANGUAGES

# The built-in words, as each earlier release stored them.
RELEASED = ("da84b6b33a801cfa", "a66b2dc6027e7406", "21286836765333e7")


def mark_the_built_in_list(apps: Any, schema_editor: Any) -> None:
    """Let `english` follow the release, if it still has the words that a release gave it."""
    lists = apps.get_model("solver", "WordList").objects.filter(name__iexact="english")
    for contents in apps.get_model("solver", "Contents").objects.filter(word_list__in=lists):
        if sha256(contents.text.encode()).hexdigest()[:16] in RELEASED:
            lists.filter(pk=contents.pk).update(built_in="earlier")


def take_away_the_tiers_that_no_file_gave(apps: Any, schema_editor: Any) -> None:
    """An upload without tiers was stored as all common. Its words move to the fourth line."""
    for name in ("Contents", "Draft"):
        rows = apps.get_model("solver", name).objects
        for pk in list(rows.filter(text__endswith="\n\n").values_list("pk", flat=True)):
            words = rows.get(pk=pk).text.rstrip("\n")
            rows.filter(pk=pk).update(text=f"\n\n\n{words}")


def give_rulings_their_languages(apps: Any, schema_editor: Any) -> None:
    """A ruling for every list becomes one for each language in which it had an effect."""
    rulings = apps.get_model("solver", "Ruling").objects
    lists = apps.get_model("solver", "WordList").objects.order_by("-is_default", "name")
    general = {ruling.word: ruling for ruling in rulings.filter(word_list=None)}
    codes: dict[str, list[str]] = {word: [] for word in general}
    for word_list in lists:
        language, usual = LANGUAGES[word_list.language_code], LANGUAGES[lists[0].language_code]
        rulings.filter(word_list=word_list).update(language_code=language.code)
        own = general.keys() & word_list.contents.text.split()
        for word in filter(language.spells, general):
            if language == usual or word in own or not usual.spells(word):
                codes[word].append(language.code)
    for word, ruling in general.items():
        first, *others = dict.fromkeys(codes[word] or ["en"])
        rulings.filter(pk=ruling.pk).update(language_code=first)
        for code in others:
            rulings.create(word=word, verdict=ruling.verdict, language_code=code)


class Migration(migrations.Migration):
    dependencies = [("solver", "0007_a_language_for_each_ruling")]

    operations = [
        migrations.RunPython(mark_the_built_in_list),
        migrations.RunPython(take_away_the_tiers_that_no_file_gave),
        migrations.RunPython(give_rulings_their_languages),
    ]
