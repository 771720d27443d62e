from django.urls import path

from campaigns.views import moving

urlpatterns = [
    path("campaigns/import/", moving.upload, name="import_campaign"),
    path("campaigns/import/<slug:arrival_id>/", moving.arrival, name="arrival"),
    path("campaigns/<slug:campaign_id>/take-away/", moving.take_away, name="take_away"),
    path("campaigns/<slug:campaign_id>/take-away/archive/", moving.export, name="export_campaign"),
    path("campaigns/<slug:campaign_id>/claims/<slug:claim_id>/", moving.set_link, name="set_claim_link"),
    path("accounts/all/whispers/<slug:claim_id>/", moving.give_whispers, name="give_whispers"),
    path("claim/<slug:token>/", moving.claim, name="claim"),
]
