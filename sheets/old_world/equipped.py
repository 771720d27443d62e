"""A character as he stands: his sheet, read with the campaign's compendium and with what he wears and carries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.models import Campaign
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.holdings import kits_of, owned_in
from economy.old_world.rules.burden import Bearer, Burden, burden_of, load_of
from economy.rules.kit import Kit
from sheets.models import Character
from sheets.old_world.book import compendium_of
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.casting import PENALTIES, Caster
from sheets.old_world.rules.characteristics import Characteristic
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.rolls import Term
from sheets.old_world.rules.trappings import Belongings


@dataclass(frozen=True)
class EquippedCharacter:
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

    def as_if(self, hero: Adventurer) -> "EquippedCharacter":
        """With another sheet and the same kit, of whose burden only the load can differ."""
        burden = replace(self.burden, load=load_of(self.kit, bearer_of(self.character, Profile(hero, self.book))))
        return EquippedCharacter(self.character, Profile(hero, self.book, _hindrances(burden)), self.kit, burden)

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


def standing_with(character: Character, hero: Adventurer, book: Compendium, kit: Kit) -> EquippedCharacter:
    burden = burden_of(kit, bearer_of(character, Profile(hero, book)))
    return EquippedCharacter(character, Profile(hero, book, _hindrances(burden)), kit, burden)


def equipped_characters(campaign: Campaign, characters: Iterable[Character]) -> dict[str, EquippedCharacter]:
    """By id, in three queries. One who is still being made is left out."""
    made = [(each, hero) for each in characters if isinstance(hero := each.hero, Adventurer)]
    book, kits = compendium_of(campaign.pk), kits_of(campaign, [each.inventory_id for each, _hero in made])
    return {each.pk: standing_with(each, hero, book, kits[each.inventory_id]) for each, hero in made}


def still_being_made(character: Character) -> Refusal:
    return Refusal(phrase("This character is still being made: {name}.", name=character.name), "creation")


def equipped_character(campaign: Campaign, character: Character) -> EquippedCharacter:
    if standing := equipped_characters(campaign, [character]).get(character.pk):
        return standing
    raise still_being_made(character)
