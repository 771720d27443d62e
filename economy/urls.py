from django.urls import path

from economy import views
from economy.views import inventory

urlpatterns = [
    path("campaigns/<slug:campaign_id>/weapons/", views.weapons, name="weapons"),
    path("campaigns/<slug:campaign_id>/weapons/new/", views.edit_weapon, name="new_weapon"),
    path("campaigns/<slug:campaign_id>/weapons/<slug:key>/", views.edit_weapon, name="edit_weapon"),
    path("campaigns/<slug:campaign_id>/weapons/<slug:key>/restore/", views.restore_weapon, name="restore_weapon"),
    path("inventories/<slug:inventory_id>/", inventory.inventory, name="inventory"),
]
