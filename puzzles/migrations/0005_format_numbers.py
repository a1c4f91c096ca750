from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0004_drop_the_flag")]

    operations = [
        # The column keeps its name, so that the release before can go on running beside this one.
        migrations.AlterField(
            "puzzle",
            "best_is_shunned",
            models.BooleanField(db_column="best_is_shunned", default=False, editable=False),
        ),
        migrations.RenameField("puzzle", "best_is_shunned", "best_is_flagged"),
        migrations.AddField(
            "puzzle", "format", models.PositiveSmallIntegerField(db_default=0, editable=False)
        ),
        migrations.AddField(
            "puzzle",
            "exceeded_budget",
            models.BigIntegerField(db_index=True, editable=False, null=True),
        ),
        migrations.AddField("solution", "format", models.PositiveSmallIntegerField(db_default=0)),
    ]
