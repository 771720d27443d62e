from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def copy_kinds(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("economy", "Entry").objects.using(editor.connection.alias)
    for pk, kind in [(pk, stored["value"]["kind"]) for pk, stored in entries.values_list("pk", "stored").iterator()]:
        entries.filter(pk=pk).update(kind=kind)


class Migration(migrations.Migration):
    dependencies = [("economy", "0006_second_hand_shelves")]

    operations = [
        migrations.AddField(
            "entry",
            "kind",
            models.CharField(default="", help_text="That of the stored dealing, for queries.", max_length=20),
            preserve_default=False,
        ),
        migrations.RunPython(copy_kinds),
    ]
