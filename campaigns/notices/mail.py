"""Email, through the host's SMTP server."""

import smtplib
import ssl
from collections.abc import Sequence
from email.utils import make_msgid, parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.models import Channel
from campaigns.notices.letters import Item, Outcome

MAX_ITEMS = 50
MAX_SUBJECT = 120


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
    """In SMTP a 4xx reply means “try later” and a 5xx “never”. What the host can mend is tried again all the same."""
    try:
        _message(channel, items).send()
    except smtplib.SMTPRecipientsRefused as error:
        status = max(code for code, _words in error.recipients.values())
        return Outcome("refused", "no_mailbox", status) if status >= 500 else Outcome("failed", "busy", max(status, 0))
    except smtplib.SMTPResponseException as error:
        return _after_reply(error)
    except (ssl.SSLError, smtplib.SMTPNotSupportedError):
        return Outcome("failed", "insecure")
    except OSError:
        return Outcome("failed", "unreachable")
    return Outcome("sent")


def _after_reply(error: smtplib.SMTPResponseException) -> Outcome:
    status = max(error.smtp_code, 0)
    if status >= 500 and isinstance(error, smtplib.SMTPDataError):
        return Outcome("refused", "rejected", status)
    ours = status >= 500 and isinstance(error, smtplib.SMTPAuthenticationError | smtplib.SMTPSenderRefused)
    return Outcome("failed", "bad_login" if ours else "down", status)
