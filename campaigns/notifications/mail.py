"""Email, through the host's SMTP server."""

import re
import smtplib
import ssl
from collections.abc import Sequence
from email.utils import make_msgid, parseaddr
from functools import cached_property

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.models import Channel
from campaigns.notifications import web
from campaigns.notifications.messages import Item, Outcome

MAX_ITEMS = 50
MAX_SUBJECT = 120
# RFC 3463's codes for a bad or closed address, and the words of servers that give none.
NO_MAILBOX = re.compile(
    r"^5\.(1\.(1|2|3|6|10)|2\.1)\b"
    r"|(no such|unknown|invalid) (user|mailbox|recipient)|(user|mailbox) (unknown|not found|unavailable)"
)
ABOUT_SENDER = re.compile(r"^5\.1\.[78]\b|\bsender\s")


class Backend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return web.tls_context()


def fits(items: Sequence[Item]) -> bool:
    return len(items) <= MAX_ITEMS


def _message(channel: Channel, items: Sequence[Item]) -> EmailMessage:
    wishes = settings.SITE_ADDRESS + reverse("notices")
    subject = items[0].text if len(items[0].text) <= MAX_SUBJECT else items[0].text[: MAX_SUBJECT - 1] + "…"
    paragraphs = [f"{item.text}\n{item.link}".strip() for item in items]
    footer = "-- \n" + _("Change or stop these notices: %(link)s") % {"link": wishes}
    headers = {
        # So that nobody's out-of-office reply answers it.
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{wishes}>",
        # Django's own would give away this machine's name.
        "Message-ID": make_msgid(domain=parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]),
    }
    more = f" (+{len(items) - 1})" if len(items) > 1 and not channel.code else ""
    return EmailMessage(subject + more, "\n\n".join([*paragraphs, footer]), to=[channel.address], headers=headers)


def send(channel: Channel, items: Sequence[Item]) -> Outcome:
    try:
        _message(channel, items).send()
    except smtplib.SMTPRecipientsRefused as error:
        status, words = max(error.recipients.values())
        return _after_reply(error, max(status, 0), words)
    except smtplib.SMTPResponseException as error:
        return _after_reply(error, max(error.smtp_code, 0), error.smtp_error)
    except (ssl.SSLError, smtplib.SMTPNotSupportedError):
        return Outcome("failed", "insecure")
    except OSError:
        return Outcome("failed", "unreachable")
    return Outcome("sent")


def _after_reply(error: smtplib.SMTPException, status: int, words: bytes | str) -> Outcome:
    """Interprets an SMTP error. It is tried again later, unless it is a 5xx that says there is no such mailbox."""
    if status < 500:
        return Outcome("failed", "busy" if isinstance(error, smtplib.SMTPRecipientsRefused) else "down", status)
    if isinstance(error, smtplib.SMTPAuthenticationError | smtplib.SMTPSenderRefused):
        return Outcome("failed", "bad_login", status)
    said = (words.decode(errors="replace") if isinstance(words, bytes) else words).lower()
    # Some servers turn the sender down only once they have heard the recipient.
    if NO_MAILBOX.search(said) and not ABOUT_SENDER.search(said):
        return Outcome("refused", "no_mailbox", status)
    return Outcome("failed", "mail_refused", status)
