from typing import Any

from django.db import migrations, models


def switch_on_for_the_built_in_list(apps: Any, schema_editor: Any) -> None:
    """Under another name, or as a copy, the list is known by its use of the game's evidence."""
    is_built_in = models.Q(name__iexact="english") | models.Q(uses_evidence=True)
    apps.get_model("solver", "WordList").objects.filter(is_built_in).update(uses_costs=True)


class Migration(migrations.Migration):
    dependencies = [("solver", "0003_drafts_keep_their_upload")]

    operations = [
        migrations.AddField(
            "wordlist",
            "uses_costs",
            models.BooleanField(
                db_default=False,
                default=False,
                help_text="For English lists. Among equally familiar answers, those with plurals and rarer words come later. Otherwise the shortest is the best.",
                verbose_name="prefers words that come to mind",
            ),
        ),
        migrations.RunPython(switch_on_for_the_built_in_list, migrations.RunPython.noop),
    ]
