"""The Wounds of animals. Each keeps its own, whoever owns it."""

from dataclasses import replace

from common.errors import Refusal
from common.phrases import Text, phrase
from economy.rules.kit import LOOSE, MOUNT_WOUNDS, RIDDEN, Kit, Thing


def mount_in(kit: Kit) -> Thing | None:
    """Returns the animal that goes into a fight: the one that is ridden, or else the first that still stands."""
    return min((each for each in kit.following if kit.goods(each).mount), key=lambda it: it.has_fallen, default=None)


def hurt(kit: Kit, thing_id: str, wounds: int) -> Kit:
    """Takes Wounds from an animal, or with a minus gives them back. Nobody rides one that has fallen."""
    if (animal := kit.by_id.get(thing_id)) is None:
        reason = phrase(
            "{who} no longer has the animal that was hurt. Reverse that in the ledger first.", who=kit.owner
        )
        raise Refusal(reason, "ledger")
    animal = replace(animal, wounds_lost=max(0, min(animal.wounds_lost + wounds, MOUNT_WOUNDS)))
    return kit.changed(replace(animal, at=LOOSE) if animal.has_fallen and animal.at == RIDDEN else animal)


def mount_hurt(kit: Kit, wounds: int) -> Kit:
    """Applies Wounds that were stored with the rider, and so name no animal."""
    mount = next((each for each in kit.following if kit.goods(each).mount), None)
    return hurt(kit, mount.id, wounds) if mount else kit


def wounds_text(animal: Thing) -> Text:
    return phrase("Wounds {left}/{most}", left=MOUNT_WOUNDS - animal.wounds_lost, most=MOUNT_WOUNDS)
