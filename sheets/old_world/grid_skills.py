"""The skills that the GM picks for the Party grid, and for Play's calls to everybody."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from campaigns.access import member_of, require_game, require_gm, signed_in
from campaigns.editing import editing, merged
from campaigns.models import Game
from campaigns.responses import cleaned, htmx_ok
from common.errors import Refusal
from common.phrases import phrase
from sheets.models import GridSkills
from sheets.old_world.pages.compendium import test_options
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.stored import compendium_of

USUAL = "perception gossip silent-move"
MAX_SKILLS = 10


def _offered(book: Compendium) -> list[tuple[str, str]]:
    _characteristics, *skills = test_options(book)
    return [option for _heading, options in skills for option in options]


def picked(campaign_id: str, book: Compendium) -> list[str]:
    stored = GridSkills.objects.filter(campaign=campaign_id).values_list("tests", flat=True).first()
    offered = dict(_offered(book))
    return [key for key in (USUAL if stored is None else stored).split() if key in offered][:MAX_SKILLS]


class SkillsForm(forms.Form):
    skills = forms.MultipleChoiceField(
        label=_("Skills"), widget=forms.CheckboxSelectMultiple({"class": "searchable"}), required=False
    )

    def __init__(self, book: Compendium, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["skills"].choices = _offered(book)  # type: ignore[attr-defined]


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def pick(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = require_gm(require_game(member_of(request, campaign_id), Game.OLD_WORLD))
    with editing(request, gm):
        book = compendium_of(campaign_id)
        stored = SkillsForm(book, initial={"skills": picked(campaign_id, book)})
        if request.method != "POST":
            return render(request, "sheets/old_world/grid_skills.html", {"form": stored, "limit": MAX_SKILLS})
        if len(skills := dict.fromkeys(cleaned(SkillsForm(book, merged(request, stored)))["skills"])) > MAX_SKILLS:
            raise Refusal(phrase("The grid shows at most {limit} skills.", limit=MAX_SKILLS), "limits")
        GridSkills.objects.update_or_create(campaign=gm.campaign, defaults={"tests": " ".join(skills)})
    return htmx_ok()
