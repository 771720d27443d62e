from django.urls import include, path

from economy.old_world.views import goods, shops

_campaign = [
    path("shops/", shops.shops, name="shops"),
    path("shops/stream/", shops.shops_stream, name="shops_stream"),
    path("shops/new/", shops.new_shop, name="new_shop"),
    path("prices/", goods.price_list, name="price_list"),
    path("prices/<slug:key>/", goods.edit_goods, name="edit_goods"),
    path("prices/<slug:key>/copy/", goods.edit_goods, {"copy": True}, name="copy_goods"),
    path("prices/<slug:key>/restore/", goods.restore_goods, name="restore_goods"),
    path("prices/<slug:key>/delete/", goods.delete_goods, name="delete_goods"),
]
_inventory = [
    path("add/listed/", goods.add_listed, name="add_listed"),
    path("things/<slug:thing_id>/repair/", goods.repair, name="repair"),
]
_shop = [
    path("", shops.shop, name="shop"),
    path("stream/", shops.shop_stream, name="shop_stream"),
    path("basket/", shops.basket, name="basket"),
    path("buy/", shops.buy, name="buy"),
    path("offer/", shops.offer, name="shop_offer"),
    path("sell/", shops.sell, name="sell"),
    path("terms/", shops.edit_shop, name="edit_shop"),
    path("open/", shops.open_shop, name="open_shop"),
    path("remove/", shops.remove_shop, name="remove_shop"),
    path("restore/", shops.restore_shop, name="restore_shop"),
    path("shelves/", shops.find_ware, name="find_ware"),
    path("shelves/<slug:key>/", shops.shelf, name="shelf"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/", include(_campaign)),
    path("inventories/<slug:inventory_id>/", include(_inventory)),
    path("shops/<slug:shop_id>/", include(_shop)),
]
