from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from campaigns.accounts.services import NAME_TAKEN, name_is_taken
from campaigns.la_rochelle.rules import BEHIND, LABELS, MAX_STARTING_POINTS
from campaigns.limits import MAX_PASSWORD
from campaigns.models import Game, Role, User
from campaigns.old_world.rules import FIGHT_CHOICES, FIGHT_LABELS, OVERLOAD, POUCH_WEIGHT
from common.phrases import Phrase


def lazy(text: Phrase) -> Any:
    """Django calls a label's methods, which a lazy string has and a phrase has not."""
    return _(text.template)


def choices(labels: dict[Any, Phrase]) -> list[tuple[Any, Any]]:
    return [(key, lazy(label)) for key, label in labels.items()]


def worded(labels: Mapping[Any, object]) -> Callable[[], list[tuple[Any, str]]]:
    """Choices that take the reader's language each time that they are shown."""
    return lambda: [(key, str(label)) for key, label in labels.items()]


class Line(forms.CharField):
    """One line of text. It has no `maxlength`, with which a browser would cut pasted text and say nothing."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def bound_passwords(form: forms.BaseForm) -> None:
    for field in form.fields.values():
        if isinstance(field.widget, forms.PasswordInput):
            field.validators.append(MaxLengthValidator(MAX_PASSWORD))


class SignUpForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = _("The table will know you by it. Letters and digits, with no spaces.")
        self.fields["password1"].help_text = _("At least 8 characters.")
        self.fields["password2"].help_text = ""
        for name in ("password1", "password2"):
            # Typed text is not thrown away because some other field was wrong.
            self.fields[name].widget = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)
        bound_passwords(self)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if len(username) > 30:
            raise forms.ValidationError(_("A name can be at most 30 characters long."))
        if name_is_taken(username):
            raise forms.ValidationError(str(NAME_TAKEN))
        return username


class CampaignForm(forms.Form):
    name = Line(label=_("Campaign name"), max_length=80)
    game = forms.ChoiceField(label=_("Game"), choices=Game.choices)


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.PLAYER)


def _hide_foe_numbers() -> forms.BooleanField:
    return forms.BooleanField(
        label=lazy(LABELS["hide_foe_numbers"]),
        help_text=_(
            "They see a foe only as unhurt, hurt or down, and not his rolls. A character’s sheet stays open to them."
        ),
        required=False,
    )


def _hide_odds() -> forms.BooleanField:
    return forms.BooleanField(
        label=lazy(LABELS["hide_odds"]),
        help_text=_("Their buttons still show the chance of each roll."),
        required=False,
    )


def _fight_setting(name: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=lazy(FIGHT_LABELS[name]), choices=choices(FIGHT_CHOICES[name]))


class FightRulesForm(forms.Form):
    behind = forms.ChoiceField(label=lazy(LABELS["behind"]), choices=choices(BEHIND))
    counter_long_when_adjacent = forms.BooleanField(label=lazy(LABELS["counter_long_when_adjacent"]), required=False)
    hide_foe_numbers = _hide_foe_numbers()
    hide_odds = _hide_odds()


class TableRulesForm(forms.Form):
    """What both games have."""

    name = Line(label=_("Campaign name"), max_length=80)
    typed_dice = forms.BooleanField(
        label=lazy(LABELS["typed_dice"]),
        help_text=_("The log marks each typed face. A GM can always type them."),
        required=False,
    )


class HouseRulesForm(FightRulesForm, TableRulesForm):
    starting_points = forms.IntegerField(
        label=lazy(LABELS["starting_points"]),
        help_text=_("For characters made from now on. The others can be awarded points on their sheets."),
        min_value=0,
        max_value=MAX_STARTING_POINTS,
    )

    field_order = ["name", "starting_points", "typed_dice"]


class OldWorldFightRulesForm(forms.Form):
    feint_cost = _fight_setting("feint_cost")
    stances_end = _fight_setting("stances_end")
    ulrics_fury = _fight_setting("ulrics_fury")
    sudden_death = _fight_setting("sudden_death")
    hide_foe_numbers = _hide_foe_numbers()
    hide_odds = _hide_odds()


class OldWorldRulesForm(OldWorldFightRulesForm, TableRulesForm):
    career_needs_advances = forms.BooleanField(
        label=_("A career is finished only with all its advances"),
        help_text=_("Otherwise its skills and talents are enough."),
        required=False,
    )
    overload = forms.ChoiceField(label=_("Load costs a point of Movement"), choices=choices(OVERLOAD))
    pouch_weight = forms.ChoiceField(label=_("Coins in a pouch"), choices=choices(POUCH_WEIGHT))
    infection_penalty = forms.IntegerField(
        label=_("An infected wound takes this much off every test"),
        help_text=_("For wounds that become infected from now on."),
        min_value=0,
        max_value=50,
    )
