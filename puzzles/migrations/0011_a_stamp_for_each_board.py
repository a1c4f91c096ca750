from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0010_the_day_that_a_feed_delivered"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="board_stamp",
            field=models.BigIntegerField(default=0, editable=False),
        ),
    ]
