"""How somebody stands in body and mind, and all that harms or mends him."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from common.dice import Dice
from common.errors import Refusal
from common.frozen import changed, quick
from common.phrases import Name, phrase
from sheets.old_world.rules.effects import (
    LOCKING,
    Critical,
    Effect,
    EffectKind,
    Location,
    armour_at,
    critical_of,
    roll_critical,
)
from sheets.old_world.rules.rolls import Roll, Sum, Term
from sheets.rules.effects import MAX_EFFECTS

MAX_WOUNDS = 999
MAX_POINTS = 99
HEAVILY_WOUNDED = 3
INSANITY_LIMIT = 6
BLEEDS_TO_DEATH = 20
DRAUGHT = 4
MOUNT_TOUGHNESS_BONUS = 3
SURGEON = Term(20, Name("talents", "Surgery"))

State = Literal["up", "unconscious", "dead"]
Points = Annotated[int, Interval(ge=0, le=MAX_POINTS)]
Effects = Annotated[tuple[Effect, ...], MaxLen(MAX_EFFECTS)]


@quick
@dataclass(frozen=True, kw_only=True)
class Body:
    """It counts the Wounds lost, since the most that he can have may change."""

    lost: Annotated[int, Interval(ge=0, le=MAX_WOUNDS)] = 0
    fate: Points = 0
    fortune: Points = 0
    insanity: Points = 0
    dead: bool = False
    # He would die, and has yet to say whether he spends Fate.
    doomed: bool = False
    effects: Effects = ()
    # The Wounds that a fighter's or an NPC's mount has lost. A character's animals keep their own, in the kit.
    mount_lost: Annotated[int, Interval(ge=0, le=MAX_WOUNDS)] = 0

    def left(self, wounds: int) -> int:
        return max(0, wounds - self.lost)

    @property
    def locked(self) -> int:
        """The lost Wounds that hunger and thirst keep from healing."""
        return min(self.lost, sum(effect.amount for effect in self.effects if effect.kind in LOCKING))

    def has(self, *kinds: EffectKind) -> bool:
        for effect in self.effects:  # noqa: SIM110 (any() takes several times as long, and this is asked constantly)
            if effect.kind in kinds:
                return True
        return False

    @property
    def state(self) -> State:
        return "dead" if self.dead else "unconscious" if self.effects and self.has("knocked_out", "spared") else "up"

    @property
    def is_able(self) -> bool:
        """Whether he can do anything."""
        return self.state == "up" and not (self.effects and self.has("stunned", "staggered", "helpless"))

    def suffering(self, *effects: Effect) -> "Body":
        """Of two that are alike, the longer stays."""
        kept = list(self.effects)
        for effect in effects:
            if not any(effect.is_like(old) and old.rounds > effect.rounds for old in kept):
                kept = [*(old for old in kept if not effect.is_like(old)), effect]
        return changed(self, effects=tuple(kept[-MAX_EFFECTS:]))

    def without(self, ends: Callable[[Effect], bool]) -> "Body":
        return changed(self, effects=tuple(effect for effect in self.effects if not ends(effect)))

    def rid_of(self, *kinds: EffectKind) -> "Body":
        return self.without(lambda effect: effect.kind in kinds)


@quick
@dataclass(frozen=True, kw_only=True)
class Hit:
    """Damage on its way in. Left at 0, `toughness_bonus` and `armour` soak nothing."""

    faces: tuple[int, ...] = ()
    terms: tuple[Term, ...] = ()
    location: Location = "body"
    toughness_bonus: int = 0
    # What he wears there, as new. With None no armour counts, not even conjured armour.
    armour: int | None = None
    # Such as Armour Piercing. They never take the armour below 0.
    piercing: tuple[Term, ...] = ()
    armour_doubled: bool = False
    critical_terms: tuple[Term, ...] = ()


@quick
@dataclass(frozen=True, kw_only=True)
class Harm:
    """What a hit did. `damage` starts from the sum of the dice, and comes to the Wounds that it would take."""

    faces: tuple[int, ...] = ()
    damage: Sum
    location: Location = "body"
    was: int
    left: int
    critical: Critical | None = None
    typed: bool = False


def roll_damage(damage: int, dice: Dice) -> Hit:
    """A “Damage n hit”. Who soaks it, and with what, is added with `replace`."""
    return Hit(faces=(dice.roll(10, phrase("damage")),), terms=(Term(damage, Name("rule", "damage")),))


def damage_of(body: Body, hit: Hit) -> Sum:
    armour = 0 if hit.armour is None else armour_at(body.effects, hit.location, hit.armour)
    soak = [
        Term(-hit.toughness_bonus, Name("rule", "Toughness Bonus")),
        Term(-2 * armour, Name("rule", "armour, doubled"))
        if hit.armour_doubled
        else Term(-armour, Name("rule", "armour")),
    ]
    for term in hit.piercing:
        soak.append(changed(term, amount=min(term.amount, armour)))
        armour -= soak[-1].amount
    return Sum(sum(hit.faces)).plus(*hit.terms, *soak)


def take_hit(body: Body, wounds: int, hit: Hit, dice: Dice, *, minor: bool = False) -> tuple[Body, Harm]:
    """`wounds` is the most that he can have. A `minor` foe's criticals are sudden death."""
    damage, was = damage_of(body, hit), body.left(wounds)
    loss = max(0, damage.total)
    critical = None
    if loss > was:
        worn = _worn(body, hit.location, hit.armour or 0)
        sudden = minor or body.has("bleeding", "frail")
        value = Sum(loss - was).plus(*hit.critical_terms)
        critical = roll_critical(value, hit.location, dice, armoured=worn > 0, sudden=sudden)
    body = changed(body, lost=body.lost + min(loss, was))
    if critical:
        body = with_insanity(body).suffering(*critical.effects)
    harm = Harm(
        faces=hit.faces,
        damage=damage,
        location=hit.location,
        was=was,
        left=body.left(wounds),
        critical=critical,
        typed=dice.typed,
    )
    return (would_die(body) if critical and critical.kills else body), harm


def _worn(body: Body, location: Location, armour: int) -> int:
    return armour_at(tuple(each for each in body.effects if each.kind == "dented"), location, armour)


def take_critical(body: Body, number: int, location: Location, armour: int, dice: Dice) -> tuple[Body, Critical]:
    """Applies a critical hit that the GM has chosen. It takes no Wounds."""
    critical = critical_of(number, location, dice, armoured=_worn(body, location, armour) > 0)
    body = with_insanity(body).suffering(*critical.effects)
    return (would_die(body) if critical.kills else body), critical


def would_die(body: Body) -> Body:
    """From any cause. One who has Fate is asked first."""
    return changed(body, doomed=True) if body.fate else changed(body, dead=True)


def _check_doomed(body: Body) -> None:
    if not body.doomed:
        raise Refusal(phrase("Fate is spent only to escape death."), "fate")


def spend_fate(body: Body) -> Body:
    """He is left alive and senseless, and no longer bleeds."""
    _check_doomed(body)
    if not body.fate:
        raise Refusal(phrase("There is no Fate left to spend."), "fate")
    return changed(body, fate=body.fate - 1, doomed=False).rid_of("bleeding").suffering(Effect("spared"))


def die(body: Body) -> Body:
    _check_doomed(body)
    return changed(body, doomed=False, dead=True)


def spend_fortune(body: Body) -> Body:
    if not body.fortune:
        raise Refusal(phrase("There is no Fortune left today."), "fate")
    return changed(body, fortune=body.fortune - 1)


def bleed(body: Body, dice: Dice) -> tuple[Body, int]:
    """A bleeding man's roll at the start of his turn. It is no test, so Fortune cannot help."""
    face = dice.roll(100, phrase("bleeding"))
    return (would_die(body) if face <= BLEEDS_TO_DEATH else body), face


def treated(body: Body) -> Body:
    """After the Heal skill, healing magic or a draught."""
    return body.without(lambda effect: effect.until == "treated")


def lifted(body: Body, effect: Effect) -> Body:
    """One effect alone, such as armour that has been repaired, or the faint of one whom Fate has spared."""
    if effect not in body.effects:
        raise Refusal(phrase("That effect has already ended."), "stale")
    place = body.effects.index(effect)
    return changed(body, effects=body.effects[:place] + body.effects[place + 1 :])


def healed(body: Body, wounds: int, amount: int) -> Body:
    return changed(body, lost=max(body.locked, min(body.lost, wounds) - amount))


def is_heavily_wounded(body: Body, wounds: int) -> bool:
    return body.lost > 0 and body.left(wounds) <= HEAVILY_WOUNDED


def rested(body: Body) -> Body:
    """Once the fight is over, and with it all that is counted in rounds."""
    return body.without(lambda effect: effect.until in ("rounds", "fight"))


def after_save(body: Body, at_risk: Effect, roll: Roll) -> Body:
    """The Toughness test to keep a limb. A surgeon adds `SURGEON` to it."""
    body = lifted(body, at_risk)
    return body if roll.passed else body.suffering(changed(at_risk, kind="maimed"))


def with_insanity(body: Body) -> Body:
    return changed(body, insanity=min(MAX_POINTS, body.insanity + 1))


def must_test_sanity(body: Body, sanity: int = 0) -> bool:
    """Asked each time that he has gained a point. `sanity` is what talents add to the limit."""
    return body.insanity >= INSANITY_LIMIT + sanity and not body.dead


def after_sanity_test(body: Body, roll: Roll) -> Body:
    """A failed test of Will Power trades six points for a disorder, which the GM chooses."""
    return body if roll.passed else changed(body, insanity=max(0, body.insanity - INSANITY_LIMIT))
