from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def give_each_party_its_pot(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for campaign in apps.get_model("campaigns", "Campaign").objects.all():
        apps.get_model("economy", "Inventory").objects.get_or_create({"id": campaign.pk}, campaign=campaign, party=True)


class Migration(migrations.Migration):
    dependencies = [("economy", "0002_inventories_and_shops")]

    operations = [migrations.RunPython(give_each_party_its_pot, migrations.RunPython.noop)]
