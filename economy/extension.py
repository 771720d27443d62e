from collections.abc import Iterable

from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import AccountDeletion, Extension, Narrator, TableMaker
from campaigns.imports.importers import Exporter, Importer
from campaigns.models import GONE, Campaign, Member
from economy import archive_tables, catalogues, reference
from economy.models import DEALING, Entry, Inventory
from economy.services.transaction import DEALT


class EconomyExtension(Extension):
    def narrators(self) -> dict[str, Narrator]:
        return {DEALT: lambda data: DEALING.load(data).story}

    def reference_tables(self) -> dict[str, TableMaker]:
        return reference.TABLES

    def importers(self, game: str) -> dict[str, Importer]:
        return {kind: each for (its_game, kind), each in catalogues.SHELVES.items() if its_game == game}

    def exporters(self, game: str) -> dict[str, Exporter]:
        return {kind: each for (its_game, kind), each in catalogues.EXPORTS.items() if its_game == game}

    def archive_tables(self) -> list[Table]:
        return archive_tables.TABLES

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        return archive_tables.render_checks(gm)

    def on_account_deleted(self, deletion: AccountDeletion) -> None:
        campaign, user = deletion.campaign_id, deletion.user_id
        Inventory.objects.filter(campaign=campaign, controller=user).update(controller=deletion.heir_id)
        Entry.objects.filter(campaign=campaign, author=user).update(author_name=GONE)


@receiver(post_save, sender=Campaign)
def give_the_party_its_pot(instance: Campaign, created: bool, **signal: object) -> None:
    """Creates the party's inventory with the campaign's id, so that a dump which has one replaces it."""
    if created:
        Inventory.objects.get_or_create(campaign=instance, party=True, defaults={"id": instance.pk})


EXTENSION = EconomyExtension()
