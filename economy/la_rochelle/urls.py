from django.urls import include, path

from economy.la_rochelle.views import edit_weapon, restore_weapon, weapons

_campaign = [
    path("weapons/", weapons, name="weapons"),
    path("weapons/new/", edit_weapon, name="new_weapon"),
    path("weapons/<slug:key>/", edit_weapon, name="edit_weapon"),
    path("weapons/<slug:key>/restore/", restore_weapon, name="restore_weapon"),
]

urlpatterns = [path("campaigns/<slug:campaign_id>/", include(_campaign))]
