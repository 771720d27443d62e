from django.db.models import QuerySet

from combat.models import Encounter


def encounters_of(campaign_id: str, *, gm: bool) -> dict[str, list[Encounter]]:
    every = Encounter.objects.filter(campaign=campaign_id).order_by("stage", "-created")
    shown = [encounter for encounter in every if gm or encounter.open_to_players]
    past = [each for each in shown if each.stage == "over" or (each.stage == "muster" and each.shelved)]
    return {"current": [each for each in shown if each not in past], "past": past}


def running_for(user_id: int) -> QuerySet[Encounter]:
    mine = Encounter.objects.filter(campaign__members__user=user_id, campaign__archived=False, stage="fighting")
    return mine.select_related("campaign").order_by("-created")
