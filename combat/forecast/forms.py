from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from combat.forecast.plans import Plan, bands_in
from combat.forms.fields import set_choices
from combat.games import game_of
from combat.models import Encounter
from combat.rules.forecast import USUAL_RUNS
from combat.rules.setup import FOES, MAX_FIGHTERS, side_label

RUNS = (100, USUAL_RUNS, 10_000)


class PlanForm(forms.Form):
    """The changes to try in a forecast. A field that is left empty keeps what the encounter has."""

    more = forms.ChoiceField(label=_("Add from the bestiary"), required=False)
    how_many = forms.IntegerField(label=_("How many"), min_value=1, max_value=MAX_FIGHTERS, initial=1, required=False)
    side = forms.ChoiceField(required=False)
    runs = forms.TypedChoiceField(
        label=_("Fights to play"), choices=[(n, n) for n in RUNS], coerce=int, initial=USUAL_RUNS, required=False
    )
    no_orders = forms.BooleanField(label=_("Set the standing orders aside"), required=False)

    def __init__(self, encounter: Encounter, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.entries = game_of(encounter).bestiary.entries(encounter.campaign_id)
        listed = [(each.key, each.name) for each in self.entries.values() if not (each.own and each.own.retired)]
        set_choices(self, "more", [("", pgettext("forecast", "Nobody")), *listed])
        self.bands = {f"band-{band.key}": band for band in bands_in(encounter.fight)}
        for name, band in self.bands.items():
            notes = [str(side_label(band.side))] * (band.side != FOES) + [gettext("hidden")] * band.hidden
            label = f"{band.name} ({', '.join(notes)})" if notes else band.name
            self.fields[name] = forms.IntegerField(
                label=label, min_value=0, max_value=MAX_FIGHTERS, initial=len(band.members), required=False
            )
        self.first_side = ""
        if encounter.stage == "muster" and (opening := game_of(encounter).opening_side):
            sides = [(side, str(side_label(side))) for side in encounter.fight.sides]
            sides = sides if opening.required else [("", pgettext("forecast", "Nobody")), *sides]
            self.fields["side"].label, self.first_side = str(opening.label), sides[0][0]
            set_choices(self, "side", sides)
        else:
            del self.fields["side"]

    @property
    def counts(self) -> list[forms.BoundField]:
        return [self[name] for name in self.bands]

    @property
    def choices(self) -> list[forms.BoundField]:
        return [self[name] for name in ("more", "how_many", "side", "runs") if name in self.fields]

    def plan(self, values: dict[str, Any]) -> Plan:
        return Plan(
            counts={band.key: values[name] for name, band in self.bands.items() if values[name] is not None},
            more=self.entries.get(values["more"]),
            how_many=values["how_many"] or 1,
            side=values.get("side") or self.first_side,
            by_orders=not values["no_orders"],
        )
