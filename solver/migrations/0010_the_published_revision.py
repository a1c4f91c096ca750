from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0009_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="wordlist",
            name="published",
            field=models.UUIDField(editable=False, null=True),
        ),
    ]
