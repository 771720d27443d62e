"""A character's sheet, read with the campaign's compendium and with what he wears and carries."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from campaigns.models import Campaign, Member
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.access import kits_of, owned_in
from economy.old_world.price_list import replacements_in
from economy.old_world.rules.burden import Burden, burden_of
from economy.old_world.rules.catalogue import GOODS
from economy.rules.kit import Kit
from economy.rules.load import Bearer, load_of
from sheets.models import Character
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.casting import INGREDIENT, PENALTIES, Caster
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.effects import ARM_OF, ZONE_OF, Zone, armour_at, is_usable, top_speed
from sheets.old_world.rules.entries import Characteristic
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.rolls import Term
from sheets.old_world.rules.trappings import Belongings
from sheets.old_world.stored import compendium_of
from sheets.rules.effects import total_change
from sheets.services import changing


@dataclass(frozen=True)
class EquippedCharacter:
    character: Character
    profile: Profile
    kit: Kit
    burden: Burden

    @property
    def sheet(self) -> Adventurer:
        return self.profile.sheet

    @property
    def book(self) -> Compendium:
        return self.profile.book

    def as_if(self, sheet: Adventurer) -> "EquippedCharacter":
        """With another sheet and the same kit, of whose burden only the load can differ."""
        burden = replace(self.burden, load=load_of(self.kit, bearer_of(self.character, Profile(sheet, self.book))))
        return EquippedCharacter(self.character, Profile(sheet, self.book, _hindrances(burden)), self.kit, burden)

    @property
    def armour(self) -> dict[Zone, int]:
        """The points that a blow meets: what is worn, with what effects and spells add."""
        lasting, worn = self.sheet.body.effects, self.burden.armour
        return {zone: armour_at(lasting, location, worn[zone]) for location, zone in ZONE_OF.items()}

    @property
    def belongings(self) -> Belongings:
        owned = owned_in(self.kit)
        # Careers name the shipped goods, for which the campaign's own of that name will do.
        shipped = {own: key for key, own in replacements_in(self.kit.measures.goods).items()}
        things = (
            (each, craft, count)
            for (key, craft), count in owned.counts.items()
            for each in filter(None, [key, shipped.get(key)])
        )
        return Belongings(tuple(things), owned.pennies)

    @property
    def caster(self) -> Caster:
        held = {ARM_OF["main"]: self.burden.main_hand, ARM_OF["off"]: self.burden.off_hand}
        shields = [location for location, arm in held.items() if arm and arm.weapon.shield]
        return Caster(
            magic=self.profile.unhurt("magic").total,
            wounds=self.profile.value("wounds"),
            skills=frozenset(self.sheet.known("skill")),
            talents=frozenset(self.sheet.known("talent")),
            worn=next(worn for worn, cost in PENALTIES.items() if cost - bool(shields) == self.burden.casting_penalty),
            shield=any(is_usable(self.sheet.body.effects, location) for location in shields),
        )


def bearer_of(character: Character, profile: Profile) -> Bearer:
    lasting = profile.sheet.body.effects
    return Bearer(
        limit=profile.load_limit,
        movement=max(0, profile.unhurt("movement").total + total_change(lasting, "movement")),
        top_speed=top_speed(lasting),
        sturdy=profile.is_sturdy,
        fighting=bool(character.encounter_id),
        takes_part=not profile.sheet.body.dead,
    )


def _hindrances(burden: Burden) -> dict[Characteristic, Term]:
    return {
        "ag": Term(burden.agility_penalty, burden.agility_cause or Name("rule", "armour")),
        "movement": Term(-burden.load.lost, Name("rule", "load")),
    }


def ingredient_keys(kit: Kit) -> list[str]:
    """The goods that a spell may use up: the shipped ones, and the campaign's own of that name."""
    return [INGREDIENT, *filter(None, [replacements_in(kit.measures.goods).get(INGREDIENT)])]


def equipped_with(character: Character, sheet: Adventurer, book: Compendium, kit: Kit) -> EquippedCharacter:
    burden = burden_of(kit, bearer_of(character, Profile(sheet, book)))
    if burden.supplies.keys() - GOODS.keys():
        ingredients = sum(burden.supplies.get(key, 0) for key in ingredient_keys(kit))
        burden = replace(burden, supplies=burden.supplies | {INGREDIENT: ingredients})
    return EquippedCharacter(character, Profile(sheet, book, _hindrances(burden)), kit, burden)


def equipped_characters(campaign: Campaign, characters: Iterable[Character]) -> dict[str, EquippedCharacter]:
    """By id, in three queries. One who is still being made is left out."""
    made = [(each, sheet) for each in characters if isinstance(sheet := each.sheet, Adventurer)]
    book, kits = compendium_of(campaign.pk), kits_of(campaign, [each.inventory_id for each, _hero in made])
    return {each.pk: equipped_with(each, sheet, book, kits[each.inventory_id]) for each, sheet in made}


def still_being_made(character: Character) -> Refusal:
    return Refusal(phrase("This character is still being made: {name}.", name=character.name), "creation")


def equipped_character(campaign: Campaign, character: Character) -> EquippedCharacter:
    if equipped := equipped_characters(campaign, [character]).get(character.pk):
        return equipped
    raise still_being_made(character)


@contextmanager
def changing_sheet(member: Member, character: Character) -> Iterator[EquippedCharacter]:
    """Gives him as he stands under the lock. What is then put into `character.sheet` is saved."""
    with changing(member, character):
        yield equipped_character(member.campaign, character)


def check_alive(equipped: EquippedCharacter) -> None:
    body, name = equipped.sheet.body, equipped.character.name
    if body.dead:
        raise Refusal(phrase("{name} is no longer alive. Only the GM can change that.", name=name), "fate")
    if body.doomed:
        raise Refusal(phrase("{name} is at death’s door. First say whether Fate is spent.", name=name), "fate")
