"""La Rochelle's fight rules, as the shared code reaches them."""

from combat.la_rochelle.rules import fight_file, narration, trial
from combat.la_rochelle.rules.fight import Fight
from combat.rules.games import GameRules
from combat.rules.validation import check_common_fields, check_known, check_slug


def check_fight(fight: Fight) -> None:
    check_common_fields(fight)
    ids = {each.id for each in fight.fighters}
    check_known("side_up", [fight.side_up], fight.sides)
    check_known("weapon", (key for each in fight.fighters for key in (each.weapon, *each.weapon_keys)), fight.weapons)
    check_known("attacks", (each.target for each in fight.attacks), ids)
    check_known("bumps", (key for each in fight.bumps for key in (each.mover, each.lurker, *each.ends)), ids)
    for unit in fight.units:
        check_slug("units", unit.id)


GAME = GameRules(
    file=fight_file.FightFile,
    replay=fight_file.replay,
    outcome=fight_file.outcome,
    narrate=narration.narrate,
    check_fight=check_fight,
    play=trial.play,
)
