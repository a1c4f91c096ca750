from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0011_the_language_of_the_words"),
    ]

    operations = [
        migrations.CreateModel(
            name="EditorsAnswer",
            fields=[
                ("board", models.CharField(max_length=80, primary_key=True, serialize=False)),
                ("words", models.TextField()),
            ],
        ),
    ]
