from django.urls import include, path

from sheets import copy_views as forum
from sheets import views
from sheets.character_files import views as moving
from sheets.pasting import views as pasting

character = [
    path("", views.sheet, name="sheet"),
    path("stream/", views.stream, name="sheet_stream"),
    path("edit/<slug:name>/", views.edit, name="edit_sheet"),
    path("forum/", forum.copy, name="sheet_for_forum"),
    path("print/", forum.sheet, name="print_sheet"),
    path("file/", moving.export, name="export_character"),
    path("raise/", views.raise_stat, name="raise_stat"),
    path("take-back/", views.take_back, name="take_back_raise"),
    path("award/", views.award, name="award"),
    path("lift-condition/", views.lift_condition, name="lift_condition"),
    path("roll/", views.roll, name="roll_stat"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/characters/new/", views.new_character, name="new_character"),
    path("campaigns/<slug:campaign_id>/characters/paste/", pasting.paste, name="paste_character"),
    path("campaigns/<slug:campaign_id>/blank-sheet/", forum.blank, name="blank_sheet"),
    path("campaigns/<slug:campaign_id>/characters/import/", moving.upload, name="import_character"),
    path("characters/<slug:character_id>/", include(character)),
    path("", include("sheets.old_world.urls")),
    path("", include("sheets.downtime.urls")),
]
