"""An option of La Rochelle's rules as a button."""

from dataclasses import dataclass

from combat.la_rochelle.rules import options
from combat.la_rochelle.rules.commands import AnyCommand, CloseIn, Strike
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.game import ENGINE
from combat.la_rochelle.rules.options import Option
from combat.rules.grid import cell_name
from common.phrases import Text, cited, joined, phrase
from sheets.la_rochelle.rules.rolls import RULES

LABELS = {
    "shield_block": phrase("Shield block"),
    "weapon_block": phrase("Weapon block"),
    "counter": phrase("Counterattack"),
    "close_in": phrase("Close in"),
    "take": phrase("Take it"),
    "step": phrase("Step at full speed"),
    "end_turn": phrase("End turn"),
    "reload": phrase("Reload"),
    "mount": phrase("Mount"),
    "dismount": phrase("Dismount"),
    "master_horse": phrase("Master the horse"),
    "unit_lunge": phrase("Whole unit attacks"),
    "flee": phrase("Flee"),
    "surrender": phrase("Surrender"),
}
TAKE_THE_LUNGE = ("reload", "change_weapon", "mount", "dismount", "master_horse")


@dataclass(frozen=True)
class Button:
    label: Text
    value: str
    kind: str = ""
    chance: int | None = None
    damage: int | None = None
    working: Text = ""
    why_not: Text = ""
    strong: bool = False

    @property
    def note(self) -> Text:
        return self.why_not or (phrase("takes the lunge") if self.kind in TAKE_THE_LUNGE else "")


def button(option: Option, label: Text = "") -> Button:
    command = option.command
    if isinstance(command, Strike):
        label = RULES[command.zone]
    if isinstance(command, CloseIn) and command.to:
        label = joined([LABELS["close_in"], cell_name(command.to)], " ")
    sure = 100 if isinstance(command, Strike) or command.do == "counter" else None
    return Button(
        label=label or LABELS[command.do],
        value=ENGINE.as_value(*option.commands),
        kind=command.do,
        chance=option.odds.chance if option.odds else sure,
        damage=option.damage,
        working=option.odds.working if option.odds else "",
        why_not=cited(option.why_not, option.rule),
        strong=command.do in ("unit_lunge", "reload", "master_horse"),
    )


def offer(fight: Fight, label: Text, command: AnyCommand) -> Button:
    return button(options.preview_option(fight, command), label)
