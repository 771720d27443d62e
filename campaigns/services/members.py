from campaigns.access import require_gm
from campaigns.limits import check_room_for_member
from campaigns.models import Invitation, Member, Role, User
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.services.writing import locked, writing

MAX_INVITATIONS = 20
CLOSED = phrase("This invitation is no longer open. Ask the GM for a new link.")


def invite(gm: Member, role: str) -> Invitation:
    with writing(require_gm(gm)) as campaign:
        if campaign.invitations.filter(revoked=False).count() >= MAX_INVITATIONS:
            raise Refusal(
                phrase("At most {limit} invitations can be open. Revoke one first.", limit=MAX_INVITATIONS), "limits"
            )
        return Invitation.objects.create(campaign=campaign, role=role)


def revoke(gm: Member, invitation: Invitation) -> None:
    with writing(require_gm(gm), even_archived=True) as campaign:
        campaign.invitations.filter(pk=invitation.pk).update(revoked=True)


def join(user: User, invitation: Invitation) -> Member:
    """Somebody who is in already keeps his role."""
    with locked(invitation.campaign_id) as campaign:
        if member := campaign.members.filter(user=user).first():
            return member
        if not campaign.invitations.filter(pk=invitation.pk, revoked=False).exclude(barred=user).exists():
            raise Refusal(CLOSED)
        check_room_for_member(campaign, user)
        return Member.objects.create(campaign=campaign, user=user, role=invitation.role)


def _check_another_gm(member: Member) -> None:
    if not Member.objects.filter(campaign=member.campaign_id, role=Role.GM).exclude(pk=member.pk).exists():
        raise Refusal(phrase("A campaign needs a GM. Make somebody else one first."), "roles")


def set_role(gm: Member, member: Member, role: str) -> None:
    with writing(require_gm(gm)) as campaign:
        if role != Role.GM:
            _check_another_gm(member)
        campaign.members.filter(pk=member.pk).update(role=role)
        if member.role != Role.SPECTATOR and role == Role.SPECTATOR:
            # Or he could leave, and come back as a player by his old link.
            for invitation in campaign.invitations.filter(revoked=False, role=Role.PLAYER):
                invitation.barred.add(member.user_id)


def remove(by: Member, member: Member) -> None:
    """Anybody may leave. His characters and his part of the log stay."""
    leaving = by.pk == member.pk
    with writing(by if leaving else require_gm(by), even_archived=True) as campaign:
        _check_another_gm(member)
        campaign.members.filter(pk=member.pk).delete()
        for invitation in campaign.invitations.filter(revoked=False):
            if not leaving or invitation.role == Role.GM:
                invitation.barred.add(member.user_id)
