from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("sheets", "0005_points_health_kept")]

    # Only the name in Python changes, so no table is copied.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("character", "scene", "encounter_id"),
                migrations.AlterField(
                    "character", "encounter_id", models.CharField(blank=True, db_column="scene", max_length=12)
                ),
            ]
        )
    ]
