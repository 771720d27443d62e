from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaigns import hooks
from sheets import narration
from sheets.models import Character
from sheets.rules.la_rochelle.profile import STATES


def _rows(characters: QuerySet[Character]) -> list[dict[str, object]]:
    listed = characters.select_related("owner", "campaign").defer("biography", "notes").order_by("created")
    return [
        {"character": each, "profile": (profile := each.profile), "state": STATES[profile.state]} for each in listed
    ]


def party(campaign_id: str, gm: bool) -> hooks.Frame:
    rows = _rows(Character.objects.filter(campaign=campaign_id))
    return {"characters": render_to_string("sheets/party.html", {"rows": rows})}


def my_characters(user_id: int) -> str:
    mine = Character.objects.filter(owner=user_id, campaign__members__user=user_id, campaign__archived=False)
    return render_to_string("sheets/mine.html", {"rows": _rows(mine)})


hooks.narrators[narration.SHEET_NEWS] = narration.narrate
hooks.campaign_pieces.append(party)
hooks.home_sections.append(my_characters)
