from campaigns.access import require_gm
from campaigns.models import Campaign, Member, Role, User
from campaigns.rules.house_rules import HouseRules
from campaigns.services.writing import queued, writing


def start_campaign(user: User, name: str, game: str) -> Member:
    with queued():
        campaign = Campaign.objects.create(name=name, game=game)
        return Member.objects.create(campaign=campaign, user=user, role=Role.GM)


def set_house_rules(gm: Member, name: str, rules: HouseRules) -> None:
    with writing(require_gm(gm)) as campaign:
        campaign.name, campaign.house_rules = name, rules
        campaign.save()


def set_archived(gm: Member, archived: bool) -> None:
    with writing(require_gm(gm), even_archived=True) as campaign:
        campaign.archived = archived
        campaign.save()
