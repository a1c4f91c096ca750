from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Keep each day that was settled. The old count of failures was of rounds, not of days."""
    days = apps.get_model("puzzles", "FeedDay").objects
    days.filter(has_puzzle=True).update(state="done", tries=1)
    days.filter(has_puzzle=False).update(state="missing", tries=1, cause="The server said 404.")
    apps.get_model("puzzles", "Feed").objects.update(failures=0)


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0015_a_name_for_each_stamp"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="feedday",
            options={"verbose_name": "day of the feed", "verbose_name_plural": "days of the feed"},
        ),
        migrations.AddField(
            model_name="feed",
            name="leased_until",
            field=models.DateTimeField(default=LONG_AGO),
        ),
        migrations.AddField(
            model_name="feed",
            name="paused_until",
            field=models.DateTimeField(default=LONG_AGO),
        ),
        migrations.AddField(
            model_name="feedday",
            name="cause",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="feedday",
            name="due_at",
            field=models.DateTimeField(default=LONG_AGO),
        ),
        migrations.AddField(
            model_name="feedday",
            name="state",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("done", "Done"),
                    ("missing", "Missing"),
                    ("given up", "Given up"),
                ],
                default="waiting",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="feedday",
            name="tried_at",
            field=models.DateTimeField(null=True, verbose_name="last tried"),
        ),
        migrations.AddField(
            model_name="feedday",
            name="tries",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="feed",
            name="due_at",
            field=models.DateTimeField(default=LONG_AGO),
        ),
        migrations.RunPython(carry_over),
        migrations.RemoveField(
            model_name="feedday",
            name="has_puzzle",
        ),
    ]
