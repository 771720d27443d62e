from collections.abc import Iterable

from django.db.models.signals import post_save
from django.dispatch import receiver
from django.urls import reverse

from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import AccountDeletion, Extension, Found, Narrator, TableMaker
from campaigns.imports.importers import Exporter, Importer
from campaigns.models import GONE, Campaign, Member
from common.phrases import phrase
from economy import archive_tables
from economy.games import all_games, game_of
from economy.models import DEALING, Entry, Inventory, Shop
from economy.pages.ledger import ledger_spreadsheet
from economy.services.transaction import DEALT


class EconomyExtension(Extension):
    def narrators(self) -> dict[str, Narrator]:
        return {DEALT: lambda data: DEALING.load(data).story}

    def findable(self, member: Member) -> Iterable[Found]:
        shops = Shop.objects.filter(campaign=member.campaign_id, removed=False).only("name")
        for shop in shops if member.is_gm else shops.filter(open=True):
            yield Found(shop.name, phrase("Shop"), reverse("shop", args=[shop.pk]))

    def reference_tables(self) -> dict[str, TableMaker]:
        return {name: table for game in all_games() for name, table in game.reference_tables.items()}

    def importers(self, game: str) -> dict[str, Importer]:
        return dict(game_of(game).importers)

    def exporters(self, game: str) -> dict[str, Exporter]:
        return {"money": ledger_spreadsheet}

    def archive_tables(self) -> list[Table]:
        return archive_tables.tables()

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
