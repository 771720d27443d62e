from django.db import migrations, models
from django.utils import timezone


# It is apart from the packing, since PostgreSQL cannot alter a table in the transaction that changed its rows.
class Migration(migrations.Migration):
    dependencies = [("combat", "0007_packed_steps")]

    operations = [
        migrations.RemoveField("step", "stored"),
        migrations.RemoveField("step", "sheets"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("step", "created", models.DateTimeField(default=timezone.now))]
        ),
    ]
