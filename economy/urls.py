from django.urls import include, path

from economy.la_rochelle.views import edit_weapon, restore_weapon, weapons
from economy.old_world.views import goods, shop_editing, shops
from economy.views import inventory, money, things

_campaign = [
    path("weapons/", weapons, name="weapons"),
    path("weapons/new/", edit_weapon, name="new_weapon"),
    path("weapons/<slug:key>/", edit_weapon, name="edit_weapon"),
    path("weapons/<slug:key>/restore/", restore_weapon, name="restore_weapon"),
    path("treasury/", inventory.treasury, name="treasury"),
    path("treasury/split/", money.split_loot, name="split_loot"),
    path("treasury/shares/", money.shares, name="shares"),
    path("treasury/round/", money.pay_round, name="pay_round"),
    path("ledger/", inventory.ledger, name="ledger"),
    path("ledger/stream/", inventory.ledger_stream, name="ledger_stream"),
    path("shops/", shops.shops, name="shops"),
    path("shops/stream/", shops.shops_stream, name="shops_stream"),
    path("shops/new/", shop_editing.new_shop, name="new_shop"),
    path("prices/", goods.price_list, name="price_list"),
    path("prices/<slug:key>/", goods.edit_goods, name="edit_goods"),
    path("prices/<slug:key>/copy/", goods.edit_goods, {"copy": True}, name="copy_goods"),
    path("prices/<slug:key>/restore/", goods.restore_goods, name="restore_goods"),
    path("prices/<slug:key>/delete/", goods.delete_goods, name="delete_goods"),
]
_inventory = [
    path("", inventory.inventory, name="inventory"),
    path("stream/", inventory.inventory_stream, name="inventory_stream"),
    path("pay/", money.pay, name="pay"),
    path("receive/", money.write_in_money, name="write_in_money"),
    path("give/", money.give_money, name="give_money"),
    path("exchange/", money.exchange, name="exchange"),
    path("gather/", money.gather_up, name="gather_up"),
    path("picked/", things.picked_things, name="picked_things"),
    path("move/", things.move, name="move_things"),
    path("hand-over/", things.hand_over, name="hand_over"),
    path("discard/", things.discard, name="discard"),
    path("split/", things.split_stack, name="split_stack"),
    path("merge/", things.merge_stacks, name="merge_stacks"),
    path("pack/", things.pack, name="pack"),
    path("drop-pack/", things.drop_pack, name="drop_pack"),
    path("take-up/", things.take_up, name="take_up"),
    path("add/", things.add_thing, name="add_thing"),
    path("add/listed/", things.add_listed, name="add_listed"),
    path("things/<slug:thing_id>/", things.describe_thing, name="describe_thing"),
    path("things/<slug:thing_id>/repair/", things.repair, name="repair"),
]
_shop = [
    path("", shops.shop, name="shop"),
    path("stream/", shops.shop_stream, name="shop_stream"),
    path("basket/", shops.basket, name="basket"),
    path("buy/", shops.buy, name="buy"),
    path("offer/", shops.offer, name="shop_offer"),
    path("sell/", shops.sell, name="sell"),
    path("terms/", shop_editing.edit_shop, name="edit_shop"),
    path("open/", shop_editing.open_shop, name="open_shop"),
    path("remove/", shop_editing.remove_shop, name="remove_shop"),
    path("restore/", shop_editing.restore_shop, name="restore_shop"),
    path("shelves/", shop_editing.find_ware, name="find_ware"),
    path("shelves/<slug:key>/", shop_editing.shelf, name="shelf"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/", include(_campaign)),
    path("inventories/<slug:inventory_id>/", include(_inventory)),
    path("shops/<slug:shop_id>/", include(_shop)),
    path("ledger/<slug:entry_key>/reverse/", inventory.reverse_entry, name="reverse_entry"),
]
