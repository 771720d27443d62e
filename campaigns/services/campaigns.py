"""Starting a campaign, and changing its name, house rules and state."""

from campaigns.access import require_gm
from campaigns.limits import check_room_for_campaign
from campaigns.models import Campaign, Member, Role, User
from campaigns.services.writing import queued, writing


def start_campaign(user: User, name: str, game: str) -> Member:
    with queued():
        check_room_for_campaign(user)
        campaign = Campaign.objects.create(name=name, game=game)
        return Member.objects.create(campaign=campaign, user=user, role=Role.GM)


def set_house_rules(gm: Member, name: str, rules: object) -> None:
    with writing(require_gm(gm)) as campaign:
        campaign.name = name
        campaign.house_rules = rules
        campaign.save()


def set_archived(gm: Member, archived: bool) -> None:
    with writing(require_gm(gm), even_archived=True) as campaign:
        campaign.archived = archived
        campaign.save()
