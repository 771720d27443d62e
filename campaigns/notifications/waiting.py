"""Reading who is awaited."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string

from campaigns import hooks
from campaigns.models import ABOUT, Member, Role, Wait
from campaigns.prepared import prepared
from common.phrases import Name, Text, joined, phrase

THE_GM = phrase("the GM")


def wanted(kind: str, about: tuple[Name, ...]) -> Text:
    """Describes what a wait asks for, such as “a test: Perception”."""
    return joined([hooks.questions()[kind].label, joined(about)], ": ")


@dataclass(frozen=True)
class Row:
    wait: Wait

    @property
    def heading(self) -> Text:
        return self.wait.place or self.wait.who or self.wait.campaign.name

    @property
    def what(self) -> Text:
        return wanted(self.wait.kind, ABOUT.load(self.wait.about))

    @property
    def person(self) -> Text:
        return self.wait.player.username if self.wait.player else THE_GM

    @property
    def skipping(self) -> Text:
        return hooks.questions()[self.wait.kind].skipping


def waiting_for(user_id: int) -> QuerySet[Wait]:
    """Returns the waits that the user must answer, in all campaigns."""
    led = Member.objects.filter(user=user_id, role=Role.GM).values("campaign")
    return Wait.objects.filter(Q(player=user_id) | Q(campaign__in=led, player=None))


@prepared
def _ids_for(user_id: int) -> QuerySet[Wait, str]:
    return waiting_for(user_id).order_by().values_list("pk", flat=True)


def count_for(user_id: int) -> int:
    return len(_ids_for(user_id))


def own_list(user_id: int) -> str:
    rows = [Row(wait) for wait in waiting_for(user_id).select_related("campaign")]
    return render_to_string("campaigns/notifications/mine.html", {"rows": rows})


@prepared
def _waits_in(campaign_id: str) -> QuerySet[Wait]:
    return Wait.objects.filter(campaign=campaign_id).select_related("player", "campaign")


def rows_of(campaign_id: str, *, gm: bool, scene: str | None = None) -> list[Row]:
    return [Row(wait) for wait in _waits_in(campaign_id) if (gm or not wait.secret) and scene in (None, wait.scene)]


def in_scene(campaign_id: str, scene: str, *, gm: bool, leads: bool) -> str:
    """Renders an encounter's line that says whom it waits for, and unfolds into the list."""
    rows = rows_of(campaign_id, gm=gm, scene=scene)
    people = joined(dict.fromkeys(row.person for row in rows))
    context = {"rows": rows, "people": people, "leads": leads}
    return render_to_string("campaigns/notifications/scene.html", context) if rows else ""
