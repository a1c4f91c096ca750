from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="solution",
            name="revision",
        ),
        migrations.AddField(
            model_name="puzzle",
            name="best_is_shunned",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="stamp",
            field=models.BigIntegerField(db_index=True, default=0, editable=False),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="word_count",
            field=models.PositiveSmallIntegerField(
                default=0, editable=False, verbose_name="fewest words"
            ),
        ),
        migrations.AddField(
            model_name="solution",
            name="stamp",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="answer_count",
            field=models.TextField(blank=True, verbose_name="answers"),
        ),
        migrations.AlterField(
            model_name="solution",
            name="order",
            field=models.CharField(
                choices=[("familiar", "familiar"), ("likely", "likely"), ("shortest", "shortest")],
                max_length=10,
            ),
        ),
    ]
