from django.template.loader import render_to_string

from campaigns import hooks
from campaigns.models import Member
from combat import narration
from combat.listing import encounters_of, running_for
from combat.models import Encounter, Step
from combat.services.steps import catch_up
from sheets import hooks as sheet_hooks
from sheets.models import Character


def encounter_list(campaign_id: str, gm: bool) -> hooks.Frame:
    return {"encounters": render_to_string("combat/list.html", {"gm": gm, **encounters_of(campaign_id, gm=gm)})}


def my_fights(user_id: int) -> str:
    return render_to_string("combat/mine.html", {"encounters": running_for(user_id)})


def carry_into_fights(member: Member, character: Character, changed: set[str]) -> None:
    current = Encounter.objects.filter(campaign=character.campaign_id).exclude(stage="over").values("version")
    holding = Step.objects.filter(version__in=current, sheets__has_key=character.pk).values("encounter")
    for encounter in Encounter.objects.filter(pk__in=holding) if changed else ():
        catch_up(member, encounter)


hooks.narrators[narration.FIGHT_NEWS] = narration.narrate
hooks.narrators[narration.UNDO] = narration.narrate_undo
hooks.narrators[narration.HEADLINE] = narration.narrate_headline
hooks.campaign_pieces.append(encounter_list)
hooks.home_sections.insert(0, my_fights)
sheet_hooks.sheet_changed.append(carry_into_fights)
