from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.downloads import download
from campaigns.guards.pace import dear
from campaigns.log import Log, story_of
from combat.access import encounter_for, encounter_to_run
from combat.models import Encounter
from combat.services.encounters import fight_file


def _download(encounter: Encounter, text: str, content_type: str, suffix: str) -> HttpResponse:
    return download(text + "\n", content_type, encounter.name, suffix, fallback="fight")


@signed_in
@require_safe
@dear
def export(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """The fight file holds everything hidden, so it is the GM's."""
    _gm, encounter = encounter_to_run(request, encounter_id)
    text = fight_file(encounter).model_dump_json(exclude_defaults=True, indent=1)
    return _download(encounter, text, "application/json", "json")


@signed_in
@require_safe
@dear
def readable_log(request: HttpRequest, encounter_id: str) -> HttpResponse:
    member, encounter = encounter_for(request, encounter_id)
    lines = [encounter.name, ""]
    for entry in Log(member.campaign_id, member.is_gm, encounter.pk).entries().order_by("id").iterator():
        undone = f"[{_('undone')}] " if entry.undone else ""
        lines += [f"{undone}{entry.author_name}> {line}" for line in entry.prose.splitlines()]
        lines += [f"{undone}{line}" + (f" [{_('typed')}]" if line.typed else "") for line in story_of(entry).lines]
    return _download(encounter, "\n".join(lines), "text/plain", "txt")
