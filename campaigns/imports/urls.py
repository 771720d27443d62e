from django.urls import path

from campaigns.imports import views

urlpatterns = [
    path("import/<slug:kind>/", views.import_page, name="import"),
    path("import/<slug:kind>/template.<slug:suffix>", views.template, name="import_template"),
    path("spreadsheets/<slug:kind>.<slug:suffix>", views.spreadsheet, name="spreadsheet"),
]
