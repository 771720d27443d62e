from django.db import migrations, models

INDEX = "campaigns_l_campaig_bd089f_idx"


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_plain_model_names")]

    # Only the name in Python changes, so no table is copied.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveIndex("logentry", INDEX),
                migrations.RenameField("logentry", "scene", "encounter_id"),
                migrations.AlterField(
                    "logentry", "encounter_id", models.CharField(blank=True, db_column="scene", max_length=12)
                ),
                migrations.RenameField("wait", "scene", "encounter_id"),
                migrations.AlterField(
                    "wait", "encounter_id", models.CharField(blank=True, db_column="scene", max_length=12)
                ),
                migrations.AddIndex("logentry", models.Index(fields=["campaign", "encounter_id", "id"], name=INDEX)),
            ]
        )
    ]
