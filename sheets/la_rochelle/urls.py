from django.urls import include, path

from sheets.la_rochelle import views

character = [
    path("raise/", views.raise_stat, name="raise_stat"),
    path("take-back/", views.take_back, name="take_back_raise"),
    path("award/", views.award, name="award"),
    path("roll/", views.roll, name="roll_stat"),
    path("care/tend/", views.tend, name="tend"),
]

urlpatterns = [
    path("characters/<slug:character_id>/", include(character)),
    path("campaigns/<slug:campaign_id>/party/points/", views.award_points, name="award_points"),
    path("campaigns/<slug:campaign_id>/party/roll/", views.roll_for_all, name="roll_for_all"),
]
