"""The forms that make and describe an NPC, and that roll for one."""

from typing import Any

from django import forms
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from adventures.games import Abilities, game_of
from adventures.notes.tree import parent_choices
from adventures.npcs.services import MAX_BELONGINGS, MAX_KNOWN, MAX_SECRET
from campaigns.forms import LineField
from campaigns.models import Member
from combat.forms import set_choices
from combat.games import game_of as combat_game_of
from common.log_lines import MAX_PROSE
from common.phrases import Text
from common.web.languages import folded
from economy.games import coinage_of
from economy.rules.money import Coins


def by_name(labels: dict[str, Text]) -> list[tuple[str, str]]:
    return sorted(((key, str(label)) for key, label in labels.items()), key=lambda each: folded(each[1]))


class NewNpcForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60, required=False, help_text=_("Leave it empty to have one made up."))
    source = forms.ChoiceField(label=_("Figures"), required=False)
    race = forms.ChoiceField(label=_("Race"), required=False, initial="human")
    within = forms.ChoiceField(label=_("Kept under"), required=False)

    def __init__(self, gm: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        campaign, game = gm.campaign, game_of(gm.campaign)
        foes = combat_game_of(campaign).bestiary.entries(campaign.pk).values()
        own = campaign.characters.in_the_party().filter(owner__memberships__in=campaign.members.filter(role="gm"))
        groups: dict[Any, dict[str, Text]] = {
            _("From the bestiary"): {f"foe:{it.key}": it.name for it in foes if not (it.own and it.own.retired)},
            _("From a career"): {f"career:{key}": label for key, label in game.careers(campaign).items()},
            _("A GM’s character, who leaves the party"): {f"character:{it.pk}": it.name for it in own.briefly()},
        }
        set_choices(self, "source", [("", _("None yet")), *((it, by_name(its)) for it, its in groups.items() if its)])
        set_choices(self, "within", parent_choices(campaign.pk))
        if races := game.races(campaign):
            set_choices(self, "race", [(key, str(label)) for key, label in races.items()])
        else:
            del self.fields["race"]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("source", "").startswith("career:") and not values.get("race"):
            raise forms.ValidationError(_("Pick a race."))
        return values


def _long_text(label: Any, rows: int, limit: int, help_text: Any = "", **attrs: str) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, **attrs})
    # As a validator, since a browser cuts pasted text to a `maxlength` and says nothing.
    return forms.CharField(
        label=label, required=False, widget=widget, help_text=help_text, validators=[MaxLengthValidator(limit)]
    )


class NpcForm(forms.Form):
    name = LineField(label=_("Name"), max_length=60)
    mask = LineField(
        label=_("Mask"),
        max_length=60,
        required=False,
        help_text=_("Such as “the hooded man”. The players get neither the name nor the portrait until you reveal it."),
    )
    known = _long_text(_("What the players know"), 5, MAX_KNOWN, **{"data-links": ""})
    purse = LineField(label=_("Purse"), max_length=100, required=False)
    belongings = _long_text(
        _("Belongings"), 2, MAX_BELONGINGS, _("Things parted by semicolons. Dice can stand for any number.")
    )
    within = forms.ChoiceField(label=_("Kept under"), required=False)

    def __init__(self, gm: Member, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_choices(self, "within", parent_choices(gm.campaign_id, keeping=self.initial.get("within", "")))
        self.fields["purse"].widget.attrs["placeholder"] = coinage_of(gm.campaign).coins(Coins(silver=12))


class SecretsForm(forms.Form):
    """Has a field for each secret, named by its id."""

    prefix = "secret"

    def __init__(self, texts: dict[str, str], data: QueryDict | None = None) -> None:
        super().__init__(data, initial=texts)
        for number, key in enumerate(texts, 1):
            label = f"{pgettext('npc', 'Secret')} {number}"
            self.fields[key] = _long_text(label, 2, MAX_SECRET, **{"data-links": ""})


class OwnNoteForm(forms.Form):
    text = _long_text(_("Your notes"), 2, MAX_PROSE, _("Only you and the GMs can read them."))


class RollForm(forms.Form):
    test = forms.ChoiceField(
        label=pgettext_lazy("button", "Test"), error_messages={"required": _("Pick one of the figures first.")}
    )
    their_test = forms.ChoiceField(label=_("The character’s test"), required=False)
    modifier = LineField(label=_("Modifier"), max_length=10, required=False)
    against = LineField(max_length=20, required=False)
    secret = forms.BooleanField(required=False)

    def __init__(self, gm: Member, abilities: Abilities | None, *args: Any) -> None:
        super().__init__(*args)
        set_choices(self, "test", [(each.key, each.key) for each in abilities.figures] if abilities else [])
        set_choices(self, "their_test", [(key, key) for key in game_of(gm.campaign).tests(gm.campaign)])
