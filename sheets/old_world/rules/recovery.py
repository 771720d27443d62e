"""A day's end: food and water, their tests, infection, natural healing, and Fortune."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from common.dice import Dice
from common.frozen import changed
from common.log_lines import Line, Tone
from common.phrases import Name, Phrase, Text, joined, phrase, signed
from sheets.old_world.rules import effects, wounds
from sheets.old_world.rules.effects import Effect, EffectKind
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.profile import Profile, target_of, ticks_of
from sheets.old_world.rules.rolls import Roll, Sum, Term, difficulty
from sheets.old_world.rules.sufferer import Sufferer
from sheets.old_world.rules.wounds import BLEEDS_TO_DEATH, MAX_POINTS, Body
from sheets.rules.amounts import ROUNDS_A_MINUTE
from sheets.rules.clock import DAY, Danger, Need, Provisions, Regimen, day_of, duration

WEEK = 7
# The end of the day after he was wounded, and then of every third.
FIRST_INFECTION, INFECTION_EVERY = 2, 3
NEEDS: tuple[Need, ...] = ("food", "water")
# The first day without that is tested, and the modifier on it and each day after. Past those he always loses.
GOING_WITHOUT: dict[Need, tuple[int, tuple[int, ...]]] = {
    "food": (3, (10, 0, -10, -20, -30)),
    "water": (2, (10, 0, -10, -20)),
}
LOCKS: dict[Need, EffectKind] = {"food": "starving", "water": "parched"}

What = Literal["food", "water", "bears", "fed", "clean", "infected", "heals", "wakes", "bleeds", "doomed", "dies"]
_LINES: dict[What, tuple[Phrase, Tone]] = {
    "food": (phrase("{who}, day {day} without food. Wounds left: {left}."), "wound"),
    "water": (phrase("{who}, day {day} without water. Wounds left: {left}."), "wound"),
    "bears": (phrase("{who} bears day {day} without {need}."), "pass"),
    "fed": (phrase("{who} has {need} again, and what its lack took can heal."), "pass"),
    "clean": (phrase("{who}: the wound stays clean."), "pass"),
    "infected": (phrase("{who}: the wound is infected."), "wound"),
    "heals": (phrase("{who} mends. Wounds left: {left}."), "plain"),
    "wakes": (phrase("{who} comes round."), "plain"),
    "bleeds": (phrase("{who} bleeds."), "wound"),
    "doomed": (phrase("{who} is at death’s door. Only Fate can help."), "fall"),
    "dies": (phrase("{who} dies."), "fall"),
}
_WITHOUT: dict[Need, Name] = {"food": Name("without", "food"), "water": Name("without", "water")}
_HAS: dict[Need, Name] = {"food": Name("has", "food"), "water": Name("has", "water")}


def injuries_in(suffered: Iterable[Effect]) -> int:
    return sum(each.until == "treated" and each.is_state and each.kind != "infected" for each in suffered)


@dataclass(frozen=True, kw_only=True)
class Want:
    """Of food or of water: the days that he has gone without, and those left in what he has opened."""

    without: int = 0
    opened: int = 0


@dataclass(frozen=True, kw_only=True)
class Care:
    # The Wounds that he had lost when last looked at. To have lost more is to have been wounded since.
    seen: int = 0
    # The same for what critical hits have left to treat, since at 0 Wounds there are no more to lose.
    injuries: int = 0
    # Days ended since a wound that can fester was taken.
    age: int | None = None
    # The ends of days that washing still covers.
    washed: int = 0
    # He has had a Heal test since he was wounded, and today.
    tended: bool = False
    # Days towards the one Wound a week of the heavily wounded.
    rested: int = 0
    food: Want = Want()
    water: Want = Want()
    # Taken in fights since he was last looked at, where a cure may have hidden the loss.
    blows: int = 0

    def struck(self, count: int) -> "Care":
        return changed(self, blows=max(0, self.blows + count))

    def want(self, need: Need) -> Want:
        return self.food if need == "food" else self.water

    def noticed(self, body: Body) -> "Care":
        care = self.knowing(body)
        if self.blows or care.seen > max(self.seen, body.locked) or care.injuries > self.injuries:
            care = changed(care, age=0, washed=0, tended=False)
        return changed(care, age=None, washed=0, rested=0) if body.lost <= body.locked else care

    def protected(self, body: Body) -> "Care":
        """None of what he has now can fester."""
        return changed(self.noticed(body), age=None, washed=0)

    def knowing(self, body: Body) -> "Care":
        """None of what he has now will count as a fresh wound."""
        return changed(self, seen=body.lost, injuries=injuries_in(body.effects), blows=0)


@dataclass(frozen=True)
class Turn:
    """A turn for the better or the worse. Of two rolls, the second was bought with Fortune."""

    what: What
    who: str
    left: int
    rolls: tuple[Roll, ...] = ()
    need: Need = "food"
    day: int = 0
    faces: tuple[int, ...] = ()
    # One that falls at midnight is told as the end of that day.
    ends_days: ClassVar[bool] = True

    @property
    def lines(self) -> list[Line]:
        text, tone = _LINES[self.what]
        need = (_HAS if self.what == "fed" else _WITHOUT)[self.need]
        text = text.of(who=self.who, left=self.left, day=self.day, need=need)
        bled = phrase("d100 {faces}: death on {limit} or less", faces=joined(self.faces), limit=BLEEDS_TO_DEATH)
        return [Line(text, tone, bled if self.faces else rolls_working(self.rolls))]


def rolls_working(rolls: tuple[Roll, ...]) -> Text:
    return joined(
        [each.working if not at else phrase("Fortune: {roll}", roll=each.working) for at, each in enumerate(rolls)],
        "; ",
    )


def tried(target: Sum, body: Body, dice: Dice, purpose: Text, *, lucky: bool) -> tuple[Body, tuple[Roll, ...]]:
    """A test, and if he is `lucky` and has any Fortune, its reroll."""
    first = target.roll(dice, purpose)
    if first.passed or not (lucky and body.fortune):
        return body, (first,)
    return wounds.spend_fortune(body), (first, target.roll(dice, purpose))


def modifier_for(need: Need, day: int) -> int | Literal["safe", "always"]:
    first, modifiers = GOING_WITHOUT[need]
    return "safe" if day < first else modifiers[day - first] if day - first < len(modifiers) else "always"


@dataclass(frozen=True, kw_only=True)
class Build:
    """What his sheet gives that no number of days can change."""

    wounds: int
    # The target of a test of each main characteristic.
    tests: tuple[Sum, ...]
    talents: tuple[str, ...]
    against_disease: tuple[Term, ...]
    luck: int

    @classmethod
    def of(cls, profile: Profile) -> "Build":
        unhurt = changed(profile, sheet=changed(profile.sheet, body=Body()))
        ticks = (tick.term for tick in ticks_of(profile, "t") if tick.when.text == "against disease")
        luck = unhurt.daily_fortune
        tests, talents = tuple(target_of(unhurt, key) for key in MAIN), tuple(profile.talents)
        return cls(wounds=profile.value("wounds"), tests=tests, talents=talents, against_disease=(*ticks,), luck=luck)


@dataclass(frozen=True, kw_only=True)
class Convalescent:
    id: str
    name: str
    build: Build
    body: Body
    care: Care
    regimen: Regimen
    infection_penalty: int = 10
    # Only to be shown. The kit keeps their Wounds.
    hurt_animals: tuple[Text, ...] = ()

    @property
    def left(self) -> int:
        return self.body.left(self.build.wounds)

    @property
    def is_heavily_wounded(self) -> bool:
        return wounds.is_heavily_wounded(self.body, self.build.wounds)

    @property
    def can_fester(self) -> bool:
        return self.care.age is not None and not self.body.has("infected")

    def toughness(self, *terms: Term) -> Sum:
        return self.subject.target("t", 0, "condition").plus(*terms)

    @property
    def subject(self) -> Sufferer:
        return Sufferer(self.name, self.body, self.build.wounds, self.build.tests, self.build.talents)

    def with_subject(self, subject: Sufferer) -> "Convalescent":
        """What an effect has taken is no fresh wound, and what it has healed will not fester."""
        body, care = subject.body, self.care
        if body.lost != self.body.lost:
            care = care.protected(body) if body.lost < self.body.lost else care.knowing(body)
        elif injuries_in(body.effects) != care.injuries:
            care = care.knowing(body)
        return changed(self, body=body, care=care)

    def _source(self, need: Need) -> str:
        return self.regimen.food if need == "food" else self.regimen.water

    def next_event(self, now: int) -> int | None:
        return None if self.body.dead else 1 if self.body.has("bleeding") else DAY - now % DAY

    def _may_lose(self, need: Need, larder: Provisions) -> bool:
        want, source = self.care.want(need), self._source(need)
        has = source == "given" or (source == "packs" and (want.opened or larder.is_sure(self.id, need)))
        return not has and modifier_for(need, want.without + 1) != "safe"

    def dangers(self, at: int, larder: Provisions) -> list[Danger]:
        found = [Danger(self.id, self.name, "bleeds")] if self.body.has("bleeding") else []
        if at % DAY == 0 and self.left < len(NEEDS) and sum(self._may_lose(need, larder) for need in NEEDS) > self.left:
            found.append(Danger(self.id, self.name, "starves"))
        return found

    def after(self, minutes: int) -> "Convalescent":
        if not (minutes and any(each.until == "rounds" for each in self.body.effects)):
            return self
        rounds = minutes * ROUNDS_A_MINUTE
        kept = self.body.without(lambda each: each.until == "rounds" and each.rounds <= rounds).effects
        lasting = (changed(each, rounds=each.rounds - rounds) if each.until == "rounds" else each for each in kept)
        return changed(self, body=changed(self.body, effects=tuple(lasting)))

    def befallen(self, now: int, dice: Dice, larder: Provisions) -> tuple["Convalescent", list[Turn]]:
        day = _Day(self, dice)
        day.bleed()
        if now % DAY == 0:
            day.end(larder)
        return day.patient, day.turns

    @property
    def doom(self) -> list[Danger]:
        return [Danger(self.id, self.name, "doomed")] if self.body.doomed else []

    def next_infection_test(self, now: int) -> int:
        """The day at whose end it falls."""
        age = self.care.age or 0
        ahead = (days for days in range(self.care.washed + 1, 9) if _is_test_day(age + days))
        return day_of(now) + next(ahead) - 1

    def _wanting(self, need: Need) -> tuple[Text, bool]:
        days = self.care.want(need).without
        modifier = modifier_for(need, days + 1)
        next_day = phrase("no test yet") if modifier == "safe" else phrase("the next costs a Wound")
        if isinstance(modifier, int):
            next_day = phrase("the next tests Toughness at {modifier}", modifier=signed(modifier))
        text = phrase("days without {need}: {days}, {next}", need=_WITHOUT[need], days=days, next=next_day)
        return text, modifier != "safe"

    def _healing(self, now: int) -> Iterator[tuple[Text, bool]]:
        if self.body.has("infected"):
            yield phrase("infected: no healing until it is treated"), True
        elif self.body.lost > self.body.locked:
            days = WEEK - self.care.rested if self.is_heavily_wounded else 1
            yield phrase("mending, next point in {time}", time=duration(days * DAY - now % DAY)), False
        if self.can_fester and self.care.washed:
            yield phrase("wash again by day {day}", day=day_of(now) + self.care.washed), False
        elif self.can_fester:
            yield phrase("untreated: may fester at the end of day {day}", day=self.next_infection_test(now)), True

    def running(self, now: int) -> list[tuple[Text, bool]]:
        """Each with whether it is urgent."""
        if self.body.dead:
            return []
        bleeding: list[tuple[Text, bool]] = [(phrase("bleeding: 20% chance of death each round"), True)]
        wants = [self._wanting(need) for need in NEEDS if self.care.want(need).without]
        wants += [(each, False) for each in self.hurt_animals]
        return [*(bleeding if self.body.has("bleeding") else []), *self._healing(now), *wants]


def _is_test_day(age: int) -> bool:
    return age >= FIRST_INFECTION and (age - FIRST_INFECTION) % INFECTION_EVERY == 0


class _Day:
    """One patient's events at one minute, worked through in their order."""

    def __init__(self, patient: Convalescent, dice: Dice) -> None:
        self.patient, self.dice, self.turns = patient, dice, list[Turn]()

    @property
    def _lives(self) -> bool:
        return not (self.patient.body.dead or self.patient.body.doomed)

    def _set(self, body: Body | None = None, **care: Any) -> None:
        now = self.patient
        self.patient = changed(now, body=body or now.body, care=changed(now.care, **care) if care else now.care)

    def _tell(self, what: What, **more: Any) -> None:
        self.turns.append(Turn(what, self.patient.name, self.patient.left, **more))

    def _test(self, purpose: Text, *terms: Term) -> tuple[Roll, ...]:
        now = self.patient
        body, rolls = tried(now.toughness(*terms), now.body, self.dice, purpose, lucky=now.regimen.lucky)
        self._set(body)
        return rolls

    def _tell_doom(self) -> None:
        if not self._lives:
            self._tell("dies" if self.patient.body.dead else "doomed")

    def bleed(self) -> None:
        faces: list[int] = []
        while self.patient.body.has("bleeding") and self._lives and len(faces) < ROUNDS_A_MINUTE:
            body, face = wounds.bleed(self.patient.body, self.dice)
            self._set(body)
            faces.append(face)
        if faces:
            self._tell("bleeds", faces=tuple(faces))
            self._tell_doom()

    def end(self, larder: Provisions) -> None:
        if self._lives and self.patient.body.has("spared"):
            self._set(self.patient.body.rid_of("spared"))
            self._tell("wakes")
        for need in NEEDS:
            self._sup(need, larder)
        if self._lives:
            self._fester()
            self._mend()
        body = self.patient.body
        if body.fortune != (fortune := min(MAX_POINTS, body.fate + self.patient.build.luck)):
            self._set(changed(body, fortune=fortune))

    def _days_in_hand(self, need: Need, larder: Provisions) -> int:
        """With today. He opens something new only when the last is used up."""
        opened, source = self.patient.care.want(need).opened, self.patient._source(need)
        if source == "packs":
            return opened or larder.take(self.patient.id, need)
        return opened + 1 if source == "given" else 0

    def _sup(self, need: Need, larder: Provisions) -> None:
        now = self.patient
        want, days = now.care.want(need), self._days_in_hand(need, larder)
        if days and now.body.has(LOCKS[need]):
            self._set(now.body.rid_of(LOCKS[need]))
            self._tell("fed", need=need)
        after = Want(opened=days - 1) if days else changed(want, without=want.without + 1)
        if after != want:
            self._set(None, **{need: after})
        if not days and self._lives:
            self._go_without(need, after.without)

    def _go_without(self, need: Need, day: int) -> None:
        modifier = modifier_for(need, day)
        rolls = self._test(effects.NAMES[LOCKS[need]], difficulty(modifier)) if isinstance(modifier, int) else ()
        if modifier == "safe":
            return
        if rolls and rolls[-1].passed:
            self._tell("bears", rolls=rolls, need=need, day=day)
            return
        body = self.patient.body
        if self.patient.left:
            locked = sum(each.amount for each in body.effects if each.kind == LOCKS[need])
            lock = Effect(LOCKS[need], amount=min(100, locked + 1))
            self._set(changed(body, lost=body.lost + 1).suffering(lock), seen=body.lost + 1)
        else:
            self._set(wounds.would_die(body))
        self._tell(need, rolls=rolls, day=day)
        self._tell_doom()

    def _fester(self) -> None:
        now, care = self.patient, self.patient.care
        if care.age is None:
            return
        self._set(age=care.age + 1, washed=max(0, care.washed - 1))
        if now.can_fester and not care.washed and _is_test_day(care.age + 1):
            rolls = self._test(phrase("infection"), *now.build.against_disease)
            if not rolls[-1].passed:
                self._set(self.patient.body.suffering(Effect("infected", "treated", amount=-now.infection_penalty)))
            self._tell("clean" if rolls[-1].passed else "infected", rolls=rolls)

    def _mend(self) -> None:
        now = self.patient
        if now.care.tended:
            self._set(tended=False)
        if now.body.lost <= now.body.locked or now.body.has("infected"):
            return
        if now.is_heavily_wounded and now.care.rested + 1 < WEEK:
            self._set(rested=now.care.rested + 1)
            return
        body = wounds.healed(now.body, now.build.wounds, 1)
        self.patient = changed(now, body=body, care=changed(self.patient.care, rested=0).noticed(body))
        self._tell("heals")
