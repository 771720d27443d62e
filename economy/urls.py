from django.urls import include, path

from economy.games import all_games
from economy.views import inventory, money, things

_campaign = [
    path("treasury/", inventory.treasury, name="treasury"),
    path("treasury/split/", money.split_loot, name="split_loot"),
    path("treasury/shares/", money.shares, name="shares"),
    path("treasury/round/", money.pay_round, name="pay_round"),
    path("ledger/", inventory.ledger, name="ledger"),
    path("ledger/stream/", inventory.ledger_stream, name="ledger_stream"),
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
    path("things/<slug:thing_id>/", things.describe_thing, name="describe_thing"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/", include(_campaign)),
    path("inventories/<slug:inventory_id>/", include(_inventory)),
    path("ledger/<slug:entry_key>/reverse/", inventory.reverse_entry, name="reverse_entry"),
    *(path("", include(game.urls)) for game in all_games() if game.urls),
]
