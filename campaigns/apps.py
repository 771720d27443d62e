from django.apps import AppConfig
from django.utils.translation import gettext

from campaigns import hooks
from common.phrases import translate_with


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        translate_with(gettext)
        # Loaded at the start, since they connect signals.
        hooks.extensions()
