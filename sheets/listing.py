"""Characters as the pages of `campaigns` list them."""

from django.template.loader import render_to_string

from campaigns import hooks
from sheets.la_rochelle.rules.profile import STATES
from sheets.models import Character, Characters
from sheets.old_world.pages.party import lines_of


def _briefly(characters: Characters) -> list[Character]:
    return list(characters.briefly().select_related("owner", "campaign"))


def _rows(characters: Characters) -> list[object]:
    listed = _briefly(characters)
    old_world = lines_of([each for each in listed if each.campaign.is_old_world])
    return [
        old_world.get(each.pk)
        or {"character": each, "profile": (profile := each.profile), "state": STATES[profile.state]}
        for each in listed
    ]


def party(campaign_id: str, gm: bool) -> hooks.Frame:
    rows = _rows(Character.objects.filter(campaign=campaign_id).in_the_party())
    return {"characters": render_to_string("sheets/party.html", {"rows": rows})}


def my_characters(user_id: int) -> str:
    mine = Character.objects.filter(owner=user_id, campaign__members__user=user_id, campaign__archived=False)
    return render_to_string(
        "sheets/mine.html",
        {
            "rows": _rows(mine.in_the_party()),
            "gone": _briefly(mine.exclude(status=Character.Status.ACTIVE)),
        },
    )


def voices(campaign_id: str, user_id: int, scene: str) -> dict[str, str]:
    own = Character.objects.filter(campaign=campaign_id, owner=user_id).in_the_party()
    listed = own.order_by("created").values_list("pk", "name", "scene")
    return {key: name for key, name, _scene in sorted(listed, key=lambda each: each[2] != scene)}
