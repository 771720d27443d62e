from django.urls import path

from campaigns.reference import views

urlpatterns = [
    path("rules/", views.of_game, name="table_rules"),
    path("rules/<slug:game>/", views.of_game, name="game_rules"),
    path("campaigns/<slug:campaign_id>/rules/", views.of_campaign, name="rules"),
]
