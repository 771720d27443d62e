"""What befalls him outside a fight: damage, death and Fate, madness, and the casting of spells."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from campaigns.access import require_gm
from campaigns.dice import check_all_used, dice_for
from campaigns.models import LogEntry, Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.old_world.services.fights import damage_armour
from sheets.models import ORDEAL, Character, SkillTest
from sheets.old_world.equipped import EquippedCharacter, equipped_characters
from sheets.old_world.news import Bled, Cast, Dawned, Fated, Item, Lifted, Struck, tell
from sheets.old_world.rules import casting, wounds
from sheets.old_world.rules.criticals import location_of
from sheets.old_world.rules.effects import LOCKING, ZONE_OF, Effect, Location
from sheets.old_world.rules.ordeals import Ordeal, between_fights, with_body
from sheets.old_world.rules.rolls import Term
from sheets.old_world.rules.wounds import Body, Hit
from sheets.old_world.services.editing import changing_hero, check_alive
from sheets.services import check_at_peace, tell_of

CHANNELLING = "channelling"
# These end by a rule, or not at all.
FOR_THE_GM = ("maimed", "at_risk", "infected", *LOCKING)


@dataclass(frozen=True, kw_only=True)
class Blow:
    """A “Damage n hit”, or with no die just that much. With no location, one is rolled."""

    damage: int
    with_die: bool = True
    location: Location | None = None
    toughness: bool = True
    armour: bool = True
    reason: str = ""


@contextmanager
def _at_peace(member: Member, character: Character, *, alive: bool = True) -> Iterator[EquippedCharacter]:
    with changing_hero(member, character) as standing:
        check_at_peace(character)
        if alive:
            check_alive(standing)
        yield standing


def _befall(member: Member, standing: EquippedCharacter, body: Body, *items: Item, reason: str = "") -> LogEntry:
    """Damage to armour belongs to the piece, which he may take off or sell."""
    character = standing.character
    for effect in body.effects:
        if effect.kind == "dented" and effect.location:
            damage_armour(member, character.inventory_id, ZONE_OF[effect.location], 1)
    character.hero = with_body(standing.profile, between_fights(body.rid_of("dented")))
    return tell(member, *items, Fated.of(character.name, standing.hero.body, body, reason))


def take_damage(member: Member, character: Character, blow: Blow, *, typed: str = "") -> LogEntry:
    with _at_peace(member, character) as standing:
        dice, profile = dice_for(member, typed), standing.profile
        location = blow.location or location_of(dice.roll(100, phrase("the location")))
        flat = Hit(terms=(Term(blow.damage, Name("rule", "damage")),))
        hit = replace(
            wounds.roll_damage(blow.damage, dice) if blow.with_die else flat,
            location=location,
            toughness_bonus=profile.bonus("t") if blow.toughness else 0,
            armour=standing.burden.armour[ZONE_OF[location]] if blow.armour else None,
        )
        body, harm = wounds.take_hit(standing.hero.body, profile.value("wounds"), hit, dice)
        check_all_used(dice)
        return _befall(member, standing, body, Struck("struck", character.name, harm, blow.reason))


def face_death(member: Member, character: Character, reason: str) -> LogEntry:
    """From any cause that the sheet has no figures for, such as poison or drowning."""
    with _at_peace(member, character) as standing:
        return _befall(member, standing, wounds.would_die(standing.hero.body), reason=reason)


def meet_fate(member: Member, character: Character, *, spend: bool) -> LogEntry:
    with _at_peace(member, character, alive=False) as standing:
        return _befall(member, standing, (wounds.spend_fate if spend else wounds.die)(standing.hero.body))


def bleed(member: Member, character: Character, *, typed: str = "") -> LogEntry:
    with _at_peace(member, character) as standing:
        if not standing.hero.body.has("bleeding"):
            raise Refusal(phrase("That effect has already ended."), "stale")
        dice = dice_for(member, typed)
        body, face = wounds.bleed(standing.hero.body, dice)
        check_all_used(dice)
        return _befall(member, standing, body, Bled("bled", character.name, face, dice.typed))


def lift(member: Member, character: Character, effect: Effect) -> LogEntry:
    with _at_peace(member, character, alive=False) as standing:
        if effect.kind in FOR_THE_GM:
            require_gm(member)
        body = wounds.lifted(standing.hero.body, effect)
        return _befall(member, standing, body, Lifted("lifted", character.name, effect))


def madden(member: Member, character: Character, reason: str) -> LogEntry:
    with _at_peace(member, character) as standing:
        if standing.hero.sanity_due:
            raise Refusal(phrase("First test for the last Insanity Point."), "insanity")
        return _befall(member, standing, wounds.maddened(standing.hero.body), reason=reason)


def has_channelled(latest: SkillTest | None) -> bool:
    return bool(latest and latest.test == CHANNELLING and latest.roll and latest.roll.passed)


def cast(member: Member, character: Character, key: str, attempt: casting.Attempt, *, typed: str = "") -> LogEntry:
    """He has channelled if his latest test was of Channelling, and passed."""
    with _at_peace(member, character) as standing:
        spell, latest = standing.profile.spells.get(key), character.tests.filter(fresh=True)
        if spell is None:
            raise Refusal(phrase("That spell is not on this sheet."), "magic")
        if not standing.hero.body.is_able:
            raise Refusal(phrase("{name} cannot act, and so can cast no spell.", name=character.name), "magic")
        dice, attempt = dice_for(member, typed), replace(attempt, channelled=has_channelled(latest.first()))
        body, result = casting.cast(standing.hero.body, standing.caster, key, spell, attempt, dice)
        check_all_used(dice)
        latest.update(fresh=False)
        if result.botched:
            ordeal = Ordeal("botch")
            character.tests.create(test=ordeal.test, ordeal_stored=ORDEAL.dump(ordeal))
        return _befall(member, standing, body, Cast("cast", character.name, result))


def new_day(gm: Member) -> None:
    """Fortune refills, for all but those who are in a fight."""
    with writing(require_gm(gm)) as campaign:
        standings = equipped_characters(campaign, campaign.characters.at_peace().briefly())
        for standing in standings.values():
            standing.character.hero = standing.profile.refreshed()
        Character.objects.bulk_update([each.character for each in standings.values()], ["stored"])
        SkillTest.objects.filter(character__in=standings, fresh=True).update(fresh=False)
        tell(gm, Dawned("dawned"))
        tell_of(gm, list(standings))
