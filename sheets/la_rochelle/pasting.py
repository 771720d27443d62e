from campaigns.la_rochelle.rules import HouseRules
from campaigns.models import Campaign, Member
from common.lexicon import Languages
from common.phrases import Text, figure, phrase
from economy.la_rochelle.weapons import weapon_list_of
from economy.price_list import measures_of
from sheets.fields import posted_fields
from sheets.la_rochelle.fields import FIELDS, Sheet
from sheets.la_rochelle.rules.news import Pasted
from sheets.la_rochelle.rules.pasted import Soldier, SoldierReader
from sheets.la_rochelle.rules.stats import STATS
from sheets.models import Character, PointsEntry
from sheets.pasting.reading import Card, Facts, Pasting, common_facts


class LaRochellePasting(Pasting[Soldier]):
    example = phrase(
        "Henri de Vaux\nHealth: 5\nMelee: 6\nShooting: 3\nRiding: 1\nLiteracy: 0\nPiety: 0\n"
        "Weapon: sword and shield\nArmour: 1\nMoney: 2 l 5 sou"
    )

    def read(self, member: Member, tongue: Languages, text: str) -> list[Soldier]:
        campaign = member.campaign
        weapons, points = weapon_list_of(campaign.pk).weapons, campaign.rules_as(HouseRules).starting_points
        return list(SoldierReader(tongue, weapons, measures_of(campaign), points, member.is_gm).read(text))

    def card(self, campaign: Campaign, pasted: Soldier) -> Card:
        profile = pasted.profile
        hurt = (
            {"health": f"{figure(profile.health)}/{profile.max_health}"} if profile.health < profile.max_health else {}
        )
        facts: Facts = [
            *posted_fields(FIELDS, Sheet(Character(), profile, weapon_list_of(campaign.pk))),
            (phrase("Points spent"), str(pasted.spent)),
            (phrase("Points to spend"), str(pasted.unspent)),
        ]
        figures: list[tuple[Text, str, str]] = [
            (stat.label, hurt.get(key) or str(stat.bought(profile)), "") for key, stat in STATS.items()
        ]
        return Card(pasted.draft, "", figures, facts + common_facts(pasted.kit, pasted.draft))

    def fill_in(self, member: Member, character: Character, pasted: Soldier) -> Pasted:
        """His ledger gets a row for each raise, and whatever the starting points do not cover as an award."""
        character.profile, rows = pasted.profile, character.ledger
        earned = pasted.spent + pasted.unspent - character.points
        if earned:
            rows.create(kind=PointsEntry.Kind.AWARD, amount=earned, author=member.user)
        for stat, value, price in pasted.raises:
            rows.create(kind=PointsEntry.Kind.RAISE, amount=-price, stat=stat, value=value, author=member.user)
        by, pennies = member.user.username, pasted.kit.coins.pennies
        return Pasted("pasted", character.name, by, False, pasted.spent, pasted.unspent, pennies)
