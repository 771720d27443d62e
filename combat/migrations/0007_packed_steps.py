from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from combat.packing import as_text, pack

AT_ONCE = 200


def pack_steps(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    steps, bases, done = apps.get_model("combat", "Step").objects.using(editor.connection.alias), {}, 0  # type: ignore[var-annotated]
    columns = ("id", "encounter", "version", "stored", "sheets")
    while rows := list(steps.filter(id__gt=done).order_by("id").values_list(*columns)[:AT_ONCE]):
        for done, encounter, version, stored, sheets in rows:
            packed, bases[encounter] = pack(version, as_text(stored, sheets), bases.get(encounter))
            # A stored fight leaves out its round while that is the first.
            round_number = stored["value"].get("round", 1)
            # Emptying the old columns here spares copying them when they are removed.
            steps.filter(id=done).update(
                packed=packed, base=bases[encounter].version, round=round_number, stored={}, sheets={}
            )


class Migration(migrations.Migration):
    dependencies = [("combat", "0006_games_from_the_registry")]

    operations = [
        migrations.AddField(
            "step",
            "packed",
            models.BinaryField(
                default=b"", help_text="The fight, and each character's sheet as the fight last knew it."
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            "step",
            "base",
            models.CharField(default="", help_text="The version of the step that it is packed against.", max_length=12),
            preserve_default=False,
        ),
        migrations.AddField("step", "round", models.PositiveIntegerField(default=1)),
        migrations.RunPython(pack_steps),
    ]
