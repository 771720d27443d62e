from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns import hooks
from campaigns.books import shelves
from campaigns.models import Campaign
from campaigns.models.user import GONE
from campaigns.moving import tables
from campaigns.rules.lines import Story
from economy import archive_tables, books, reference
from economy.models import Entry, Inventory
from economy.models.ledger import DEALING
from economy.services.desk import DEALT


def narrate(data: object) -> Story:
    return DEALING.load(data).story


@receiver(post_save, sender=Campaign)
def give_the_party_its_pot(instance: Campaign, created: bool, **signal: object) -> None:
    """It takes the campaign's id, so that a dump which has the pot replaces it, and an older one gains it."""
    if created:
        Inventory.objects.get_or_create(campaign=instance, party=True, defaults={"id": instance.pk})


def pass_to_the_gm(farewell: hooks.Farewell) -> None:
    campaign, user = farewell.campaign_id, farewell.user_id
    Inventory.objects.filter(campaign=campaign, controller=user).update(controller=farewell.heir_id)
    Entry.objects.filter(campaign=campaign, author=user).update(author_name=GONE)


hooks.farewells.append(pass_to_the_gm)
hooks.narrators[DEALT] = narrate
hooks.reference_tables.update(reference.TABLES)
tables.TABLES.extend(archive_tables.TABLES)
tables.trials.insert(-1, archive_tables.trials)
shelves.shelves.update(books.SHELVES)
shelves.exports.update(books.EXPORTS)
