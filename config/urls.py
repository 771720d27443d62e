from django.urls import include, path

from campaigns.hooks import apps_with_extensions
from campaigns.views import errors

urlpatterns = [path("", include(f"{app.name}.urls")) for app in apps_with_extensions()]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
