import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_each_his_inventory(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for character in apps.get_model("sheets", "Character").objects.order_by("created"):
        character.inventory = apps.get_model("economy", "Inventory").objects.create(
            campaign_id=character.campaign_id, name=character.name, controller_id=character.owner_id
        )
        character.save(update_fields=["inventory"])


class Migration(migrations.Migration):
    dependencies = [("economy", "0003_party_pots"), ("sheets", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="character",
            name="inventory",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="character",
                to="economy.inventory",
            ),
        ),
        migrations.RunPython(give_each_his_inventory, migrations.RunPython.noop),
    ]
