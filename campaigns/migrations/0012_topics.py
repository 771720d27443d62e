from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_encounter_id")]

    operations = [
        migrations.AlterField("broadcast", "topic", models.CharField(max_length=60, unique=True)),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("logentry", "created", models.DateTimeField(default=timezone.now))]
        ),
    ]
