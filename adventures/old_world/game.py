"""Old World's part in adventures."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from adventures.games import Abilities, AdventureGame, Figure, Opponent
from adventures.old_world import generating
from adventures.old_world.starter import OldWorldStarter
from campaigns.models import Campaign, LogEntry, Member
from combat.old_world.rules import targets
from combat.old_world.rules.fighter import Fighter, Profile
from combat.old_world.rules.magic import caster_at_peace
from combat.old_world.services.bestiary import foe_catalogues
from combat.rules.roster import FOES
from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, Text, joined, phrase
from sheets.models import Character
from sheets.old_world.equipped import equipped_characters
from sheets.old_world.forms.playing import MAX_AWARD, CastForm
from sheets.old_world.narration import name_of_test
from sheets.old_world.news import Tested, log_events
from sheets.old_world.pages.sheet import spell_rows
from sheets.old_world.rules.casting import knows_spell, plain_key
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import MAIN, SHORT
from sheets.old_world.rules.ordeals import between_fights
from sheets.old_world.rules.profile import Profile as Sheet
from sheets.old_world.rules.profile import can_try, names_of, target_of, tests_of
from sheets.old_world.rules.rolls import MAX_MODIFIER, Sum, difficulty
from sheets.old_world.rules.wounds import MAX_POINTS
from sheets.old_world.services import advancement, rolls
from sheets.old_world.services.spells import cast_for_npc
from sheets.old_world.stored import compendium_of

# What a character answers an NPC's test with. Any other is met with the same.
ANSWERS = {
    **dict.fromkeys(("fel", "charm", "blather", "command", "intimidate", "hypnotism", "torture"), "wp"),
    **dict.fromkeys(("silent-move", "concealment", "sleight-of-hand", "disguise", "shadowing"), "perception"),
    "perception": "silent-move",
    "search": "concealment",
    "wp": "charm",
}
# An NPC's card offers these even if they are untrained.
USUAL_SKILLS = ("perception", "haggle", "charm")


def _target(book: Compendium, profile: Profile, test: str) -> Sum:
    knacks = profile.knacks | {plain_key(test): targets.knack_in(book, test, profile.talents)}
    fighter = Fighter(**vars(replace(profile, knacks=knacks)), id="npc", side=FOES, at=(0, 0))
    return targets.target_of(fighter, plain_key(test))


class OldWorld(AdventureGame):
    roll_page, roll_field = "roll_test", "test"
    max_modifier = MAX_MODIFIER
    modifier_help = phrase("From +30 for a very easy test to −30 for a very hard one.")
    award_label = phrase("XP")
    max_award = MAX_AWARD
    starter = OldWorldStarter()

    def tests(self, campaign: Campaign) -> dict[str, Text]:
        book = compendium_of(campaign.pk)
        keys = [*MAIN, *(test for skill in book.everything("skill") for test in tests_of(book, skill))]
        return {key: name_of_test(names_of(book, key)) for key in keys}

    def withdrawn_tests(self, campaign: Campaign) -> dict[str, Text]:
        book = compendium_of(campaign.pk)
        skills = (
            it for key, skill in book.skills.items() for it in [f"{key}:{each}" for each in skill.specialities] or [key]
        )
        withdrawn = sorted({*skills} - {*book.everything("skill")})
        return {test: name_of_test(names_of(book, test)) for skill in withdrawn for test in tests_of(book, skill)}

    def party(self, member: Member) -> Mapping[Character, Sheet]:
        equipped = equipped_characters(member.campaign, member.campaign.characters.in_the_party().briefly())
        return {each.character: each.profile for each in equipped.values() if not each.sheet.body.dead}

    def is_conscious(self, sheet: Sheet) -> bool:
        return sheet.sheet.body.state == "up"

    def chance(self, sheet: Sheet, test: str, modifier: int) -> int | None:
        return target_of(sheet, test).plus(difficulty(modifier)).chance if can_try(sheet, test) else None

    def call(self, gm: Member, ids: Collection[str], test: str, modifier: int, *, secret: bool, call_id: str) -> None:
        rolls.call(gm, ids, test, modifier, secret=secret, call_id=call_id)

    def call_off(self, gm: Member, call_id: str) -> None:
        if any(each.pk == call_id for each in rolls.open_calls(gm.campaign_id)):
            rolls.cancel(gm, call_id)

    def award(self, gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
        advancement.award(gm, ids, amount, reason)

    def outfitted(self, campaign: Campaign, profile: Profile) -> Profile:
        return foe_catalogues(campaign.pk).outfitted(profile)

    def abilities(self, campaign: Campaign, profile: Profile) -> Abilities:
        book = compendium_of(campaign.pk)
        skills = [key for key in book.everything("skill") if plain_key(key) in profile.skills]
        skills += [key for key in USUAL_SKILLS if key in book.basic_skills and key not in skills]
        labels: dict[str, Text] = {key: SHORT[key] for key in MAIN} | {key: book.label("skill", key) for key in skills}
        return Abilities(
            [Figure(key, label, _target(book, profile, key).chance) for key, label in labels.items()],
            (Name("characteristic", "Wounds"), profile.wounds_left, profile.wounds),
            phrase("dead") if profile.dead else joined(each.label for each in profile.effects if each.is_state),
        )

    def spells(self, campaign: Campaign, profile: Profile) -> list[dict[str, Any]]:
        caster, spells = caster_at_peace(profile), compendium_of(campaign.pk).spells
        return spell_rows(profile.body, caster, {key: it for key, it in spells.items() if knows_spell(caster, key, it)})

    def cast(self, gm: Member, npc_id: str, profile: Profile, data: QueryDict, *, secret: bool) -> LogEntry:
        (key, attempt), on, typed = CastForm(data).chosen(), data.getlist("on"), data.get("die", "")
        return cast_for_npc(gm, npc_id, caster_at_peace(profile), key, attempt, on=on, typed=typed, secret=secret)

    def roll_for(self, gm: Member, npc: Opponent, modifier: int, dice: Dice, *, secret: bool) -> LogEntry:
        book = compendium_of(gm.campaign_id)
        names = names_of(book, npc.test)
        roll = _target(book, npc.profile, npc.test).plus(difficulty(modifier)).roll(dice, name_of_test(names))
        secret = secret or gm.campaign.house_rules.hide_foe_numbers
        return log_events(gm, Tested("tested", npc.name, names, roll), secret=secret)

    def oppose(self, gm: Member, npc: Opponent, character_id: str, test: str, modifier: int, *, secret: bool) -> None:
        book = compendium_of(gm.campaign_id)
        foe = rolls.Foe(npc.name, max(0, _target(book, npc.profile, npc.test).total))
        rolls.call(gm, [character_id], test or ANSWERS.get(npc.test, npc.test), modifier, against=foe, secret=secret)

    def with_wounds_of(self, profile: Profile, other: Profile) -> Profile:
        body = between_fights(other.body.rid_of("dented"))
        return replace(profile, lost=body.lost, dead=body.dead, effects=body.effects, mount_lost=body.mount_lost)

    def after_step(self, profile: Profile, before: Profile | None, fighter: Profile) -> Profile:
        """Fate is spent for good. Only the difference counts, since the GM may have changed the card's meanwhile."""
        fate = max(0, min(MAX_POINTS, profile.fate + fighter.fate - (before or fighter).fate))
        fortune = fate if profile.fortune == profile.fate else profile.fortune
        return replace(self.with_wounds_of(profile, fighter), fate=fate, fortune=fortune)

    def with_health(self, profile: Profile, left: int) -> Profile:
        if left < 0:
            raise Refusal(phrase("Wounds cannot be less than 0."))
        if left >= profile.wounds:
            return self.with_wounds_of(profile, Profile(effects=tuple(it for it in profile.effects if not it.is_state)))
        return replace(profile, lost=profile.wounds - left)

    def careers(self, campaign: Campaign) -> dict[str, Text]:
        book = compendium_of(campaign.pk)
        return {key: each.label for key, each in book.careers.items() if book.offers("careers", key)}

    def races(self, campaign: Campaign) -> dict[str, Text]:
        book = compendium_of(campaign.pk)
        return {key: each.label for key, each in book.races.items() if book.offers("races", key)}

    def generated(self, campaign: Campaign, race: str, career: str, dice: Dice) -> tuple[Profile, str, str]:
        profile, belongings, purse = generating.generated(campaign, race, career, dice)
        return self.as_foe(campaign, profile), belongings, purse

    def as_foe(self, campaign: Campaign, profile: Profile) -> Profile:
        """A foe's weapons are of common make, and its arrows never run out."""
        listed = foe_catalogues(campaign.pk).arms

        def plain(key: str | None) -> Any:
            return kind if (kind := (key or "").partition(":")[0]) in listed else None

        arms = Counter[str]()
        for key, count in (profile.arms or {}).items():
            arms[plain(key)] += count
        kit = {"weapon": plain(profile.weapon), "off_hand": plain(profile.off_hand), "supplies": None}
        arms = Counter({key: count for key, count in arms.items() if key})
        return replace(profile, **kit, arms=dict(arms), fortune=0, doomed=False)


GAME = OldWorld()
