"""Old World's part of the board: who is awaited, the order of turns, and the fighters' tokens and cards."""

from dataclasses import dataclass
from typing import NamedTuple

from campaigns.hooks import Frame
from combat.models import Encounter
from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import STANCES, Fighter, Profile
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.hands import arm_in, halves_to_load
from combat.pages.parts import MASKED_HEALTH, colour_of, face_and_card, status_line, token_of
from combat.portraits import portraits_in
from combat.rules.battlefield import cell_name
from combat.rules.roster import side_label
from common.frozen import changed
from common.phrases import Text, joined, phrase
from common.web.fragments import fragment, unless_unchanged
from economy.rules.kit import MOUNT_WOUNDS
from sheets.old_world.rules.effects import Location
from sheets.old_world.rules.entries import SHORT, Characteristic

# As a stat block lists them.
ARMOURED: tuple[Location, ...] = ("head", "right_arm", "body", "right_leg")
OUT = {
    "dead": phrase("dead"),
    "unconscious": phrase("unconscious"),
    "fled": phrase("fled"),
    "surrendered": phrase("surrendered"),
}


@dataclass(frozen=True)
class Card:
    """All that a fighter's card and token show."""

    id: str
    label: str
    colour: int
    side: Text
    initiative: int | None
    masked: bool
    hidden: bool
    wounds: Text
    left: int
    most: int
    kit: Text
    figures: Text
    out: Text
    tags: tuple[Text, ...]
    alarms: tuple[Text, ...]
    has_turn: bool
    pressed: bool
    felled: bool
    prone: bool
    mounted: bool
    delaying: bool
    place: str
    token: tuple[tuple[str, object], ...]

    @property
    def spot(self) -> dict[str, object]:
        return dict(self.token)


def figures_of(profile: Profile, *keys: Characteristic) -> Text:
    figures = (
        joined([SHORT[key], profile.speed if key == "movement" else profile.value(key)], "\u00a0") for key in keys
    )
    points = [profile.armour_at(location) for location in ARMOURED]
    armour = joined([phrase("AP"), joined(points if len(set(points)) > 1 else points[:1], "/")], "\u00a0")
    return joined([*figures, armour if any(points) else ""], " · ")


def _kit(fight: Fight, fighter: Fighter) -> Text:
    return joined([fight.weapons[key].label for key in fighter.held] or [arm_in(fight, fighter, "unarmed").label])


def _tags(fight: Fight, fighter: Fighter) -> list[Text]:
    other = fight.find(fighter.grappling)
    unloaded = any(halves_to_load(fight, fighter, key) for key in fighter.held)
    tags = [
        (fighter.hidden, phrase("hidden")),
        (fighter.delaying, phrase("delaying")),
        (fighter.surprised, phrase("surprised")),
        (fighter.prone, phrase("prone")),
        (other, phrase("in a grapple: {name}", name=other and other.label)),
        (fighter.mounted, phrase("mounted")),
        (
            fighter.mount and fighter.mount_lost,
            phrase("mount: Wounds {left}/{most}", left=fighter.mount_left, most=MOUNT_WOUNDS),
        ),
        (fighter.ride_test is not None, phrase("Ride test called")),
        (fighter.aiming, phrase("aiming")),
        (fighter.feinted, phrase("has feinted")),
        (fighter.channelled, phrase("channelling")),
        (fighter.chanting, phrase("casting")),
        (unloaded, phrase("not loaded")),
        (set(fighter.jammed) & set(fighter.held), phrase("jammed")),
        (fighter.parried, phrase("parry used")),
        (fighter.dodged, phrase("dodge used")),
    ]
    stances = (STANCES[each] for each in fighter.stances)
    return [*(text for applies, text in tags if applies), *stances]


def card_of(fight: Fight, fighter: Fighter) -> Card:
    left, prompt = fighter.wounds_left, fight.prompt
    out = OUT.get(fighter.gone or fighter.state, "")
    return Card(
        id=fighter.id,
        label=fighter.label,
        colour=colour_of(fight, fighter.side),
        side=side_label(fighter.side),
        initiative=None if fighter.masked else fighter.initiative,
        masked=fighter.masked,
        hidden=fighter.hidden,
        wounds=MASKED_HEALTH[1 if fighter.lost else 2] if fighter.masked else f"{left}/{fighter.wounds}",
        left=left,
        most=fighter.wounds,
        kit=_kit(fight, fighter),
        figures="" if fighter.masked else figures_of(fighter, "ws", "bs", "t", "movement"),
        out=out,
        tags=() if out else tuple(_tags(fight, fighter)),
        alarms=() if fighter.dead else tuple(effect.label for effect in fighter.effects),
        has_turn=fight.stage == "fighting" and fight.active == fighter.id,
        pressed=bool(prompt and prompt.who == fighter.id),
        felled=fighter.state != "up",
        prone=fighter.prone,
        mounted=fighter.mounted,
        delaying=fighter.delaying,
        place=cell_name(fighter.at),
        token=tuple(token_of(fighter, left / max(1, fighter.wounds)).items()),
    )


AWAITED = {"defend": phrase("Defence"), "reroll": phrase("Reroll"), "fate": phrase("Fate")}


class Shown(NamedTuple):
    card: Card
    in_the_list: str
    token: str


def shown(encounter: Encounter, fight: Fight, fighter: Fighter, portrait: str = "", *, gm: bool, leads: bool) -> Shown:
    """Renders a fighter, unless all that `card_of` reads is as it was. A command changes one or two of them."""

    def render() -> Shown:
        card = card_of(fight, fighter)
        # A step changes only the token, and the GM's token is the players' own.
        listed = changed(card, place="", token=())
        marks = card.out, *card.alarms, *card.tags
        return Shown(
            listed,
            face_and_card(
                "combat/old_world/card.html", listed, fighter, marks, encounter.pk if leads else "", portrait
            ),
            fragment("combat/old_world/token.html", card=card, portrait=portrait),
        )

    other = fight.find(fighter.grappling)
    turn = fight.stage == "fighting" and fight.active == fighter.id, fighter.id == encounter.worked_out(_pressed, gm=gm)
    inputs = fighter, fight.weapons, fight.settings, fight.sides, turn, other and other.label, portrait
    return unless_unchanged((encounter.pk, fighter.id, gm, leads), inputs, render)


def _pressed(fight: Fight) -> str:
    return prompt.who if (prompt := fight.prompt) else ""


def parts(encounter: Encounter, *, gm: bool, leads: bool) -> Frame:
    fight = encounter.fight_in(ENGINE, gm=gm)
    portraits = portraits_in(encounter, gm=gm)
    cards = {
        each.id: shown(encounter, fight, each, portraits.get(each.id, ""), gm=gm, leads=leads)
        for each in fight.fighters
    }
    on_map = [] if fight.mapless else [each for each in fight.fighters if each.gone != "fled"]
    now, later, rest = ({f"card-{key}": cards[key].in_the_list for key in part} for part in _order(fight))
    next_round = {"next-round": fragment("combat/old_world/next_round.html", round=fight.round + 1)} if later else {}
    waiting = list({each.id: each.label for each in fight.awaited}.values()) if fight.stage == "fighting" else []
    return {
        "status": status_line(encounter, fight.sides_standing, gm=gm, side=_awaited_for(fight), waiting=waiting),
        # The fallen are drawn first, since others may stand over them.
        "tokens": {f"token-{each.id}": cards[each.id].token for each in sorted(on_map, key=lambda each: each.stands)},
        "fighters": now | next_round | later | rest,
    }


def _awaited_for(fight: Fight) -> Text:
    if prompt := fight.prompt:
        return AWAITED[prompt.kind]
    if not fight.begun:
        return phrase("Initiative")
    return phrase("Turn") if fight.active else phrase("Delaying")


def _order(fight: Fight) -> tuple[list[str], list[str], list[str]]:
    """Lists each fighter once: from the present turn to the round's end, then in the next round, then with no turn."""
    up = [each for each in fight.in_order if each.fighting and not each.hidden] if fight.stage == "fighting" else []
    up.sort(key=lambda each: (each.id != fight.active, not each.delaying))
    now = [each.id for each in up if each.id == fight.active or each.delaying or not each.acted]
    later = [each.id for each in up if each.id not in now]
    placed = {*now, *later}
    rest = sorted(fight.fighters, key=lambda each: (not each.fighting, fight.sides.index(each.side)))
    return now, later, [each.id for each in rest if each.id not in placed]
