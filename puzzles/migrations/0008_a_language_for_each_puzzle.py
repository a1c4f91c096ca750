from django.db import migrations, models

import solver.models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0007_records_and_missed_days"),
    ]

    operations = [
        # These columns have left the model already, but not the table.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("feed", "cause", models.TextField(db_default="")),
                migrations.AddField("feed", "failures", models.PositiveIntegerField(db_default=0)),
            ]
        ),
        migrations.RemoveField("feed", "cause"),
        migrations.RemoveField("feed", "failures"),
        migrations.RemoveField(
            model_name="puzzle",
            name="format",
        ),
        migrations.RemoveField(
            model_name="solution",
            name="format",
        ),
        migrations.AddField(
            model_name="puzzle",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="answer_number",
            field=models.BigIntegerField(default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="best_is_flagged",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="has_perfect",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="shortest_answer",
            field=models.TextField(default="", editable=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="shortest_is_flagged",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="shortest_letters",
            field=models.PositiveSmallIntegerField(default=32767, editable=False),
        ),
        migrations.AlterField(
            model_name="report",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="word",
            field=models.CharField(max_length=64),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("word", "language_code"), name="one_report_a_word"
            ),
        ),
    ]
