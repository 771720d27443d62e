"""What is handed to a service, and what comes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from common.phrases import Phrase, phrase

DAY = 24 * 60 * 60


@dataclass(frozen=True)
class Item:
    """One paragraph of a message. `text` holds names that people typed, so each service makes it harmless."""

    text: str
    link: str = ""
    # Those whom it is for, and who have asked to be mentioned on this service.
    mentions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """The result of sending a message. The service's own words are never kept, since they may quote the request."""

    verdict: Literal["sent", "later", "failed", "refused"]
    trouble: str = ""
    status: int = 0
    # Seconds for which this address must be left alone, with any other channels whose fields match `shared`.
    rest: float = 0
    shared: Mapping[str, str] = field(default_factory=dict)
    moved_to: str = ""


TROUBLES: dict[str, Phrase] = {
    "unreachable": phrase("The service could not be reached, or did not answer in time."),
    "insecure": phrase("A secure connection to the service could not be made."),
    "down": phrase("The service reported a fault of its own."),
    "busy": phrase("The service asked for a pause between messages."),
    "redirect": phrase("The service answered with a redirect, which is never followed."),
    "rejected": phrase("The service refused the message."),
    "webhook_gone": phrase("Discord no longer knows this webhook. Make a new one, and connect that."),
    "needs_thread": phrase("Discord needs a thread that exists. For a forum, add ?thread_id= and a post’s id."),
    "bad_token": phrase("Telegram does not accept the bot’s token. Get a new one from BotFather."),
    "no_chat": phrase("Telegram does not find the chat or its topic. Check the ids, and add the bot to the chat."),
    "shut_out": phrase("The bot may not write in that chat. Add it again, or let it send messages."),
    "no_mailbox": phrase("The mail server refused this address."),
    "bad_login": phrase("The mail server refused this app’s login or sender. The host must mend its settings."),
    "mail_refused": phrase("The mail server would not take the message. The host must check its settings and limits."),
    "blocked": phrase("Something between this server and the service turned the request away."),
    "broken": phrase("Something broke on this server. Its log says where."),
}


def seconds(given: object) -> float | None:
    """Reads the length of a pause that a service asks for, or returns None if it is no such number."""
    try:
        number = float(str(given))
    except ValueError:
        return None
    return min(number, DAY) if number >= 0 else None
