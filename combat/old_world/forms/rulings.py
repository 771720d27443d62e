"""The GM's rulings in an Old World fight: harm from outside the rules, effects, conditions and settings."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.forms import Line, worded
from campaigns.old_world.game import OldWorldFightRulesForm
from combat.forms.encounters import fresh_weapons_field
from combat.old_world.rules.commands import AddCondition, AnyCommand, CallRide, EffectOrder, Fall, Hurt
from common.phrases import joined, signed
from sheets.old_world.rules.effects import LOCATIONS, NAMES, Condition, Effect, Kind, Location
from sheets.old_world.rules.rolls import DIFFICULTIES, MAX_MODIFIER

# The rest come only from a spell or a critical hit, which give them their figures.
EFFECTS: tuple[Kind, ...] = (
    "stunned",
    "helpless",
    "knocked_out",
    "dazed",
    "staggered",
    "snared",
    "afraid",
    "terrified",
    "bleeding",
    "hampered",
    "lame",
    "mute",
    "drained",
    "frenzy",
)
ARMS: tuple[Location, ...] = ("right_arm", "left_arm")


class RulingForm(forms.Form):
    title: Any
    verb: Any

    def command(self, fighter: str, this_round: int) -> AnyCommand:
        raise NotImplementedError


MAX_TYPED = 600


def _dice() -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(label=_("Real dice"), max_length=MAX_TYPED, required=False, widget=widget)


def _rounds() -> forms.IntegerField:
    return forms.IntegerField(label=_("Rounds"), min_value=1, max_value=999, initial=2)


class HurtForm(RulingForm):
    title, verb = _("Damage: a trap, a fire, a spell of your own"), _("Deal the damage")

    damage = forms.IntegerField(label=_("Damage"), min_value=0, max_value=999, initial=3)
    location = forms.ChoiceField(label=_("Location"), choices=worded(LOCATIONS), initial="body")
    roll = forms.BooleanField(label=_("Add a d10"), required=False, initial=True)
    toughness = forms.BooleanField(label=_("Toughness counts"), required=False, initial=True)
    armour = forms.BooleanField(label=_("Armour counts"), required=False, initial=True)
    die = _dice()

    def command(self, fighter: str, this_round: int) -> Hurt:
        values = {name: value for name, value in self.cleaned_data.items() if name != "die"}
        return Hurt(do="hurt", fighter=fighter, **values)


class FallForm(RulingForm):
    title, verb = _("A fall"), _("Apply the fall")

    yards = forms.IntegerField(label=_("Yards"), min_value=1, max_value=1000, initial=3)
    die = _dice()

    def command(self, fighter: str, this_round: int) -> Fall:
        return Fall(do="fall", fighter=fighter, yards=self.cleaned_data["yards"])


class RideForm(RulingForm):
    title, verb = _("A Ride test on the next move"), _("Call for the test")

    modifier = forms.TypedChoiceField(
        label=_("Difficulty"),
        choices=worded({amount: joined([name, signed(amount)], " ") for amount, name in DIFFICULTIES.items()}),
        coerce=int,
        initial=0,
    )

    def command(self, fighter: str, this_round: int) -> CallRide:
        return CallRide(do="call_ride", fighter=fighter, modifier=self.cleaned_data["modifier"])


class EffectForm(RulingForm):
    title, verb = _("An effect: stunned, bleeding, snared…"), _("Add the effect")

    effect = forms.ChoiceField(
        label=_("Effect"),
        choices=worded(
            {kind: NAMES[kind] for kind in EFFECTS}
            | {arm: joined([NAMES["arm"], LOCATIONS[arm]], ": ") for arm in ARMS}
        ),
    )
    until = forms.ChoiceField(
        label=_("Lasts"),
        choices=[
            ("rounds", _("for some rounds")),
            ("fight", _("until the fight ends")),
            ("treated", _("until treated")),
            ("lifted", _("until lifted")),
        ],
    )
    rounds = _rounds()

    def command(self, fighter: str, this_round: int) -> EffectOrder:
        kind, until = self.cleaned_data["effect"], self.cleaned_data["until"]
        rounds = self.cleaned_data["rounds"] if until == "rounds" else 0
        effect = Effect("arm", until, rounds, location=kind) if kind in ARMS else Effect(kind, until, rounds)
        return EffectOrder(do="add_effect", fighter=fighter, effect=effect)


class ConditionForm(RulingForm):
    title, verb = _("Add a modifier or a condition"), _("Add condition")

    name = Line(label=_("What it is called"), max_length=60)
    modifier = forms.IntegerField(
        label=_("Modifier to all tests (plus is easier)"),
        min_value=-MAX_MODIFIER,
        max_value=MAX_MODIFIER,
        initial=-10,
    )
    lasts = forms.ChoiceField(
        label=_("Lasts"), choices=[("rounds", _("for some rounds")), ("lifted", _("until lifted"))]
    )
    rounds = forms.IntegerField(label=_("Rounds, with this one"), min_value=1, max_value=999, initial=2)

    def command(self, fighter: str, this_round: int) -> AddCondition:
        values = self.cleaned_data
        last_round = this_round + values["rounds"] - 1 if values["lasts"] == "rounds" else None
        condition = Condition(name=values["name"], modifier=values["modifier"], last_round=last_round)
        return AddCondition(do="add_condition", fighter=fighter, condition=condition)


RULINGS: dict[str, type[RulingForm]] = {"hurt": HurtForm, "effect": EffectForm, "fall": FallForm, "ride": RideForm}


class RulesForm(OldWorldFightRulesForm):
    fresh_weapons = fresh_weapons_field()
