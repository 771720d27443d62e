"""A character as he stands: his sheet, read with the campaign's compendium and with what he wears and carries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.models import Campaign
from campaigns.rules.phrases import Name, phrase
from campaigns.rules.refusal import Refusal
from economy.holdings import kits_of, owned_in
from economy.rules.kit import Kit
from economy.rules.old_world.burden import Bearer, Burden, burden_of, load_of
from sheets.models import Character
from sheets.old_world.book import book_of
from sheets.rules.old_world.adventurer import Adventurer
from sheets.rules.old_world.casting import PENALTIES, Caster
from sheets.rules.old_world.characteristics import Characteristic
from sheets.rules.old_world.compendium import Compendium
from sheets.rules.old_world.profile import Profile
from sheets.rules.old_world.rolls import Term
from sheets.rules.old_world.trappings import Belongings


@dataclass(frozen=True)
class Standing:
    character: Character
    profile: Profile
    kit: Kit
    burden: Burden

    @property
    def hero(self) -> Adventurer:
        return self.profile.hero

    @property
    def book(self) -> Compendium:
        return self.profile.book

    def as_if(self, hero: Adventurer) -> "Standing":
        """With another sheet and the same kit, of whose burden only the load can differ."""
        burden = replace(self.burden, load=load_of(self.kit, bearer_of(self.character, Profile(hero, self.book))))
        return Standing(self.character, Profile(hero, self.book, _hindrances(burden)), self.kit, burden)

    @property
    def belongings(self) -> Belongings:
        owned = owned_in(self.kit)
        return Belongings(tuple((key, craft, count) for (key, craft), count in owned.counts.items()), owned.pennies)

    @property
    def caster(self) -> Caster:
        shield = any(arm and arm.weapon.shield for arm in (self.burden.main_hand, self.burden.off_hand))
        return Caster(
            magic=self.profile.unhurt("magic").total,
            wounds=self.profile.value("wounds"),
            skills=frozenset(self.hero.known("skill")),
            talents=frozenset(self.hero.known("talent")),
            worn=next(worn for worn, cost in PENALTIES.items() if cost - shield == self.burden.casting_penalty),
            shield=shield,
        )


def bearer_of(character: Character, profile: Profile) -> Bearer:
    movement = max(0, profile.unhurt("movement").total)
    return Bearer(
        limit=profile.load_limit,
        movement=movement,
        sturdy=profile.is_sturdy,
        fighting=bool(character.scene),
        takes_part=not profile.hero.body.dead,
    )


def _hindrances(burden: Burden) -> dict[Characteristic, Term]:
    return {
        "ag": Term(burden.agility_penalty, burden.agility_cause or Name("rule", "armour")),
        "movement": Term(-burden.load.lost, Name("rule", "load")),
    }


def standing_with(character: Character, hero: Adventurer, book: Compendium, kit: Kit) -> Standing:
    burden = burden_of(kit, bearer_of(character, Profile(hero, book)))
    return Standing(character, Profile(hero, book, _hindrances(burden)), kit, burden)


def standings_of(campaign: Campaign, characters: Iterable[Character]) -> dict[str, Standing]:
    """By id, in three queries. One who is still being made is left out."""
    made = [(each, hero) for each in characters if isinstance(hero := each.hero, Adventurer)]
    book, kits = book_of(campaign.pk), kits_of(campaign, [each.inventory_id for each, _hero in made])
    return {each.pk: standing_with(each, hero, book, kits[each.inventory_id]) for each, hero in made}


def still_being_made(character: Character) -> Refusal:
    return Refusal(phrase("This character is still being made: {name}.", name=character.name), "creation")


def standing_of(campaign: Campaign, character: Character) -> Standing:
    if standing := standings_of(campaign, [character]).get(character.pk):
        return standing
    raise still_being_made(character)
