"""The forms that set up notices. No error repeats what was typed, since it may be a token."""

import re
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line
from campaigns.models import Service
from campaigns.notifications.discord import WEBHOOK, is_id

TOO_LARGE = _("That number is too large for a Discord id. Copy it again.")


class Shaped(Line):
    def __init__(self, shape: re.Pattern[str] | str, otherwise: Any, **more: Any) -> None:
        super().__init__(**more)
        self.shape = re.compile(shape, re.ASCII) if isinstance(shape, str) else shape
        self.otherwise = otherwise

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}

    def validate(self, value: str) -> None:
        super().validate(value)
        if value and not self.shape.fullmatch(value):
            raise forms.ValidationError(self.otherwise)


class ChatForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"), choices=settings.LANGUAGES, help_text=_("For members who have not chosen their own.")
    )


class DiscordForm(ChatForm):
    webhook = Shaped(
        WEBHOOK,
        _("That is not a Discord webhook. Its address begins with https://discord.com/api/webhooks/"),
        label=_("Webhook address"),
        help_text=_("In the channel’s settings: Integrations, Webhooks, Copy Webhook URL."),
    )

    field_order = ["webhook"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        found = WEBHOOK.fullmatch(values.pop("webhook", ""))
        if found and not all(map(is_id, filter(None, found.group("address", "thread")))):
            self.add_error("webhook", TOO_LARGE)
        return values | (found.groupdict("") if found else {})


class TelegramForm(ChatForm):
    token = Shaped(
        r"\d{5,20}:[\w-]{20,170}",
        _("A bot’s token is digits, a colon and a long row of letters."),
        label=_("Bot token"),
        help_text=_("Make a bot with @BotFather, and add it to your chat."),
    )
    address = Shaped(
        r"-?\d{1,20}|@[A-Za-z]\w{3,31}",
        _("A chat’s id is a number such as -1001234567890, or a public chat’s @name."),
        label=_("Chat id"),
        help_text=_("Open the chat at web.telegram.org/a and copy the number after #, with its minus."),
    )
    thread = Shaped(
        r"\d{1,10}",
        _("A topic’s id is a number."),
        label=_("Topic id"),
        help_text=_("Only for a group with topics."),
        required=False,
    )

    field_order = ["token", "address", "thread"]


CHAT_FORMS: dict[str, type[ChatForm]] = {Service.DISCORD: DiscordForm, Service.TELEGRAM: TelegramForm}


class MailForm(forms.Form):
    email = forms.EmailField(label=_("Email address"), max_length=254)


class CodeForm(forms.Form):
    code = Shaped(r"\w{1,20}", _("That is not the code in the latest email."), label=_("Code from the email"))


class MentionsForm(forms.Form):
    discord = Shaped(
        r"\d{17,20}",
        _("A Discord user id is a number of 17 to 20 digits, and not your name there."),
        label=_("Discord user id"),
        help_text=_("In Discord, turn on Developer Mode, then open your profile’s menu: Copy User ID."),
        required=False,
    )
    telegram = Shaped(
        r"@?[A-Za-z]\w{3,31}",
        _("A Telegram username is 4 to 32 Latin letters, digits and underscores."),
        label=_("Telegram username"),
        required=False,
    )

    def clean_discord(self) -> str:
        if (digits := str(self.cleaned_data["discord"])) and not is_id(digits):
            raise forms.ValidationError(TOO_LARGE)
        return digits

    def clean_telegram(self) -> str:
        return str(self.cleaned_data["telegram"]).removeprefix("@")
