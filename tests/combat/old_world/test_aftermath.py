from economy.holdings import kits_of
from tests.old_world import give, hero
from tests.sheets.old_world.pressing import at, press


def test_it_shows_the_arrows_found_the_wounds_to_treat_the_loot_and_the_award(gm, player, campaign, scene, greta):
    give(gm, greta, "bow", "arrow", "arrow")
    scene.bring(greta, at=(0, 0))
    scene.add("Orc", kind="orc", at=(8, 0))
    scene.add("Runner", at=(8, 3))
    scene.start()
    scene.afresh("Greta", weapon="bow", off_hand=None, fortune=0)
    scene.order("attack", by="Greta", target="Orc", die=99)
    scene.afresh("Greta")
    scene.order("reload", by="Greta")
    scene.order("attack", by="Greta", target="Orc", die=99)
    scene.override("Greta", lost=5)
    scene.override("Orc", dead=True)
    scene.override("Runner", gone="fled")
    scene.order("end_fight", die="5 6")

    assert at(player, "aftermath", scene, "#recovered li") == "Greta: Arrow 1 of 2"
    assert "Untreated: may fester at the end of day 2" in at(player, "aftermath", scene, ".care")
    assert not player.page("aftermath", scene).select("#loot, #award")
    assert "Runner" not in at(gm, "aftermath", scene, "#loot")
    press(gm, "aftermath", scene, "Take it for the party", amount="2 gc")
    (pot,) = kits_of(campaign, [campaign.inventories.get(party=True).pk]).values()
    assert {"Choppa", "Shield", "Gold crowns"} <= {str(pot.label(each)) for each in pot.things}
    press(gm, "aftermath", scene, "Award XP", amount="50", reason="The road")
    press(gm, "aftermath", scene, "Treat: Heal", healer="doctor", die="1 10")
    assert (greta.xp, hero(greta).body.lost) == (50, 0)
