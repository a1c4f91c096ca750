from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0014_one_time_for_the_feeds_next_try")]

    operations = [
        migrations.RenameField("puzzle", "stamp", "source_stamp"),
        migrations.RenameField("solution", "stamp", "board_stamp"),
    ]
