from django.db.models.signals import post_save
from django.dispatch import receiver

from campaigns import hooks
from campaigns.models import Campaign
from campaigns.rules.lines import Story
from economy.models import Inventory
from economy.models.ledger import DEALING
from economy.services.desk import DEALT


def narrate(data: object) -> Story:
    return DEALING.load(data).story


@receiver(post_save, sender=Campaign)
def give_the_party_its_pot(instance: Campaign, created: bool, raw: bool, **signal: object) -> None:
    if created and not raw:
        Inventory.objects.create(campaign=instance, party=True)


hooks.narrators[DEALT] = narrate
