"""Old World: the scouts have found the coach, and those who stopped it have found them."""

from dataclasses import replace

from combat.models import Encounter
from combat.rules.battlefield import Brush
from combat.rules.grid import Cell
from combat.rules.mustering import FOES, PLAYERS
from combat.rules.old_world import commands as do
from combat.rules.old_world.foes import STARTER_FOES
from combat.rules.orders import Place
from combat.services import encounters, mustering
from combat.services.old_world.bestiary import save_foe
from combat.services.playing import play
from config.demo.party import Party
from config.demo.staging import act, block, paint

CHIEF = replace(STARTER_FOES["orc"].profile, ws=42, wounds=14, attacks=2)


def make_ambush(party: Party) -> None:
    gm, (konrad, posy) = party.gm, party.scouts
    road = encounters.create(gm, "Ambush on the forest road", width=14, height=10)
    strokes: dict[Brush, tuple[Cell, ...]] = {
        "cover": block(0, 0, 13, 1) + block(8, 2, 13, 2) + block(0, 9, 13, 9) + block(9, 8, 13, 8),
        "rough": block(3, 2, 7, 2) + block(5, 7, 8, 8),
        "ditches": block(0, 7, 3, 7),
        "walls": block(10, 4, 11, 4),
    }
    paint(gm, road, strokes, {(11, 3): "The coach", (2, 8): "Brook"})
    save_foe(gm, "Orc chieftain", CHIEF)
    mustering.add_characters(gm, road, [konrad.pk, posy.pk], PLAYERS)
    play(gm, road, Place(do="place", fighter=konrad.pk, to=(5, 4)), Place(do="place", fighter=posy.pk, to=(2, 5)))
    play(gm, road, do.Override(do="override", fighter=posy.pk, set={"weapon": "longbow"}))

    def add(key: str, *cells: Cell, hidden: bool = False) -> list[str]:
        foe = STARTER_FOES[key]
        ids = mustering.add_foes(gm, road, foe.name, foe.profile, FOES, len(cells), hidden=hidden)
        play(gm, road, *(Place(do="place", fighter=each, to=cell) for each, cell in zip(ids, cells, strict=True)))
        return ids

    goblins, (orc,) = add("goblin", (9, 2), (10, 8)), add("orc", (12, 5))
    add("wolf", (1, 0), hidden=True)
    _open(party, road)
    _fight(party, road, goblins, orc)


def _open(party: Party, road: Encounter) -> None:
    gm, first, second, (konrad, posy) = party.gm, party.first, party.second, (each.pk for each in party.scouts)
    opening = "The coach lies on its side, with no horses in the traces. Then the bushes begin to giggle."
    act(gm, road, do.Start(do="start", surprised=PLAYERS), prose=opening)
    act(gm, road, do.RollForFoes(do="roll_for_foes"), dice=(6, 3))
    act(second, road, do.PlainTest(do="notice", by=posy), dice=(14,))
    act(first, road, do.PlainTest(do="notice", by=konrad), dice=(83,))
    act(first, road, do.Plain(do="reroll", by=konrad), dice=(19,))
    act(second, road, do.RollInitiative(do="roll_initiative", by=posy), dice=(7,))
    act(first, road, do.RollInitiative(do="roll_initiative", by=konrad), dice=(5,))


def _fight(party: Party, road: Encounter, goblins: list[str], orc: str) -> None:
    """Until it is Konrad’s second turn, with Posy free to cut in."""
    gm, first, second, (konrad, posy) = party.gm, party.first, party.second, (each.pk for each in party.scouts)
    near, far = goblins

    def end(fighter: str) -> do.Plain:
        return do.Plain(do="end_turn", by=fighter)

    shot = do.Plain(do="aim", by=posy), do.Strike(do="attack", by=posy, target=far)
    act(second, road, *shot, end(posy), dice=(27, 5), prose="Posy has an arrow away before the giggling stops.")
    act(gm, road, do.Strike(do="charge", by=near, target=konrad), dice=(26,))
    act(first, road, do.Defend(do="parry", by=konrad), dice=(31,), prose="Konrad gets his shield round just in time.")
    act(gm, road, end(near))
    act(gm, road, do.Move(do="move", by=far, to=(10, 7)), end(far))
    act(gm, road, end(orc), prose="Something much larger is going through the luggage.")
    act(first, road, do.Plain(do="aim", by=konrad), do.Strike(do="attack", by=konrad, target=near), dice=(42,))
    act(gm, road, do.Defend(do="parry", by=near), dice=(77, 4))
    act(first, road, end(konrad))
    act(second, road, do.Plain(do="delay", by=posy), prose="Posy waits for a clear shot.")
    act(gm, road, do.Strike(do="attack", by=near, target=konrad), end(near), dice=(68,))
    act(gm, road, do.Move(do="move", by=far, to=(8, 6)), end(far))
    act(gm, road, do.Move(do="move", by=orc, to=(9, 5)), end(orc), prose="The orc drops a hatbox, and comes to help.")
