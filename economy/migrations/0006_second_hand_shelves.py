"""Marks the shelves that only sales have made, and clears those that are empty."""

from typing import Any

from django.db import migrations

from economy.old_world.rules.catalogue import GOODS


def mark_shelves(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    for shop in apps.get_model("economy", "Shop").objects.using(alias).all():
        stock = shop.stored.get("value", {})
        own = apps.get_model("economy", "CampaignGoods").objects.using(alias).filter(campaign=shop.campaign_id)
        sections = {key: goods.section for key, goods in GOODS.items()}
        sections |= {row.key: row.stored["value"].get("section", "other") for row in own}
        rows = apps.get_model("economy", "Entry").objects.using(alias).filter(shop=shop).order_by("id")
        lots = [lot for stored in rows.values_list("stored_lots", flat=True) for lot in stored.get("value", ())]
        for shelf in list(stock.get("shelves", ())):
            ware = shelf["ware"]
            counts = [lot["count"] for lot in lots if lot["ware"] == ware]
            # There, an empty shelf is how the GM takes a ware off sale.
            in_a_section = sections.get(ware["key"]) in stock.get("sections", ())
            by_section = in_a_section and ware.get("craft", "common") in stock.get("crafts", ["common"])
            if counts and counts[0] > 0 and sum(counts) == shelf.get("count") and not ("price" in shelf or by_section):
                shelf["second_hand"] = True
                if not shelf["count"]:
                    stock["shelves"].remove(shelf)
        shop.save(update_fields=["stored"])


class Migration(migrations.Migration):
    dependencies = [("economy", "0005_goods_in_every_shop")]

    operations = [migrations.RunPython(mark_shelves, migrations.RunPython.noop)]
