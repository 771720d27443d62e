from django.urls import include, path

from campaigns.views import journal, notes

campaign = [
    path("", journal.page, name="journal"),
    path("stream/", journal.stream, name="journal_stream"),
    path("search/", journal.search, name="journal_search"),
    path("read/", journal.mark_read, name="journal_read"),
    path("preview/", journal.preview, name="journal_preview"),
    path("notes/", notes.index, name="notes"),
    path("notes/new/", notes.new, name="new_note"),
    path("notes/<slug:note_id>/", notes.page, name="note"),
    path("notes/<slug:note_id>/edit/", notes.edit, name="edit_note"),
    path("notes/<slug:note_id>/file/", notes.file, name="file_note"),
    path("notes/<slug:note_id>/<slug:picture_key>.webp", notes.picture, name="note_picture"),
]

urlpatterns = [
    path("campaigns/<slug:campaign_id>/journal/", include(campaign)),
    # A log can be watched by link, so its entries do not name their campaign.
    path("entries/<slug:entry_key>/", journal.entry, name="log_entry"),
]
