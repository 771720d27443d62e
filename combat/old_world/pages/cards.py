"""An Old World fighter as his card, his token and his place in the order show him."""

from dataclasses import dataclass

from combat.old_world.rules.fight import Fight
from combat.old_world.rules.fighter import STANCES, Fighter, Profile
from combat.old_world.rules.hands import arm_in, halves_to_load
from combat.pages.parts import MASKED_HEALTH, colour_of, token_of
from combat.rules.grid import cell_name
from common.phrases import Text, joined, phrase
from sheets.old_world.rules.characteristics import SHORT, Characteristic
from sheets.old_world.rules.effects import Condition, Location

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
    """All that its templates show, so that a card that has not changed is not rendered again."""

    id: str
    label: str
    colour: int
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
    gm_tools: str  # the encounter's id, for a GM who may change it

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


def condition_text(condition: Condition) -> Text:
    until = phrase("(to round {round})", round=condition.last_round) if condition.last_round else ""
    return joined([condition.label, until], " ")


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
    return [*(text for applies, text in tags if applies), *stances, *map(condition_text, fighter.conditions)]


def card_of(fight: Fight, fighter: Fighter, gm_tools: str = "") -> Card:
    left, prompt = fighter.wounds_left, fight.prompt
    out = OUT.get(fighter.gone or fighter.state, "")
    return Card(
        id=fighter.id,
        label=fighter.label,
        colour=colour_of(fight, fighter.side),
        masked=fighter.masked,
        hidden=fighter.hidden,
        wounds=MASKED_HEALTH[1 if fighter.lost else 2] if fighter.masked else f"{left}/{fighter.wounds}",
        left=left,
        most=fighter.wounds,
        kit=_kit(fight, fighter),
        # In words, since thousands of cards are remembered, and this is their largest part.
        figures="" if fighter.masked else str(figures_of(fighter, "ws", "bs", "t", "movement")),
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
        gm_tools=gm_tools,
    )
