from django.urls import include, path

from sheets.downtime.views import care, party, roster

character = [
    path("care/", care.page, name="care"),
    path("care/stream/", care.stream, name="care_stream"),
    path("parting/", roster.page, name="parting"),
    path("parting/status/", roster.set_status, name="set_status"),
    path("parting/hand-over/", roster.hand_over, name="hand_over_character"),
    path("parting/replace/", roster.replace, name="replace_character"),
]

campaign = [
    path("", party.page, name="party"),
    path("stream/", party.stream, name="party_stream"),
    path("clock/", party.wind, name="wind_clock"),
    path("clock/odds/", party.odds, name="clock_odds"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(character)),
    path("campaigns/<slug:campaign_id>/party/", include(campaign)),
]
