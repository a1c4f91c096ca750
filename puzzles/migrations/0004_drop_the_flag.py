from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0003_kind"),
        ("solver", "0002_ruling_help"),
    ]

    operations = [
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("since", models.DateField()),
                ("due_at", models.DateTimeField()),
                ("succeeded_at", models.DateTimeField(null=True)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("cause", models.TextField(blank=True)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="puzzle",
            name="one_official_puzzle_a_day",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="official_by_day",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="entered_by_day",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="official_by_difficulty",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="entered_by_difficulty",
        ),
        migrations.RemoveField(
            model_name="puzzle",
            name="is_official",
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["kind", "day", "id"], name="by_kind_and_day"),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["kind", "difficulty", "id"], name="by_kind_and_difficulty"),
        ),
        migrations.AddConstraint(
            model_name="puzzle",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "entered"), _negated=True),
                fields=("day", "kind"),
                name="one_of_a_kind_a_day",
            ),
        ),
    ]
