"""Old World's part of the board: who is awaited, the order of turns, the tokens and the cards."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from campaigns.hooks import Frame
from combat.models import Encounter
from combat.old_world.pages.cards import card_of
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.game import ENGINE
from combat.pages.parts import NAMES_SHOWN, colour_of, rendered, sides_of, status_line
from common.phrases import Text, phrase

PLACES_SHOWN = 24
AWAITED = {"defend": phrase("Defence"), "reroll": phrase("Reroll"), "fate": phrase("Fate")}


class Place(NamedTuple):
    """A fighter's place in the order of turns."""

    id: str
    label: str
    colour: int
    kind: str
    current: bool = False
    note: Text | int | None = ""


def parts(encounter: Encounter, *, gm: bool, leads: bool) -> Frame:
    fight = encounter.fight_in(ENGINE, gm=gm)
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
    """Renders the order from the present turn on: those who may cut in, the rest, and then the next round."""
    up = [each for each in fight.in_order if each.fighting and not each.hidden] if fight.stage == "fighting" else []
    now = [each for each in up if each.id == fight.active] + [each for each in up if each.delaying]
    this_round = now + [each for each in up if not each.acted]
    next_round = up if fight.begun else []
    places = [(each, later) for later, fighters in enumerate((this_round, next_round)) for each in fighters]
    shown = [rendered("combat/old_world/place.html", _place(fight, *each)) for each in places[:PLACES_SHOWN]]
    context = {
        "this_round": mark_safe("".join(shown[: len(this_round)])),
        "next_round": mark_safe("".join(shown[len(this_round) :])),
        "round": fight.round + 1,
        "more": len(places[PLACES_SHOWN:]),
    }
    return render_to_string("combat/old_world/order.html", context)


def _place(fight: Fight, fighter: Fighter, later: int) -> Place:
    place = Place(fighter.id, fighter.label, colour_of(fight, fighter.side), "later")
    if later:
        return place
    note: Text | int | None = "" if fighter.masked else fighter.initiative
    note = phrase("delaying") if fighter.delaying else phrase("surprised") if fighter.surprised else note
    return place._replace(kind="delaying" * fighter.delaying, current=fighter.id == fight.active, note=note)
