from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns import hooks
from campaigns.archive import tables
from campaigns.imports import importers
from campaigns.models import GONE, Campaign
from common.log_lines import Story
from economy import archive_tables, catalogues, reference
from economy.models import DEALING, Entry, Inventory
from economy.services.transaction import DEALT


def narrate(data: object) -> Story:
    return DEALING.load(data).story


@receiver(post_save, sender=Campaign)
def give_the_party_its_pot(instance: Campaign, created: bool, **signal: object) -> None:
    """It takes the campaign's id, so that a dump which has the pot replaces it, and an older one gains it."""
    if created:
        Inventory.objects.get_or_create(campaign=instance, party=True, defaults={"id": instance.pk})


def pass_to_the_gm(farewell: hooks.AccountDeletion) -> None:
    campaign, user = farewell.campaign_id, farewell.user_id
    Inventory.objects.filter(campaign=campaign, controller=user).update(controller=farewell.heir_id)
    Entry.objects.filter(campaign=campaign, author=user).update(author_name=GONE)


hooks.farewells.append(pass_to_the_gm)
hooks.narrators[DEALT] = narrate
hooks.reference_tables.update(reference.TABLES)
tables.TABLES.extend(archive_tables.TABLES)
tables.render_checks.insert(-1, archive_tables.render_checks)
importers.shelves.update(catalogues.SHELVES)
importers.exports.update(catalogues.EXPORTS)
