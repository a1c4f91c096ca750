from typing import Any

from django.db import migrations, models

import solver.models


def copy_languages(apps: Any, schema_editor: Any) -> None:
    contents = apps.get_model("solver", "Contents").objects
    for pk, code in apps.get_model("solver", "WordList").objects.values_list("pk", "language_code"):
        contents.filter(word_list=pk).update(language_code=code)


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0010_the_published_revision"),
    ]

    operations = [
        migrations.AddField(
            model_name="contents",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.RunPython(copy_languages),
    ]
