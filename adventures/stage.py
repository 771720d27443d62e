"""Showing things to the players: on Play's stage, and on whatever page they have open."""

from collections.abc import Collection, Iterator

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from adventures.hooks import adventure_hooks
from adventures.models import Delivery, Stage
from adventures.notes.links import Links
from campaigns.access import require_gm
from campaigns.live import relay
from campaigns.live.feeds import USER, read_once, topic
from campaigns.models import Member, Role
from campaigns.services.writing import writing


@read_once
def on_stage(campaign_id: str) -> str:
    return Stage.objects.filter(campaign=campaign_id).values_list("ref", flat=True).first() or ""


def put_on_stage(gm: Member, ref: str) -> None:
    """With an empty ref, clears the stage. Players see only what they may open."""
    with writing(require_gm(gm)) as campaign:
        Stage.objects.update_or_create(campaign=campaign, defaults={"ref": ref})


def deliver(gm: Member, ref: str, user_ids: Collection[int] | None = None) -> None:
    """Opens something on these users' screens, or on those of all but the GMs."""
    with writing(require_gm(gm)) as campaign:
        members = campaign.members.exclude(role=Role.GM)
        chosen = list(members if user_ids is None else members.filter(user__in=user_ids))
        for member in chosen:
            Delivery.objects.update_or_create(member=member, defaults={"ref": ref})
        relay.prompt(campaign.pk, [each.user_id for each in chosen])


def refresh_deliveries(campaign_id: str, user_ids: Collection[int] | None) -> None:
    """Has these users' open pages, or everybody's, fetch what was delivered again, since it may have changed."""
    deliveries = Delivery.objects.filter(member__campaign=campaign_id)
    chosen = deliveries if user_ids is None else deliveries.filter(member__user__in=user_ids)
    if users := list(chosen.values_list("member__user", flat=True)):
        relay.prompt(campaign_id, users)


def dismiss(member: Member, ref: str) -> None:
    with writing(member, even_archived=True, topics=[topic(USER, member.user_id)]):
        Delivery.objects.filter(member=member, ref=ref).delete()


def shown(links: Links, ref: str) -> SafeString:
    """Renders a record, or nothing if the member may not open it."""
    target = links.get(ref) if ref else None
    return mark_safe("".join(each.shown(links, target) for each in adventure_hooks()) if target else "")


def delivered(member: Member, page: str) -> Iterator[str]:
    """Renders what has been shown to the member. A page that has it already only reports that it was seen."""
    ref = Delivery.objects.filter(member=member).values_list("ref", flat=True).first()
    if ref and (html := shown(links := Links(member), ref)):
        on_play = page == member.campaign.get_absolute_url() and on_stage(member.campaign_id) == ref
        context = {"member": member, "ref": ref, "shown": html, "seen_here": on_play or page == links.records[ref].url}
        yield render_to_string("adventures/delivered.html", context)
