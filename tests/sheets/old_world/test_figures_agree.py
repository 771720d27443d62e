"""What armour and effects change is the same wherever it is shown or rolled."""

from dataclasses import replace

import pytest

from combat.old_world.rules.magic import caster_of
from common.dice import ListedDice
from economy.rules.goods import Goods
from economy.rules.kit import OFF_HAND, Thing
from economy.services import things
from sheets.effects import services
from sheets.old_world import copies, travel
from sheets.old_world.pages.sheet import spell_rows
from sheets.old_world.rules.effects import Effect
from sheets.old_world.rules.profile import target_of
from sheets.old_world.services import harm
from tests.support.effects import keep
from tests.support.old_world.characters import equipped, give, made, set_body, supplies
from tests.support.people import fresh, words


def test_heavy_armour_counts_in_an_effects_test_of_agility(gm, greta):
    give(gm, greta, "mail-shirt")
    (bearer,) = services.bearers(gm.member, [greta.pk])
    assert bearer.subject.target("ag", 0, "condition").total == target_of(equipped(greta).profile, "ag").total == 20


def test_an_effect_takes_a_test_below_nought_as_it_does_in_a_fight(gm, greta):
    services.give(gm.member, "blinded", [greta.pk])
    target = target_of(equipped(greta).profile, "bs")
    assert (target.base, target.total, target.chance) == (30, -20, 0)


def test_conjured_armour_and_a_mutation_count_on_the_sheet_the_grid_and_the_copies(gm, campaign, ilvarin):
    set_body(ilvarin, effects=(Effect("aethyric_armour", amount=2),))
    services.give(gm.member, keep(gm.member, "Horn", changes=[["armour", 5]]), [ilvarin.pk], dice=ListedDice())
    assert {words(each) for each in gm.page("sheet", ilvarin).select("#armour dd")} == {"7"}
    assert "7" in [words(each) for each in gm.page("party", campaign).select("td")]
    assert {points for _name, _band, points in copies.filled(equipped(ilvarin))["locations"]} == {7}
    assert "head 7" in gm.reads("sheet_for_forum", ilvarin)


def load_to(gm, character, over):
    services.give(gm.member, keep(gm.member, "Brawn", changes=[["s", 30]]), [character.pk])
    load = equipped(character).burden.load
    things.add(
        gm.member, character.inventory_id, Thing(own=Goods(name="Anvil", weight=load.limit - load.weight + over))
    )


def suffer(character, effect):
    set_body(character, effects=(*fresh(character).effects, effect))


def pace_of(character):
    return next(each for each in travel.paces(character.campaign, [fresh(character)]) if each.who == character.name)


@pytest.mark.parametrize(
    ("effect", "over", "movement"),
    [("exhausted", 50, 2), ("exhausted", 900, 0), ("goats-legs", 200, 1), ("goats-legs", 250, 0), ("lame", 100, 1)],
)
def test_movement_is_the_same_on_the_kit_the_sheet_and_in_a_fight(gm, greta, scene, effect, over, movement):
    load_to(gm, greta, over)
    if effect == "lame":
        suffer(greta, Effect("lame", "treated"))
    else:
        services.give(gm.member, effect, [greta.pk])
    scene.bring(greta)
    assert (equipped(greta).profile.value("movement"), scene["Greta"].speed) == (movement, movement)
    assert f"Load Movement {movement}" in gm.reads("inventory", greta.inventory_id)


@pytest.mark.parametrize("effect", [Effect("helpless"), Effect("snared"), Effect("maimed", part="legs")])
def test_whoever_cannot_move_in_a_fight_is_carried_on_a_journey(gm, campaign, greta, ilvarin, effect):
    load_to(gm, greta, 50)
    suffer(greta, effect)
    assert [each.speed for each in travel.paces(campaign, [fresh(greta), ilvarin])] == [10, 45]


def test_a_sturdy_passengers_armour_weighs_on_a_cart(gm, player):
    dwarf = made(player, "Bardin", "dwarf")
    give(gm, dwarf, "cart", "draught-horse")
    kit = equipped(dwarf).kit
    room = 3000 - 500 - kit.weight(kit.carried)
    assert "riding in" in str(pace_of(dwarf).why)
    things.add(gm.member, dwarf.inventory_id, Thing(own=Goods(name="Anvil", weight=room + 1)))
    assert "on foot" in str(pace_of(dwarf).why)


def test_magic_from_an_effect_casts_in_a_fight_and_uses_up_ingredients(gm, player, scene):
    pupil = made(player, "Pupil", career="apprentice-wizard", picks={"career-apprentice-wizard-advance": "wp"})
    services.give(gm.member, keep(gm.member, "Warpstone", changes=[["magic", 1]]), [pupil.pk])
    give(gm, pupil, "spell-ingredient")
    scene.bring(pupil)
    scene.add("Orc")
    assert "Glowing Light" in player.reads("encounter", scene.start())
    scene.order("cast", "9", by="Pupil", spell="glowing-light", ingredient=True)
    assert supplies(pupil, "spell-ingredient") == 0


def test_aethyric_armour_is_refused_over_worn_armour_outside_a_fight_too(ilvarin):
    caster = replace(equipped(ilvarin).caster, talents=frozenset({"lesser-magic:aethyric-armour"}), worn="leather")
    spells = {"aethyric-armour": equipped(ilvarin).book.spells["aethyric-armour"]}
    (row,) = spell_rows(equipped(ilvarin).sheet.body, caster, spells)
    assert "does not go with worn armour" in str(row["barred"])


def test_a_shield_on_a_useless_arm_hinders_no_spell(gm, greta, scene):
    shield = next(each for each in equipped(greta).kit.things if each.key == "shield")
    things.move(gm.member, greta.inventory_id, [shield.mark], OFF_HAND)
    assert equipped(greta).caster.shield
    suffer(greta, Effect("arm", "treated", location="left_arm"))
    scene.bring(greta)
    assert scene["Greta"].off_hand == "shield"
    assert equipped(greta).caster.shield is caster_of(scene.fight, scene["Greta"]).shield is False


def test_taking_back_a_deadly_effect_returns_the_fate_that_it_cost(gm, player, greta):
    bane = keep(gm.member, "Bane", lasts="instant", wounds="30")
    given = services.give(gm.member, bane, [greta.pk], dice=ListedDice([1]))
    harm.meet_fate(player.member, fresh(greta), spend=True)
    services.take_back(gm.member, given)
    body = fresh(greta).sheet.body
    assert (body.fate, body.lost, body.state) == (3, 0, "up")
