import django.db.models.deletion
from django.db import migrations, models

import solver.models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0006_drafts_keep_their_options"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="ruling",
            name="one_ruling_for_every_list",
        ),
        migrations.AddField(
            model_name="ruling",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.AddField(
            model_name="wordlist",
            name="built_in",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.AlterField(
            model_name="draft",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="draft",
            name="options",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="ruling",
            name="word_list",
            field=models.ForeignKey(
                blank=True,
                help_text="A ruling for one list outranks one for every list of its language. A word that is blocked in every list still counts in an official puzzle's own dictionary, but is not put forward there.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="solver.wordlist",
            ),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="language_code",
            field=models.CharField(
                choices=solver.models.language_choices,
                default="en",
                max_length=8,
                verbose_name="language",
            ),
        ),
        migrations.AlterField(
            model_name="wordlist",
            name="uses_costs",
            field=models.BooleanField(
                default=False,
                help_text="For English lists. Among equally familiar answers, those with plurals and rarer words come later. A list without tiers does this in any case.",
                verbose_name="prefers words that come to mind",
            ),
        ),
        migrations.AddConstraint(
            model_name="ruling",
            constraint=models.UniqueConstraint(
                condition=models.Q(("word_list", None)),
                fields=("word", "language_code"),
                name="one_ruling_for_every_list",
                violation_error_message="This word already has a ruling for every list.",
            ),
        ),
    ]
