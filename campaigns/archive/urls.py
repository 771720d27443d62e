from django.urls import path

from campaigns.archive import views

urlpatterns = [
    path("campaigns/import/", views.upload, name="import_campaign"),
    path("campaigns/import/<slug:arrival_id>/", views.arrival, name="arrival"),
    path("campaigns/<slug:campaign_id>/take-away/", views.take_away, name="take_away"),
    path("campaigns/<slug:campaign_id>/take-away/archive/", views.export, name="export_campaign"),
    path("campaigns/<slug:campaign_id>/claims/<slug:claim_id>/", views.set_link, name="set_claim_link"),
    path("accounts/all/whispers/<slug:claim_id>/", views.give_whispers, name="give_whispers"),
    path("claim/<slug:token>/", views.claim, name="claim"),
]
