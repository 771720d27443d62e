"""The parts of an encounter page that a whole audience shares."""

from dataclasses import dataclass
from functools import lru_cache

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.hooks import Frame
from campaigns.log import Log
from combat.buttons import as_value
from combat.models import Encounter
from combat.pages.cards import CELL, Card, cards_of, colour_of, rendered
from combat.rules.battlefield import LAYERS, Battlefield
from combat.rules.grid import column_name
from combat.rules.la_rochelle.commands import Drill
from combat.rules.la_rochelle.fight import Fight, Unit, side_label
from combat.rules.la_rochelle.turns import to_act

NAMES_SHOWN = 4


@dataclass(frozen=True)
class EncounterFeed:
    campaign_id: str
    encounter_id: str
    gm: bool = False
    leads: bool = False
    # A GM who views as a player may do so before the players are let in.
    rehearsal: bool = False
    # Set for those who watch by link, with no account.
    watch_token: str = ""

    def frame(self) -> Frame:
        encounter = get_object_or_404(Encounter, pk=self.encounter_id)
        let_in = self.gm or self.rehearsal or encounter.open_to_players
        if not let_in or self.watch_token not in ("", encounter.watch_token):
            raise Http404
        fight = encounter.fight_for(gm=self.gm)
        cards = cards_of(fight, encounter.pk if self.leads else "")
        shown_picture = encounter.picture_key and not self.watch_token
        picture = reverse("picture", args=[encounter.pk, encounter.picture_key]) if shown_picture else ""
        on_map = [] if fight.mapless else [card for card in cards.values() if card.fighter.left != "fled"]
        return {
            "status": _status(encounter, fight, gm=self.gm),
            "ground": "" if fight.mapless else _ground(fight.map, picture),
            # The fallen are drawn first, since others may stand over them.
            "tokens": {
                f"token-{card.fighter.id}": rendered("combat/token.html", card)
                for card in sorted(on_map, key=lambda card: card.fighter.stands)
            },
            "fighters": self._roll_call(fight, cards),
            "log": Log(self.campaign_id, self.gm, self.encounter_id).latest(),
        }

    def _roll_call(self, fight: Fight, cards: dict[str, Card]) -> dict[str, str]:
        items: dict[str, str] = {}
        in_units = {member for unit in fight.units for member in unit.members}
        for number, side in enumerate(fight.sides):
            ids = [fighter.id for fighter in fight.fighters if fighter.side == side]
            if not ids:
                continue
            heading = {"number": number, "name": side_label(side), "colour": colour_of(fight, side)}
            items[f"side-{number}"] = render_to_string("combat/side.html", heading)
            groups: list[tuple[Unit | None, list[str]]] = [(None, [each for each in ids if each not in in_units])]
            groups += [(unit, list(unit.members)) for unit in fight.units if unit.members[0] in ids]
            for unit, members in groups:
                if unit:
                    items[f"unit-{unit.id}"] = self._unit(fight, unit)
                items |= {f"card-{member}": rendered("combat/card.html", cards[member]) for member in members}
        return items

    def _unit(self, fight: Fight, unit: Unit) -> str:
        drills = (
            Drill(do="wheel_left", unit=unit.id),
            Drill(do="wheel_right", unit=unit.id),
            Drill(do="close_ranks", unit=unit.id),
            Drill(do="dissolve_unit", unit=unit.id),
        )
        context = {
            "unit": unit,
            "standing": len(fight.ranks_of(unit)),
            "encounter_id": self.encounter_id,
            "drills": {drill.do: as_value(drill) for drill in drills} if self.leads and fight.stage != "over" else None,
            "mapless": fight.mapless,
        }
        return render_to_string("combat/unit.html", context)


def _status(encounter: Encounter, fight: Fight, *, gm: bool) -> str:
    units = {member: unit.label for unit in fight.units for member in unit.members}
    named = (each.label if each.player else units.get(each.id, each.label) for each in to_act(fight))
    waiting = list(dict.fromkeys(named))
    context = {
        "encounter": encounter,
        "fight": fight,
        "gm": gm,
        "version": encounter.version_for(gm=gm),
        "side": side_label(fight.side_up),
        "waiting": waiting[:NAMES_SHOWN],
        "more": len(waiting[NAMES_SHOWN:]),
        "holder": side_label(fight.sides_standing[0]) if len(fight.sides_standing) == 1 else None,
    }
    return render_to_string("combat/status.html", context)


@lru_cache(maxsize=128)
def _ground(field: Battlefield, picture: str) -> str:
    """One path a layer, however many cells it has. There is no word in it to translate."""

    def outline(layer: str) -> str:
        return "".join(f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in sorted(getattr(field, layer)))

    def middle(number: int) -> int:
        return number * CELL + CELL // 2

    context = {
        "field": field,
        "width": field.width * CELL,
        "height": field.height * CELL,
        "picture": picture,
        "layers": [(layer, path) for layer in LAYERS if (path := outline(layer))],
        "labels": [(middle(label.at[0]), middle(label.at[1]), label.text) for label in field.labels],
        "columns": [(middle(x), column_name(x)) for x in range(field.width)],
        "rows": [(middle(y), y + 1) for y in range(field.height)],
    }
    return render_to_string("combat/ground.html", context)
