from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from adventures.notes.links import Links
from adventures.notes.tree import parent_choices
from adventures.scenes.buttons import fields_of_a_test
from adventures.trackers.models import MAX_ROUNDS, MAX_STEPS, Tracker
from adventures.trackers.reading import party_of
from campaigns.forms import LineField


class TestForm(forms.Form):
    """What is rolled in the next round, and by whom."""

    def __init__(self, links: Links, tracker: Tracker, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id="tracker-%s")
        party = [("", _("Everybody")), *((each.pk, each.name) for each in links.once(party_of))]
        if tracker.who not in dict(party):
            # Without it the list would show “Everybody”, and picking that would be no change.
            party.append((tracker.who, _("Somebody who has left the party")))
        self.fields |= fields_of_a_test(links, keeping=tracker.test)
        self.fields["who"] = forms.ChoiceField(label=_("Who rolls"), choices=party, required=False)
        self.fields["counting"] = forms.ChoiceField(label=_("Which result counts"), choices=Tracker.Counting.choices)
        self.initial = {name: value for name in self.fields if (value := getattr(tracker, name))}

    def clean_modifier(self) -> int:
        return self.cleaned_data["modifier"] or 0


class TrackerForm(TestForm):
    name = LineField(label=pgettext_lazy("heading", "Name"), max_length=60)
    within = forms.ChoiceField()
    win = LineField(label=_("The good ending"), max_length=60, help_text=_("Such as “They get away”."))
    to_win = forms.IntegerField(label=_("Steps ahead to it"), min_value=1, max_value=MAX_STEPS)
    loss = LineField(label=_("The bad ending"), max_length=60, help_text=_("Such as “They are caught”."))
    to_loss = forms.IntegerField(label=_("Steps back to it"), min_value=1, max_value=MAX_STEPS)
    rounds = forms.IntegerField(label=_("Limit of rounds, if any"), min_value=0, max_value=MAX_ROUNDS, required=False)
    at_limit = forms.ChoiceField(label=_("When the rounds run out"), choices=Tracker.AtLimit.choices)

    def __init__(self, links: Links, tracker: Tracker, data: QueryDict | None = None) -> None:
        super().__init__(links, tracker, data)
        choices = parent_choices(tracker.campaign_id, keeping=tracker.within)
        self.fields["within"] = forms.ChoiceField(label=_("Kept under"), required=False, choices=choices)

    def clean_rounds(self) -> int:
        return self.cleaned_data["rounds"] or 0
