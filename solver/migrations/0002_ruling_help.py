import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("solver", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ruling",
            name="word_list",
            field=models.ForeignKey(
                blank=True,
                help_text="A ruling for one list outranks one for every list. A word that is blocked in every list still counts in an official puzzle's own dictionary, but is not put forward there.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                to="solver.wordlist",
            ),
        ),
    ]
