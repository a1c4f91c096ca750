from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0012_editors_answers"),
    ]

    operations = [
        migrations.AddField(
            model_name="evidence",
            name="is_whole",
            field=models.BooleanField(null=True),
        ),
    ]
