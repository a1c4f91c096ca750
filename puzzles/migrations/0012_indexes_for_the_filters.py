from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0011_a_stamp_for_each_board"),
        ("solver", "0010_the_published_revision"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="puzzle",
            name="by_day",
        ),
        migrations.RemoveIndex(
            model_name="puzzle",
            name="by_kind_and_day",
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                fields=[
                    "day",
                    "id",
                    "kind",
                    "identity",
                    "is_hidden",
                    "word_count",
                    "has_perfect",
                    "evidence",
                ],
                name="by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                fields=[
                    "kind",
                    "day",
                    "id",
                    "identity",
                    "is_hidden",
                    "word_count",
                    "has_perfect",
                    "evidence",
                ],
                name="by_kind_and_day",
            ),
        ),
    ]
