"""The fields of an Old World sheet. docs/design/recipes.md says how to add one."""

from dataclasses import dataclass, replace
from typing import Any, cast

from campaigns.models import Member
from common.errors import Refusal
from common.phrases import Name, Text, joined, phrase
from sheets.fields import Field, by_name
from sheets.old_world import stored
from sheets.old_world.equipped import EquippedCharacter
from sheets.old_world.news import Amended, log_events
from sheets.old_world.rules.adventurer import MAX_XP, Adventurer
from sheets.old_world.rules.copying import spent_on_paper, too_much_fortune
from sheets.old_world.rules.entries import CHARACTERISTICS, LABELS, Characteristic
from sheets.old_world.rules.ordeals import with_body
from sheets.old_world.rules.profile import Profile
from sheets.old_world.rules.wounds import MAX_POINTS

MAX_STARTING = 100


@dataclass(frozen=True, kw_only=True)
class Number(Field[EquippedCharacter]):
    """The attribute of `Body` that has the field's name. A change goes into the log, unless a fight tells of it."""

    section: str = "body"
    most: int = MAX_POINTS

    def value(self, equipped: EquippedCharacter) -> int:
        return int(getattr(equipped.sheet.body, self.name))

    def bounds(self, equipped: EquippedCharacter) -> tuple[int, int] | None:
        return 0, self.most

    def changed(self, profile: Profile, value: int) -> Adventurer:
        return with_body(profile, replace(profile.sheet.body, **cast(Any, {self.name: value})))

    def save(self, member: Member, equipped: EquippedCharacter, value: Any) -> None:
        equipped.character.sheet = self.changed(equipped.profile, int(value))
        if not equipped.character.encounter_id:
            log_events(member, Amended("amended", equipped.character.name, self.name, self.value(equipped), int(value)))


class Wounds(Number):
    def value(self, equipped: EquippedCharacter) -> int:
        return equipped.profile.wounds_left

    def bounds(self, equipped: EquippedCharacter) -> tuple[int, int]:
        return 0, equipped.profile.value("wounds")

    def in_brief(self, equipped: EquippedCharacter) -> Text:
        return f"{self.value(equipped)}/{equipped.profile.value('wounds')}"

    def changed(self, profile: Profile, value: int) -> Adventurer:
        if (lost := profile.value("wounds") - value) < profile.sheet.body.locked:
            raise Refusal(phrase("Only food and water will bring those Wounds back."), "hunger")
        return with_body(profile, replace(profile.sheet.body, lost=lost))

    def save(self, member: Member, equipped: EquippedCharacter, value: Any) -> None:
        super().save(member, equipped, value)
        if equipped.character.encounter_id and value < self.value(equipped):
            stored.count_blow(equipped.character)


class Fortune(Number):
    def in_brief(self, equipped: EquippedCharacter) -> Text:
        return f"{self.value(equipped)}/{equipped.profile.daily_fortune}"

    def save(self, member: Member, equipped: EquippedCharacter, value: Any) -> None:
        if value > max(self.value(equipped), equipped.profile.daily_fortune) and not member.is_gm:
            reason = joined([too_much_fortune(equipped.profile), phrase("Only the GM can type that in.")], " ")
            raise Refusal(reason, "fate")
        super().save(member, equipped, value)


class Insanity(Number):
    def in_brief(self, equipped: EquippedCharacter) -> Text:
        return f"{self.value(equipped)}/{equipped.profile.insanity_limit}"


@dataclass(frozen=True, kw_only=True)
class Correction(Number):
    section: str = "corrections"
    gm_only: bool = True
    in_print: bool = False
    in_post: bool = False


class Dead(Correction):
    def choices(self, equipped: EquippedCharacter) -> list[tuple[str, Text]]:
        return [("0", phrase("Alive")), ("1", phrase("Dead"))]

    def changed(self, profile: Profile, value: int) -> Adventurer:
        return with_body(profile, replace(profile.sheet.body, dead=bool(value), doomed=False))


@dataclass(frozen=True, kw_only=True)
class Starting(Correction):
    key: Characteristic
    most: int = MAX_STARTING

    def value(self, equipped: EquippedCharacter) -> int:
        return equipped.profile.starting(self.key).total

    def changed(self, profile: Profile, value: int) -> Adventurer:
        starting, change = profile.sheet.starting, value - profile.starting(self.key).total
        return replace(profile.sheet, starting=starting | {self.key: starting[self.key] + change})


class SpentOnPaper(Number):
    def applies(self, equipped: EquippedCharacter) -> bool:
        return equipped.sheet.was_typed_in

    def value(self, equipped: EquippedCharacter) -> int:
        return spent_on_paper(equipped.sheet, equipped.book)

    def changed(self, profile: Profile, value: int) -> Adventurer:
        return replace(profile.sheet, spent_on_paper=value)


@dataclass(frozen=True, kw_only=True)
class Prose(Field[EquippedCharacter]):
    """The attribute of `Adventurer` that has the field's name."""

    is_long: bool = True
    locked_in_fight: bool = False

    def value(self, equipped: EquippedCharacter) -> object:
        return getattr(equipped.sheet, self.name)

    def save(self, member: Member, equipped: EquippedCharacter, value: Any) -> None:
        equipped.character.sheet = replace(equipped.sheet, **{self.name: value})


FIELDS = by_name(
    Wounds("wounds", phrase("Wounds left"), short_label=Name("characteristic", "Wounds"), in_print=False),
    Number("fate", phrase("Fate"), gm_only=True),
    Fortune("fortune", phrase("Fortune")),
    Insanity("insanity", phrase("Insanity Points"), short_label=phrase("Insanity"), in_post=False),
    Prose("disorders", phrase("Disorders"), section="mind", in_print=False, in_post=False),
    SpentOnPaper(
        "spent_on_paper",
        phrase("XP spent before being typed in"),
        section="xp",
        most=MAX_XP,
        optional=True,
        in_print=False,
        in_post=False,
    ),
    Dead("dead", phrase("Alive or dead")),
    *(Starting(f"starting_{key}", phrase("{name} at the start", name=LABELS[key]), key=key) for key in CHARACTERISTICS),
)
