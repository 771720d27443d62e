"""What a fighter holds: readying it, dropping it, and keeping it loaded."""

from collections import Counter
from collections.abc import Mapping

from combat.old_world.rules.actions import HALF, ActionType, Offer, check_action, refuse, spend
from combat.old_world.rules.commands import KEEP, Ready, Reload
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import CATALOGUE, CLAWS, FISTS, UNARMED, Arm, Fighter, Hand, Profile
from combat.old_world.rules.play import Play
from common.errors import Refusal
from common.phrases import Name, Text, phrase
from economy.old_world.rules.catalogue import GOODS
from economy.rules.weapons import Shot
from sheets.old_world.rules.effects import ARM_OF, is_usable

HANDS: tuple[Hand, ...] = ("main", "off")
FIELD_OF: dict[Hand, str] = {"main": "weapon", "off": "off_hand"}


def key_in(fighter: Profile, hand: Hand) -> str | None:
    return fighter.weapon if hand == "main" else fighter.off_hand if hand == "off" else None


def arm_in(fight: Fight, fighter: Fighter, hand: Hand) -> Arm:
    if key := key_in(fighter, hand) or fighter.natural:
        return fight.weapons[key]
    return CLAWS if fighter.knows("natural-weapons") else FISTS


def added(counts: Mapping[str, int], key: str, amount: int) -> dict[str, int]:
    """Returns the counts with `amount` added to one. If that falls to nought, it is left out."""
    count = counts.get(key, 0) + amount
    return {**counts, key: count} if count > 0 else without(counts, key)


def without(counts: Mapping[str, int], *keys: str) -> dict[str, int]:
    return {each: count for each, count in counts.items() if each not in keys}


def _can_hold(fighter: Fighter, hand: Hand, arm: Arm) -> bool:
    needed = HANDS if arm.weapon.hands == 2 else (hand,)
    return not fighter.effects or all(is_usable(fighter.effects, ARM_OF[each]) for each in needed)


def why_idle(fight: Fight, fighter: Fighter, hand: Hand) -> Text:
    """Says why he cannot use what that hand holds. It is empty if he can."""
    if (key := key_in(fighter, hand)) is None:
        return ""
    arm = fight.weapons[key]
    if not _can_hold(fighter, hand, arm):
        return phrase("{weapon}: the arm is unusable.", weapon=arm.label)
    if arm.weapon.missile and arm.weapon.missile.thrown and not shots_left(fight, fighter, key):
        return phrase("{weapon}: thrown. Reload to draw the next.", weapon=arm.label)
    return ""


def melee_hands(fight: Fight, fighter: Fighter) -> list[Hand]:
    """Lists the hands that hold a melee weapon and can use it."""
    held = zip(HANDS, (fighter.weapon, fighter.off_hand), strict=True)
    return [
        hand for hand, key in held if key and fight.weapons[key].weapon.melee and not why_idle(fight, fighter, hand)
    ]


def bears_shield(fight: Fight, fighter: Fighter) -> bool:
    return any(arm_in(fight, fighter, hand).weapon.shield for hand in melee_hands(fight, fighter))


def hand_for_free_attack(fight: Fight, fighter: Fighter) -> Hand | None:
    """Returns the hand that he would make a free attack with, or None if he cannot make one now."""
    if not (fighter.can_act and fighter.may_attack) or fighter.surprised or fighter.hidden or fighter.grappling:
        return None
    if fighter.has("afraid", "terrified", "snared"):
        return None
    hands = melee_hands(fight, fighter)
    if "main" in hands:
        return "main"
    if hands and not arm_in(fight, fighter, "off").weapon.shield:
        return "off"
    return "unarmed" if arm_in(fight, fighter, "main").weapon.melee else None


def stock(play: Play, keys: list[str]) -> None:
    """Copies weapons from the catalogue into the fight, which keeps its own from the first time they are carried."""
    if new := [key for key in keys if key not in play.fight.weapons]:
        if unknown := [key for key in new if key not in CATALOGUE]:
            raise Refusal(phrase("There is no weapon “{key}”.", key=unknown[0]), "kit")
        play.alter(weapons=play.fight.weapons | {key: CATALOGUE[key] for key in new})


def check_hands(fight: Fight, fighter: Profile) -> None:
    for key, count in Counter(fighter.held).items():
        arm = fight.weapons[key]
        if arm.weapon.hands == 2 and fighter.off_hand:
            raise Refusal(phrase("{weapon} takes both hands, so the off hand must be empty.", weapon=arm.label), "kit")
        if fighter.arms is not None and fighter.arms.get(key, 0) < count:
            raise Refusal(phrase("{weapon}: not enough of these are carried.", weapon=arm.label), "kit")
    if fighter.natural and not fight.weapons[fighter.natural].weapon.melee:
        raise Refusal(phrase("A natural weapon must strike in melee."), "kit")


def _grips(fight: Fight, fighter: Fighter) -> list[Ready]:
    """Lists each weapon alone, and with each thing for the off hand, and empty hands."""
    carried = [key for key, count in (fighter.arms or dict.fromkeys(fighter.held, 1)).items() if count]
    weapons = {key: fight.weapons[key].weapon for key in carried}
    guards = [key for key, weapon in weapons.items() if weapon.for_off_hand]
    pairs: list[tuple[str | None, str | None]] = [
        (key, guard)
        for key, weapon in weapons.items()
        if key not in guards
        for guard in [*(guards if weapon.hands == 1 else ()), None]
    ]
    pairs += [(None, guard) for guard in guards if not pairs] + [(None, None)]
    held = (fighter.weapon, fighter.off_hand)
    return [Ready(do="ready", by=fighter.id, weapon=main, off_hand=off) for main, off in pairs if (main, off) != held]


def _draws_quickly(fighter: Fighter) -> bool:
    return fighter.knows("quick-draw") and not fighter.drew


@ActionType(
    "ready",
    Name("action", "Ready"),
    cost=lambda _, fighter: 0 if _draws_quickly(fighter) else HALF,
    offer=Offer(120, commands=_grips),
)
def ready(play: Play, command: Ready) -> None:
    before = play[command.by]
    spend(play, command)
    wanted = zip(HANDS, (command.weapon, command.off_hand), strict=True)
    named = {hand: None if key == UNARMED else key for hand, key in wanted if key != KEEP}
    if not named:
        raise Refusal(phrase("Name what a hand is to hold."), "kit")
    drawn = {hand: key for hand, key in named.items() if key}
    if lacking := [key for key in drawn.values() if before.arms is not None and key not in before.arms]:
        raise refuse(phrase("{name} carries no weapon “{key}”.", key=lacking[0]), before, "kit")
    stock(play, list(drawn.values()))
    arms = {key: play.fight.weapons[key] for key in drawn.values()}
    for hand, key in drawn.items():
        if key != key_in(before, hand) and not _can_hold(before, hand, arms[key]):
            raise Refusal(phrase("{weapon}: the arm is unusable.", weapon=arms[key].label), "kit")
    thrown = [key for key, arm in arms.items() if arm.weapon.missile and arm.weapon.missile.thrown]
    hands = {FIELD_OF[hand]: key for hand, key in named.items()}
    fighter = play.change(
        before, **hands, drew=before.drew or _draws_quickly(before), fired=without(before.fired, *thrown)
    )
    check_hands(play.fight, fighter)
    play.tell("ready", fighter, names=tuple(play.fight.weapons[key].label for key in fighter.held))


def drop(play: Play, fighter: Fighter, hand: Hand) -> None:
    """Drops what the hand holds. It is still his, and a Ready picks it up."""
    if key := key_in(play[fighter.id], hand):
        play.change(fighter, **{FIELD_OF[hand]: None})
        play.tell("drop", fighter, names=(play.fight.weapons[key].label,))


def lose(play: Play, fighter: Fighter, hand: Hand) -> None:
    """Takes away what the hand holds, for good."""
    fighter = play[fighter.id]
    if key := key_in(fighter, hand):
        arms = None if fighter.arms is None else added(fighter.arms, key, -1)
        play.change(fighter, **{FIELD_OF[hand]: None}, arms=arms, fired=without(fighter.fired, key))


def _quickened(fighter: Fighter, shot: Shot, halves: int) -> int:
    gunner = fighter.knows("master-gunner") and "powder" in shot.ammunition
    return max(0, halves - fighter.knows("rapid-reload") - gunner)


def reloads_freely(fighter: Fighter, shot: Shot) -> bool:
    """Says whether he can shoot again with no time spent on reloading."""
    return not _quickened(fighter, shot, shot.reload)


def shots_left(fight: Fight, fighter: Fighter, key: str) -> int:
    """Counts his shots before he must reload. A pistol in each hand gives two."""
    shot = fight.weapons[key].weapon.missile
    return max(0, shot.magazine * max(1, fighter.held.count(key)) - fighter.fired.get(key, 0)) if shot else 0


def halves_to_load(fight: Fight, fighter: Fighter, key: str) -> int:
    """Counts the half actions that loading the weapon still needs."""
    shot = fight.weapons[key].weapon.missile
    if shot is None or fighter.fired.get(key, 0) < shot.magazine:
        return 0
    return max(1, _quickened(fighter, shot, shot.refill or shot.reload) - fighter.loading.get(key, 0))


def check_ammunition(fighter: Fighter, shot: Shot) -> None:
    for key in shot.ammunition:
        if fighter.supplies is not None and not fighter.supplies.get(key):
            goods = GOODS[key].label if key in GOODS else key
            raise refuse(phrase("{name} has none left: {goods}.", goods=goods), fighter, "shooting")


def _reloads(fight: Fight, fighter: Fighter) -> list[Reload]:
    main, off = Reload(do="reload", by=fighter.id), Reload(do="reload", by=fighter.id, hand="off")
    return [each for each in (main, off) if (key := key_in(fighter, each.hand)) and halves_to_load(fight, fighter, key)]


@ActionType(
    "reload",
    Name("action", "Reload"),
    tells={
        "reload": (phrase("{who} reloads: {what}."), "plain"),
        "reloading": (phrase("{who} is reloading: {what}. Half actions still needed: {halves}."), "plain"),
    },
    offer=Offer(40, commands=_reloads, likely=True),
)
def reload(play: Play, command: Reload) -> None:
    """Spends as much of the turn as the weapon still needs."""
    fighter = play[command.by]
    check_action(play.fight, fighter, "reload")
    key, arm = key_in(fighter, command.hand) or "", arm_in(play.fight, fighter, command.hand)
    shot, needed = arm.weapon.missile, halves_to_load(play.fight, fighter, key) if key else 0
    if shot is None or not (needed or reloads_freely(fighter, shot)):
        raise Refusal(phrase("{weapon}: needs no reloading now.", weapon=arm.label), "shooting")
    if not _can_hold(fighter, command.hand, arm):
        raise Refusal(phrase("{weapon}: the arm is unusable.", weapon=arm.label), "kit")
    check_ammunition(fighter, shot)
    given = min(needed, max(HALF, fighter.halves))
    if needed:
        spend(play, command, given)
    if given < needed:
        play.change(fighter, loading=added(fighter.loading, key, given))
    elif needed:
        play.change(fighter, loading=without(fighter.loading, key), fired=added(fighter.fired, key, -shot.magazine))
    play.tell("reloading" if given < needed else "reload", fighter, names=(arm.label,), halves=needed - given)


def discharge(play: Play, fighter: Fighter, hand: Hand, shot: Shot) -> None:
    """Counts one shot or throw."""
    key = key_in(fighter, hand) or ""
    if _quickened(fighter, shot, shot.refill or shot.reload):
        fighter = play.change(fighter, fired=added(fighter.fired, key, 1))
    supplies, strewn = fighter.supplies, fighter.strewn
    for each in shot.ammunition:
        if supplies is not None:
            supplies = added(supplies, each, -1)
            strewn = added(strewn, each, each in ("arrow", "bolt"))
    fighter = play.change(fighter, supplies=supplies, strewn=strewn)
    if shot.thrown and fighter.arms is not None:
        play.change(fighter, strewn=added(strewn, key, 1))
        if fighter.arms.get(key, 0) > fighter.held.count(key):
            play.change(fighter, arms=added(fighter.arms, key, -1))
        else:
            lose(play, fighter, hand)
