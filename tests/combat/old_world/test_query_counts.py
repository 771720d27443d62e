"""No page and no command of an Old World fight asks the database more often as the fight grows."""

from combat.old_world.rules.foes import STARTER_FOES
from combat.services.bestiary import save_foe
from tests.support.old_world.characters import give, made
from tests.support.old_world.fights import Ambush
from tests.support.people import queries


def counts(gm, player, greta, size):
    scene, campaign = Ambush.new(gm), gm.member.campaign
    scene.bring(greta, at=(1, 9))
    scene.add("Orc", kind="orc", at=(9, 9), off_hand=None)
    for number in range(size):
        scene.bring(made(player, f"Ally {size} {number}"))
        scene.add("Goblin", count=2)
        save_foe(gm.member, "Chief", STARTER_FOES["orc"].profile)
    found = {"start": queries(lambda: scene.attempt(gm, "start"))}
    found["undo start"] = queries(scene.undo)
    scene.start()
    found["ready"] = queries(lambda: scene.attempt(player, "ready", by="Greta", weapon="bow"))
    pages = [(name, scene) for name in ("encounter", "encounter_stream", "panel", "encounter_log", "readable_log")]
    gms = [("bestiary", campaign), ("add_fighters", scene), ("export", scene), ("fighter", scene, greta.pk)]
    for person, more in [(player, []), (gm, gms)]:
        for page in pages + more:
            found[person.user.username, page[0]] = queries(lambda person=person, page=page: person.get(*page))
    found["shot"] = queries(lambda: scene.attempt(player, "attack", by="Greta", target="Orc", form={"die": "1 1"}))
    found["undo shot"] = queries(scene.undo)
    scene.order("override", fighter="Greta", set={"weapon": "halberd"})
    found["end"] = queries(lambda: scene.attempt(gm, "end_fight"))
    return found


def test_query_counts_do_not_grow_with_characters_or_foes(gm, player, greta):
    give(gm, greta, "bow", "arrow", "arrow")
    few = counts(gm, player, greta, 1)
    assert counts(gm, player, greta, 4) == few
    assert max(few.values()) < 70
