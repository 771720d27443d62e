"""La Rochelle's part of the board: who is to act, the tokens, and the fighters by side and unit."""

from django.template.loader import render_to_string

from campaigns.hooks import Frame
from combat.la_rochelle.pages.cards import Card, cards_of
from combat.la_rochelle.rules.commands import Drill
from combat.la_rochelle.rules.fight import Fight, Unit
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.rules.turns import to_act
from combat.models import Encounter
from combat.pages.parts import NAMES_SHOWN, rendered, sides_of, status_line
from combat.rules.setup import side_label


def parts(encounter: Encounter, *, gm: bool, leads: bool) -> Frame:
    fight = encounter.fight_in(ENGINE, gm=gm)
    cards = cards_of(fight, encounter.pk if leads else "")
    on_map = [] if fight.mapless else [card for card in cards.values() if card.fighter.left != "fled"]
    return {
        "status": _status(encounter, fight, gm=gm),
        # The fallen are drawn first, since others may stand over them.
        "tokens": {
            f"token-{card.fighter.id}": rendered("combat/la_rochelle/token.html", card)
            for card in sorted(on_map, key=lambda card: card.fighter.stands)
        },
        "fighters": _fighter_list(encounter, fight, cards, leads=leads),
    }


def _fighter_list(encounter: Encounter, fight: Fight, cards: dict[str, Card], *, leads: bool) -> dict[str, str]:
    items: dict[str, str] = {}
    in_units = {member for unit in fight.units for member in unit.members}
    for heading, ids in sides_of(fight):
        items |= heading
        groups: list[tuple[Unit | None, list[str]]] = [(None, [each for each in ids if each not in in_units])]
        groups += [(unit, list(unit.members)) for unit in fight.units if unit.members[0] in ids]
        for unit, members in groups:
            if unit:
                items[f"unit-{unit.id}"] = _unit(encounter, fight, unit, leads=leads)
            items |= {f"card-{member}": rendered("combat/la_rochelle/card.html", cards[member]) for member in members}
    return items


def _unit(encounter: Encounter, fight: Fight, unit: Unit, *, leads: bool) -> str:
    drills = (
        Drill(do="wheel_left", unit=unit.id),
        Drill(do="wheel_right", unit=unit.id),
        Drill(do="close_ranks", unit=unit.id),
        Drill(do="dissolve_unit", unit=unit.id),
    )
    context = {
        "unit": unit,
        "standing": len(fight.ranks_of(unit)),
        "encounter_id": encounter.pk,
        "drills": {drill.do: ENGINE.as_value(drill) for drill in drills} if leads and fight.stage != "over" else None,
        "mapless": fight.mapless,
    }
    return render_to_string("combat/la_rochelle/unit.html", context)


def _status(encounter: Encounter, fight: Fight, *, gm: bool) -> str:
    units = {member: unit.label for unit in fight.units for member in unit.members}
    named = (each.label if each.player else units.get(each.id, each.label) for each in to_act(fight))
    waiting = list(dict.fromkeys(named))
    return status_line(
        encounter,
        fight.sides_standing,
        gm=gm,
        side=side_label(fight.side_up),
        waiting=waiting[:NAMES_SHOWN],
        more=len(waiting[NAMES_SHOWN:]),
    )
