"""A Telegram chat, written to by the GM's own bot."""

from collections.abc import Sequence
from functools import partial

from campaigns.models import Channel
from campaigns.notifications import web
from campaigns.notifications.messages import Item, Outcome, seconds

MAX_LENGTH = 4096
# A bot may send a group 20 messages a minute.
PAUSE = 3.0
PAUSE_IF_UNTOLD = 60.0
# Links to this topic show its id, but a message that names it is refused.
GENERAL = 1


def _text(items: Sequence[Item]) -> str:
    def paragraph(item: Item) -> str:
        # Telegram finds mentions even in plain text, and has no way to turn that off.
        words = " ".join([*(f"@{each}" for each in item.mentions), item.text.replace("@", "＠")])
        return f"{words}\n{item.link}".strip()

    return "\n\n".join(map(paragraph, items))


def fits(items: Sequence[Item]) -> bool:
    return web.length(_text(items)) <= MAX_LENGTH


def send(channel: Channel, items: Sequence[Item]) -> Outcome:
    payload = {"chat_id": channel.address, "text": _text(items), "link_preview_options": {"is_disabled": True}}
    topic = {"message_thread_id": int(channel.thread)} if int(channel.thread or 0) > GENERAL else {}
    return web.post(web.TELEGRAM, f"/bot{channel.token}/sendMessage", {**payload, **topic}, partial(_read, channel))


def _read(channel: Channel, answer: web.Answer) -> Outcome:
    status, said = answer.status, str(answer.body.get("description", "")).lower()
    hints = given if isinstance(given := answer.body.get("parameters"), dict) else {}
    if status < 300:
        return Outcome("sent", rest=PAUSE) if answer.body.get("ok") else Outcome("failed", "down", status)
    if status == 429:
        # It does not say whether the chat's limit was passed or the bot's, so all of the bot's chats rest.
        rest = seconds(hints.get("retry_after")) or PAUSE_IF_UNTOLD
        return Outcome("later", "busy", status, rest, {"token": channel.token})
    if isinstance(moved := hints.get("migrate_to_chat_id"), int) and str(moved) != channel.address:
        # The group has become a supergroup, which has another id.
        return Outcome("later", rest=PAUSE, moved_to=str(moved))
    if not answer.body:
        # Telegram's own refusals are JSON.
        return Outcome("failed", "blocked", status)
    if status in (401, 404):
        return Outcome("refused", "bad_token", status)
    if status == 403 or "rights" in said:
        return Outcome("refused", "shut_out", status)
    return Outcome("refused", "no_chat" if "not found" in said else "rejected", status)
