"""Old World's part of the board: who is awaited, the order of turns, the tokens and the cards."""

from django.template.loader import render_to_string

from campaigns.hooks import Frame
from campaigns.rules.phrases import Text, phrase
from combat.models import Encounter
from combat.pages.old_world.cards import card_of
from combat.pages.parts import colour_of, rendered, sides_of, status_line
from combat.pages.roll_call import NAMES_SHOWN
from combat.rulebooks import OLD_WORLD
from combat.rules.old_world.fight import Fight

PLACES_SHOWN = 24
AWAITED = {"defend": phrase("Defence"), "reroll": phrase("Reroll"), "fate": phrase("Fate")}


def parts(encounter: Encounter, *, gm: bool, leads: bool) -> Frame:
    fight = encounter.fight_in(OLD_WORLD, gm=gm)
    cards = {each.id: card_of(fight, each, encounter.pk if leads else "") for each in fight.fighters}
    on_map = [] if fight.mapless else [each for each in fight.fighters if each.gone != "fled"]
    listed: dict[str, str] = {}
    for heading, ids in sides_of(fight):
        listed |= heading | {f"card-{each}": rendered("combat/old_world/card.html", cards[each]) for each in ids}
    waiting = list({each.id: each.label for each in fight.awaited}.values()) if fight.stage == "fighting" else []
    awaited = {"side": _awaited_for(fight), "waiting": waiting[:NAMES_SHOWN], "more": len(waiting[NAMES_SHOWN:])}
    return {
        "status": status_line(encounter, fight.sides_standing, gm=gm, **awaited),
        "order": _order(fight),
        # The fallen are drawn first, since others may stand over them.
        "tokens": {
            f"token-{each.id}": rendered("combat/old_world/token.html", cards[each.id])
            for each in sorted(on_map, key=lambda each: each.stands)
        },
        "fighters": listed,
    }


def _awaited_for(fight: Fight) -> Text:
    if prompt := fight.prompt:
        return AWAITED[prompt.kind]
    if not fight.begun:
        return phrase("Initiative")
    return phrase("Turn") if fight.active else phrase("Delaying")


def _order(fight: Fight) -> str:
    """From now on, so that a phone shows what matters: the turn, those who may cut in, the rest, the next round."""
    up = [each for each in fight.in_order if each.fighting and not each.hidden] if fight.stage == "fighting" else []
    now = [each for each in up if each.id == fight.active] + [each for each in up if each.delaying]
    this_round = now + [each for each in up if not each.acted]
    next_round = up if fight.begun else []
    places = [
        {"fighter": each, "colour": colour_of(fight, each.side), "later": later, "first": later and not number}
        for later, fighters in enumerate((this_round, next_round))
        for number, each in enumerate(fighters)
    ]
    context = {"fight": fight, "places": places[:PLACES_SHOWN], "more": len(places[PLACES_SHOWN:])}
    return render_to_string("combat/old_world/order.html", context)
