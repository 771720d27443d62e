"""The part of `muster import` that needs a database. It can be loaded only once Django has started."""

from collections.abc import Callable

from campaigns import hooks
from campaigns.imports import files
from campaigns.imports.importers import import_rows
from campaigns.models import Campaign, Member, Role
from common.errors import Refusal
from common.phrases import joined, phrase
from common.tables.preview import Preview


def into_campaign(
    campaign_id: str, kind: str, contents: bytes, accepts: Callable[[str], bool], *, dry_run: bool
) -> tuple[str, Preview]:
    """As its GM would. Gives the campaign's game and the preview."""
    gm = Member.objects.select_related("campaign").filter(campaign=campaign_id, role=Role.GM).first()
    if gm is None:
        known = joined(f"{each.pk} ({each.name})" for each in Campaign.objects.order_by("name")[:50]) or "—"
        raise Refusal(phrase("There is no campaign “{id}”. These exist: {known}.", id=campaign_id, known=known))
    if (importer := hooks.importers(gm.campaign.game).get(kind)) is None:
        raise Refusal(phrase("La Rochelle has no careers."))
    schema = importer.open(gm)
    preview = files.preview_of(schema, contents, accepts)
    if not (dry_run or preview.faults):
        import_rows(gm, importer, schema, preview)
    return gm.campaign.game, preview
