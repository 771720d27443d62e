from django.urls import include, path

from campaigns.views import errors

urlpatterns = [path("", include(f"{app}.urls")) for app in ("campaigns", "economy", "sheets", "combat")]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
