from django.urls import include, path

from campaigns.journal import note_views, views

campaign = [
    path("", views.page, name="journal"),
    path("stream/", views.stream, name="journal_stream"),
    path("search/", views.search, name="journal_search"),
    path("read/", views.mark_read, name="journal_read"),
    path("preview/", views.preview, name="journal_preview"),
    path("notes/", note_views.index, name="notes"),
    path("notes/new/", note_views.new, name="new_note"),
    path("notes/<slug:note_id>/", note_views.page, name="note"),
    path("notes/<slug:note_id>/edit/", note_views.edit, name="edit_note"),
    path("notes/<slug:note_id>/file/", note_views.file, name="file_note"),
    path("notes/<slug:note_id>/<slug:picture_key>.webp", note_views.picture, name="note_picture"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/journal/", include(campaign)),
    # A log can be watched by link, so its entries do not name their campaign.
    path("entries/<slug:entry_key>/", views.entry, name="log_entry"),
]
