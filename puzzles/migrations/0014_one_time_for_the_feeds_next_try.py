from datetime import timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Keep each feed's latest failure, and the reach of 30 days that it had."""
    for feed in apps.get_model("puzzles", "Feed").objects.all():
        feed.since = max(feed.since, timezone.now().date() - timedelta(30))
        if missed := feed.missedday_set.order_by("day").last():
            feed.failures, feed.cause = missed.failures, f"For {missed.day}: {missed.cause}"
        feed.save()


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0013_editors_answers_as_evidence"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="feed",
            name="delivered",
        ),
        migrations.AddField(
            model_name="feed",
            name="cause",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="feed",
            name="failures",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="feed",
            name="is_stopped",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="FeedDay",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("has_puzzle", models.BooleanField()),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to="puzzles.feed"
                    ),
                ),
            ],
        ),
        migrations.RunPython(carry_over),
        migrations.DeleteModel(
            name="MissedDay",
        ),
        migrations.AddConstraint(
            model_name="feedday",
            constraint=models.UniqueConstraint(fields=("feed", "day"), name="one_answer_a_day"),
        ),
    ]
