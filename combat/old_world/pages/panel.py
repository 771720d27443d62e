"""Old World's decision panel: the question that waits, and a fighter's turn."""

from dataclasses import replace
from typing import Any, get_args

from django.template.loader import render_to_string

from combat.models import Encounter
from combat.old_world.pages.board import shown
from combat.old_world.pages.gm_choices import for_the_gm
from combat.old_world.pages.offers import Button, Selection, button, choose, deciders, drawn, has_turn
from combat.old_world.rules import options
from combat.old_world.rules.commands import (
    Cast,
    JumpDown,
    Manoeuvre,
    Move,
    Pace,
    PlainTest,
    Ready,
    Strike,
    UseSkill,
)
from combat.old_world.rules.fight import YARDS_A_CELL, Fight
from combat.old_world.rules.fighter import Fighter
from combat.old_world.rules.game import ENGINE
from combat.old_world.rules.hands import melee_hands
from combat.old_world.rules.labels import ACTIONS, TICKS
from combat.old_world.rules.magic import spells_of
from combat.old_world.rules.options import PANEL, Circumstances, Magic
from combat.old_world.rules.preview import Option, damage_text, preview_option
from combat.old_world.rules.routes import can_go, reachable
from combat.old_world.rules.targets import said, target_of, tests_for
from combat.old_world.services.fights import ticks_open_to
from combat.pages.parts import CHIPS_SHOWN, OTHERS_SHOWN, awaits_the_gm, waiting_panel
from combat.panel_input import Viewer
from combat.rules.battlefield import WAY_NAMES, Cell, cell_name, neighbours, way_to
from combat.rules.tokens import gap
from common.phrases import Text, joined, phrase
from common.web.fragments import fragment
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules.casting import MAX_DICE, is_hostile
from sheets.old_world.rules.effects import LOCATIONS
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.notation import spell_does

# Whatever else is likely, these are never more than one tap away.
AT_HAND = ("contest", "end_turn")


def turn(viewer: Viewer, fight: Fight, actor: Fighter, selection: Selection) -> dict[str, Any]:
    foes = options.targets(fight, actor)
    if fight.mapless:
        foes.sort(key=fight.fighters.index)
    target, given = _target(fight, actor, foes, selection.target), selection.given
    likeliest = options.likeliest(fight, actor, target, given, selection.magic)
    if (whom := fight.find(selection.magic.on)) and whom.side == actor.side:
        casts = [each for each in options.spells(fight, actor, whom, selection.magic) if each.allowed]
        likeliest = [*casts[:1], *(each for each in likeliest if not isinstance(each.command, Cast))][:PANEL]
    likely = _likely(fight, actor, likeliest)
    at_hand = [each for each in options.deeds(fight, actor, AT_HAND) if each.allowed and each not in likely]
    first = [button(fight, each) for each in likely]
    context = {
        "turn": True,
        "halves_left": [half < actor.halves for half in range(2 + actor.bought_half)],
        "target": target,
        "yards_a_cell": YARDS_A_CELL,
        "targets": _chips(fight, actor, foes, target) if actor.halves or _can_strike(fight, actor, target) else [],
        "likely": first,
        "hint": _hint(fight, actor, target, given, first),
        "via_route": next((each.way for each in first if each.way), ""),
        "contests": [button(fight, each) for each in at_hand if each.command.do == "contest"],
        "end_turn": next((button(fight, each) for each in at_hand if each.command.do == "end_turn"), None),
        "casts": bool(actor.has_magic and actor.halves and spells_of(fight, actor)),
        **_going(fight, actor, selection.pace),
    }
    return (
        context | _more(viewer, fight, actor, foes, target, selection, [*likely, *at_hand]) if viewer.more else context
    )


def _strikes(fight: Fight, actor: Fighter, target: Fighter | None, given: Circumstances) -> list[Option]:
    if target is None:
        return []
    return [*options.strikes(fight, actor, target, given), *options.tricks(fight, actor, target, given)]


def _can_strike(fight: Fight, actor: Fighter, target: Fighter | None) -> bool:
    return any(each.allowed for each in _strikes(fight, actor, target, Circumstances()))


def _more(
    viewer: Viewer,
    fight: Fight,
    actor: Fighter,
    foes: list[Fighter],
    target: Fighter | None,
    selection: Selection,
    in_sight: list[Option],
) -> dict[str, Any]:
    """Returns what the panel's folds hold."""
    strikes, deeds = _strikes(fight, actor, target, selection.given), options.deeds(fight, actor)

    def rest(found: list[Option]) -> list[Button]:
        return [button(fight, each) for each in found if each.allowed and each not in in_sight]

    return {
        "strikes": rest(strikes),
        "deeds": rest(deeds),
        "barred": [button(fight, each) for each in (*strikes, *deeds) if not each.allowed],
        **_circumstances(viewer, fight, actor, foes, strikes, selection),
        **_magic(fight, actor, target, selection.magic),
        **_free_deeds(fight, actor, selection.given.modifier),
    }


def _target(fight: Fight, actor: Fighter, foes: list[Fighter], wanted: str) -> Fighter | None:
    """Returns the picked target, or else the nearest that the fighter can see."""
    standing = [each for each in foes if each.fighting]
    picked, seen = (each for each in foes if each.id == wanted), (each for each in standing if fight.sees(actor, each))
    return next(picked, None) or next(seen, None) or next(iter(standing), None)


def _chips(
    fight: Fight, actor: Fighter, foes: list[Fighter], target: Fighter | None
) -> list[tuple[Fighter, int | None]]:
    near = [each for each in foes if each.fighting][:CHIPS_SHOWN]
    near = near if target is None or target in near else [target, *near]
    return [(each, None if fight.mapless else gap(actor, each)) for each in near]


def _likely(fight: Fight, actor: Fighter, likeliest: list[Option]) -> list[Option]:
    """Returns the likeliest options, with drawing a weapon first for an archer in melee or a disarmed fighter."""
    if melee_hands(fight, actor) or not (fight.engaging(actor) or not actor.held):
        return likeliest
    draws = [
        each
        for each in options.deeds(fight, actor, ["ready"])
        if isinstance(ready := each.command, Ready) and each.allowed and ready.weapon
        if fight.weapons[ready.weapon].weapon.melee or not fight.engaging(actor)
    ]
    casts = [each for each in likeliest if isinstance(each.command, Cast)]
    return [*casts, *draws[:1], *(each for each in likeliest if each not in casts)][:PANEL]


def _hint(fight: Fight, actor: Fighter, target: Fighter | None, given: Circumstances, likely: list[Button]) -> Text:
    """Returns the sum behind the first choice, which a phone cannot show on hover, or why there is no attack."""
    if worked := next((each for each in likely if each.working), None):
        return joined(["" if worked is likely[0] else worked.label, worked.working], ": ")
    if not (target and actor.halves) or actor.attacked:
        return ""
    return preview_option(fight, Strike(do="attack", by=actor.id, target=target.id, **vars(given))).why_not


def _can_go(fight: Fight, actor: Fighter, pace: Pace) -> bool:
    return can_go(fight, actor, pace) and (pace != "disengage" or bool(fight.engaging(actor)))


def _going(fight: Fight, actor: Fighter, wanted: Pace) -> dict[str, Any]:
    if not (paces := [pace for pace in get_args(Pace) if _can_go(fight, actor, pace)]):
        return {}
    pace = wanted if wanted in paces else paces[0]
    return {
        "paces": [(each, ACTIONS[each]) for each in paces],
        "pace": pace,
        "routes": " ".join(drawn(actor.at, way) for way in reachable(fight, actor, pace).values()),
        "go": Button(ACTIONS[pace], ENGINE.as_value(Move(do=pace, by=actor.id))),
    }


def _cells(around: Cell, cells: list[Cell]) -> list[tuple[str, Text]]:
    return [(f"{x},{y}", joined([WAY_NAMES[way_to(around, (x, y))], cell_name((x, y))])) for x, y in cells]


def _circumstances(
    viewer: Viewer, fight: Fight, actor: Fighter, foes: list[Fighter], strikes: list[Option], selection: Selection
) -> dict[str, Any]:
    """Returns the controls that change an attack, and that aim a manoeuvre or a swift attack's later blows."""
    allowed, given = [each.command for each in strikes if each.allowed], selection.given
    context: dict[str, Any] = {}
    if given.location or given.ticks or any(isinstance(each, Strike) for each in allowed):
        context["locations"] = LOCATIONS.items()
        context["ticks"] = [(tick, TICKS[tick], tick in given.ticks) for tick in ticks_open_to(viewer, fight)]
    if swift := next((each for each in allowed if isinstance(each, Strike) and each.do == "swift_attack"), None):
        others = [each for each in foes if each.fighting and each.id != swift.target][: 2 * CHIPS_SHOWN]
        others = [each for each in others if preview_option(fight, replace(swift, target=each.id)).allowed]
        context |= {"later_blows": range(2, actor.value("attacks") + 1) if others else (), "also_in_reach": others}
    shove = next((each for each in allowed if isinstance(each, Manoeuvre)), None)
    if shove and shove.to:
        at = fight.fighter(shove.target).at
        cells = dict.fromkeys([shove.to, *neighbours(at)])
        context["pushes"] = _cells(
            at, [cell for cell in cells if preview_option(fight, replace(shove, to=cell)).allowed]
        )
    return context


def _spell(fight: Fight, option: Option) -> Button:
    """Returns a spell's button. Its effect is left off the button that channels first, to say it only once."""
    effect = "" if option.commands[1:] else spell_does(fight.spells[vars(option.command)["spell"]])
    return replace(button(fight, option), note=effect or "")


def _magic(fight: Fight, actor: Fighter, target: Fighter | None, magic: Magic) -> dict[str, Any]:
    known = spells_of(fight, actor) if actor.has_magic else {}
    if not (known and actor.halves):
        return {}

    def on(whom: Fighter | None) -> list[Option]:
        return options.spells(fight, actor, whom, magic)

    present = [each for each in fight.seen if not (each.dead or each.gone == "fled")]
    if whom := next((each for each in present if each.id == magic.on), None):
        found = on(whom)
    else:
        hostile = [each for each in on(target) if is_hostile(key := vars(each.command)["spell"], known[key])]
        found = [*hostile, *on(None)]
    return {
        "spells": [_spell(fight, each) for each in sorted(found, key=lambda each: not each.allowed)],
        "spell_targets": sorted(present, key=lambda each: (each.side != actor.side, gap(actor, each))),
        "spell_dice": range(min(MAX_DICE, actor.value("magic")), 0, -1),
        "may_go_dark": actor.knows("dark-magic"),
    }


def _free_deeds(fight: Fight, actor: Fighter, modifier: int) -> dict[str, Any]:
    """Returns the controls for the actions that need the player's own words or figures."""
    tests = sorted(
        tests_for(actor).items(), key=lambda test: (test[0] in MAIN, test[0] not in actor.skills, str(test[1]))
    )
    deed, leap = UseSkill(do="use_skill", by=actor.id, deed="…"), JumpDown(do="jump_down", by=actor.id, yards=3)
    costs = {1: phrase("a half action"), 2: phrase("a full action"), 0: phrase("no time")}
    can_leap = preview_option(fight, leap).allowed
    can_ready = preview_option(fight, Ready(do="ready", by=actor.id, weapon=None, off_hand=None)).allowed
    around = neighbours(actor.at) if can_leap and not fight.mapless else []
    return {
        "tests": [(key, name, target_of(actor, key).plus(said(modifier)).chance) for key, name in tests],
        "costs": [
            (halves, text)
            for halves, text in costs.items()
            if preview_option(fight, replace(deed, halves=halves)).allowed
        ],
        "carried": [(key, fight.weapons[key].label) for key in actor.arms or ()] if can_ready else [],
        "can_leap": can_leap,
        "landings": _cells(
            actor.at, [cell for cell in around if preview_option(fight, replace(leap, to=cell)).allowed]
        ),
    }


def _able(viewer: Viewer, encounter: Encounter) -> list[Fighter]:
    return [each for each in encounter.worked_out(deciders, gm=viewer.is_gm) if viewer.is_gm or each.id in viewer.own]


def _by_one_roll(viewer: Viewer, fight: Fight) -> set[str]:
    """One button rolls for all the GM's foes, so they do not come up one by one."""
    return {each.id for each in fight.unready if not each.player} if viewer.is_gm and not fight.prompt else set()


def selected(viewer: Viewer, encounter: Encounter, picks: Selection) -> Selection:
    fight = encounter.fight_in(ENGINE, gm=viewer.is_gm)
    return choose(fight, _able(viewer, encounter), viewer.own - _by_one_roll(viewer, fight), picks)


def _awaited(fight: Fight) -> Text:
    return joined(each.label for each in fight.awaited[:OTHERS_SHOWN])


def choices(viewer: Viewer, encounter: Encounter, selection: Selection) -> str:
    fight = encounter.fight_in(ENGINE, gm=viewer.is_gm)
    actor, by_one_roll, given = fight.find(selection.actor), _by_one_roll(viewer, fight), selection.given
    others = [
        each for each in _able(viewer, encounter) if each is not actor and (each.id not in by_one_roll or each.fortune)
    ]
    mine = [each for each in fight.fighters if each.id in viewer.own and not viewer.is_gm]
    if not (actor or viewer.is_gm):
        awaited, question = (encounter.worked_out(each, gm=False) for each in (_awaited, _question))
        heading = awaited and phrase("Waiting for: {awaited}", awaited=awaited)
        vitals = [_vitals(encounter, fight, each, viewer, named=True) for each in mine]
        return waiting_panel(viewer, encounter, heading, vitals, question=question, target=selection.target)
    if given.location or given.ticks or selection.magic != Magic():
        # Their fields are in the folds, and go with the next command.
        viewer = replace(viewer, more=True)
    context: dict[str, Any] = {
        "viewer": viewer,
        "encounter": encounter,
        "fight": fight,
        "version": encounter.version_for(gm=viewer.is_gm),
        "selection": selection,
        "actor": actor,
        "vitals": _vitals(encounter, fight, actor, viewer, named=False) if actor else "",
        "awaited": encounter.worked_out(_awaited, gm=viewer.is_gm),
        "others_to_act": others[:OTHERS_SHOWN],
        "skips": [],
        "question": encounter.worked_out(_question, gm=viewer.is_gm),
    }
    if actor and has_turn(fight, actor):
        context |= turn(viewer, fight, actor, selection)
    elif actor:
        context["answers"] = _answers(fight, actor, given.modifier)
    if viewer.is_gm:
        ending = fight.decided or awaits_the_gm(encounter.fight_for(gm=False))
        context |= for_the_gm(fight, actor, more=viewer.more, ending=ending)
    return render_to_string("combat/old_world/choices.html", context)


def questions(fight: Fight, fighter_id: str) -> list[tuple[Text, list[Button]]]:
    actor = fight.fighter(fighter_id)
    # Choosing death asks to be confirmed, on the fight's own page.
    answers = [] if has_turn(fight, actor) else [each for each in _answers(fight, actor, 0) if each.kind != "die"]
    return [(_question(fight), answers)] if answers else []


def _vitals(encounter: Encounter, fight: Fight, fighter: Fighter, viewer: Viewer, *, named: bool) -> str:
    shots = (fight.weapons[key].weapon.missile for key in fighter.held)
    used = sorted({key for shot in shots if shot for key in shot.ammunition if key in GOODS})
    left = fighter.supplies
    return fragment(
        "combat/old_world/vitals.html",
        card=shown(encounter, fight, fighter, gm=viewer.is_gm, leads=viewer.is_gm).card,
        fate=fighter.fate,
        fortune=fighter.fortune,
        doomed=fighter.doomed,
        ammunition=() if left is None else tuple((GOODS[key].label, left.get(key, 0)) for key in used),
        named=named,
        over=fight.stage == "over",
    )


def _question(fight: Fight) -> Text:
    if (prompt := fight.prompt) is None:
        return ""
    if prompt.kind == "fate":
        return phrase("Death is at hand. Who spends a Fate point, for good, survives but is out of the fight.")
    failed = prompt.test and phrase("Failed: {test}.", test=prompt.test)
    if (attack := prompt.attack) is None:
        return failed or ""
    means = fight.spells[attack.spell].label if attack.spell in fight.spells else attack.arm.label
    striker, where = fight.find(attack.by), LOCATIONS[attack.location or "body"]
    damage = striker and not (striker.masked or attack.spell) and damage_text(fight, attack)
    threat = phrase("damage {damage}", damage=damage) if damage else ""
    details = joined([phrase("free attack") if attack.free else "", means, where, threat])
    blow = phrase("{who} hits ({details}).", who=striker.label if striker else "?", details=details)
    return joined([blow, failed or ""], " ")


def _answers(fight: Fight, actor: Fighter, modifier: int) -> list[Button]:
    if fight.prompt:
        return [button(fight, each) for each in options.answers(fight, modifier)]
    notice = preview_option(fight, PlainTest(do="notice", by=actor.id, modifier=modifier))
    return [button(fight, notice if each.command.do == "notice" else each) for each in options.openings(fight, actor)]
