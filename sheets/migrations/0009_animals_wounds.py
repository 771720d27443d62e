"""Moves the Wounds that a mount has lost from its rider's sheet to the animal in the kit."""

from typing import Any

from django.db import migrations, models

from economy.old_world.rules.catalogue import GOODS

MOUNT_WOUNDS = 12


def move_wounds(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    for character in apps.get_model("sheets", "Character").objects.using(database).iterator():
        lost = character.stored.get("value", {}).get("body", {}).pop("mount_lost", 0)
        if not lost:
            continue
        own = apps.get_model("economy", "CampaignGoods").objects.using(database).filter(campaign=character.campaign_id)
        mounts = {key: each.mount for key, each in GOODS.items()}
        mounts |= {row.key: row.stored["value"].get("mount") for row in own}
        things = character.inventory.stored.get("value", {}).get("things", [])
        animals = [
            thing
            for spot in ("ridden", "loose")
            for thing in things
            if thing.get("at", "loose") == spot and mounts.get(thing.get("key")) is not None
        ]
        for animal in animals[:1]:
            animal["wounds_lost"] = min(lost, MOUNT_WOUNDS)
            if lost >= MOUNT_WOUNDS:
                animal.pop("at", None)
        character.inventory.save(update_fields=["stored"])
        character.save(update_fields=["stored"])


class Migration(migrations.Migration):
    dependencies = [("sheets", "0008_call_cards_and_grid_skills"), ("economy", "0007_entry_kind")]

    operations = [
        migrations.AddField(
            model_name="passage",
            name="mended",
            field=models.JSONField(blank=True, default=dict, help_text="By inventory and animal: the Wounds regained."),
        ),
        migrations.RunPython(move_wounds, migrations.RunPython.noop),
    ]
