from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from campaigns import archive_tables, hooks
from campaigns.archive import tables
from campaigns.journal import notes
from campaigns.journal.unread import news_on_home_page
from campaigns.live import relay
from campaigns.log import PROSE
from campaigns.models import User
from campaigns.notifications import delivery, nudging, outbox
from campaigns.notifications.sender import postman
from campaigns.services import log, rolls
from common.phrases import phrase

hooks.narrators[PROSE] = log.narrate_prose
hooks.narrators[rolls.THROW] = rolls.narrate_throw
hooks.narrators[nudging.HURRIED] = nudging.narrate
hooks.narrators[notes.HANDOUT] = notes.narrate_handout
hooks.home_sections.append(news_on_home_page)
hooks.awaited.append(outbox.stopped_chats)
hooks.questions[outbox.STOPPED] = hooks.Question(phrase("notices to this chat have stopped"))
tables.TABLES.extend(archive_tables.TABLES)
tables.render_checks.append(archive_tables.render_checks)
postman.errand = delivery.errand


@receiver(post_delete, sender=Session)
@receiver(post_save, sender=User)
def end_lapsed_streams(**signal: object) -> None:
    """Signing out and a new password both end streams."""
    relay.announce()
