from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from campaigns import hooks
from campaigns.journal.unread import news_on_home_page
from campaigns.live import relay
from campaigns.models import User
from campaigns.moving import own_tables, tables
from campaigns.notices import delivery, outbox
from campaigns.notices.postman import postman
from campaigns.rules.phrases import phrase
from campaigns.services import log, notes, nudging, rolls

hooks.narrators[log.PROSE] = log.narrate_prose
hooks.narrators[rolls.THROW] = rolls.narrate_throw
hooks.narrators[nudging.HURRIED] = nudging.narrate
hooks.narrators[notes.HANDOUT] = notes.narrate_handout
hooks.home_sections.append(news_on_home_page)
hooks.awaited.append(outbox.stopped_chats)
hooks.questions[outbox.STOPPED] = hooks.Question(phrase("notices to this chat have stopped"))
tables.TABLES.extend(own_tables.TABLES)
tables.trials.append(own_tables.trials)
postman.errand = delivery.errand


@receiver(post_delete, sender=Session)
@receiver(post_save, sender=User)
def end_lapsed_streams(**signal: object) -> None:
    """Signing out and a new password both end streams."""
    relay.announce()
