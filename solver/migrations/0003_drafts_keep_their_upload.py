from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0002_ruling_help"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="is_saved",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="draft",
            name="upload",
            field=models.BinaryField(default=bytes),
        ),
    ]
