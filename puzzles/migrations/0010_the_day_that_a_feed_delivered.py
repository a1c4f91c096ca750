from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0009_stored_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="feed",
            name="delivered",
            field=models.DateField(null=True),
        ),
    ]
