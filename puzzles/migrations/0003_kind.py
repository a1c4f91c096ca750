from typing import Any

from django.db import migrations, models


def set_kinds(apps: Any, schema_editor: Any) -> None:
    apps.get_model("puzzles", "Puzzle").objects.filter(is_official=True).update(kind="official")


def set_flags(apps: Any, schema_editor: Any) -> None:
    apps.get_model("puzzles", "Puzzle").objects.filter(kind="official").update(is_official=True)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0002_stamps")]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="kind",
            field=models.CharField(
                choices=[
                    ("official", "Official"),
                    ("daily", "Our daily board"),
                    ("entered", "Entered"),
                ],
                default="entered",
                max_length=10,
            ),
        ),
        migrations.RunPython(set_kinds, set_flags),
    ]
