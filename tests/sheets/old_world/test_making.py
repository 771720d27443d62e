"""Making a character through his page."""

import pytest

from economy.games import measures_of
from sheets.models import Character
from sheets.old_world.forms.creation import usual_for
from sheets.old_world.rules.compendium import CORE
from tests.support.old_world.characters import equipped, set_rules, sheet_of
from tests.support.old_world.pressing import at, button, log, press
from tests.support.people import accepted, everything_stored, fresh, refusal, soup

TYPED = dict.fromkeys(("ws", "bs", "s", "t", "ag", "int", "wp", "fel"), "31") | {"wounds": "10", "crowns": "7"}
TALENTS = {"talent_0": "luck", "talent_1": "hardy"}
PAPER = {f"starting_{key}": "31" for key in ("ws", "bs", "s", "t", "ag", "int", "wp", "fel")} | {
    "race": "dwarf",
    "career": "veteran",
    "earlier_0": "soldier",
    "starting_attacks": "1",
    "starting_wounds": "13",
    "starting_movement": "3",
    "starting_magic": "0",
    "taken_ws": "15",
    "skills": "dodge blow +10, Gossip\nSpeak Language (Khazalid, Reikspiel)",
    "talents": "Sturdy; Very Strong",
    "lost": "4",
    "fate": "2",
    "xp": "250",
    "money": "3gc 4s",
    "trappings": "Full mail\nArrow ×10",
}


@pytest.fixture
def newcomer(player, campaign):
    player.do("new_character", campaign, name="Hans")
    return Character.objects.get()


@pytest.fixture
def human(player, newcomer):
    press(player, "sheet", newcomer, "Human")
    return newcomer


@pytest.fixture
def copy(player, newcomer):
    press(player, "sheet", newcomer, "Type in an existing character")
    return lambda **typed: player.submit(button(player.page("sheet", newcomer), "Finish"), **PAPER | typed)


def test_five_presses_make_a_whole_character_with_his_kit_and_money(player, human):
    for text in ("Roll the dice", "Soldier", "Choose the rest for me", "Finish the character"):
        press(player, "sheet", human, text)
    made = equipped(human)
    assert (made.sheet.career, made.sheet.body.fortune) == ("soldier", made.profile.daily_fortune)
    assert {"halberd", "shield", "full-leather", "dagger", "backpack", "purse"} <= {
        each.key for each in made.kit.things
    }
    assert (2 <= made.kit.coins.gold <= 20, made.burden.armour["body"], fresh(human).xp) == (True, 1, 0)


def test_a_soldier_is_shown_his_load_and_leaves_the_excess_at_his_lodgings(player, human):
    press(player, "sheet", human, "Use these", **TYPED, **TALENTS)
    for text in ("Soldier", "Choose the rest for me"):
        press(player, "sheet", human, text)
    shown = at(player, "sheet", human, "#load dd")
    press(player, "sheet", human, "Finish the character")
    made = equipped(human)
    (lodgings,) = made.kit.places
    assert shown.startswith(f"{made.burden.load.weight} / 310 ")
    assert ("Shield" in shown, "shield" in {each.key for each in made.kit.inside(lodgings)}) == (True, True)
    assert (lodgings.name, made.burden.main_hand.key, made.burden.armour["body"]) == ("Lodgings", "halberd", 1)
    assert (made.burden.load.over, made.profile.value("movement")) == (0, 4)


def test_nothing_is_left_behind_where_load_is_not_counted(player, campaign, human):
    set_rules(campaign, overload="off")
    for text in ("Roll the dice", "Soldier", "Choose the rest for me", "Finish the character"):
        press(player, "sheet", human, text)
    assert equipped(human).kit.places == []


def test_every_throw_is_logged_for_the_table(player, other_player, human):
    press(player, "sheet", human, "Roll the dice")
    first = sheet_of(human).throws
    press(player, "sheet", human, "Roll all again")
    told = log(other_player, human)
    assert told.count("dice for a new character") == told.count("random talents") == 2
    assert f"WS {first.profile['ws']}, BS {first.profile['bs']}" in told


def test_asking_twice_for_the_first_throw_rolls_once(player, human):
    player.do("throw", human)
    before = sheet_of(human)
    player.do("throw", human)
    assert sheet_of(human) == before


def test_he_can_be_left_and_resumed(player, human):
    press(player, "sheet", human, "Soldier")
    press(player, "sheet", human, "Heal")
    assert at(player, "sheet", human, "[aria-pressed=true] strong") == "Human Soldier Heal"
    assert "being made" in player.reads("home")


def test_an_any_is_a_list_of_all_its_specialities(gm, player, human, campaign):
    gm.do("new_entry", campaign, "careers", name="Pedlar", skills="Common Knowledge (any two)")
    press(player, "sheet", human, "Pedlar")
    lists = player.page("sheet", human).select("#first-career select")
    assert [len(each.select("option")) for each in lists] == [13, 13]
    for each in lists:
        accepted(player.submit(each.find_parent("form"), answer="common-knowledge:kislev"))
    assert "only once: Common Knowledge (Kislev)" in at(player, "sheet", human, "#to-do")


def test_typed_figures_are_taken_and_marked(player, human):
    press(player, "sheet", human, "Use these", **TYPED, **TALENTS)
    assert "31 20 + 11" in at(player, "sheet", human, ".thrown")
    assert "Wounds 13, Fate 2, and 7 gc" in at(player, "sheet", human, "#dice")
    assert log(player, human).count("typed") == 2


@pytest.mark.parametrize(
    ("typed", "reason"),
    [({"ws": "41"}, "WS 22–40: Ensure this value is less than or equal to 40"), ({"talent_1": "luck"}, "must differ")],
)
def test_figures_that_dice_cannot_give_are_refused(player, human, typed, reason):
    form = button(player.page("sheet", human), "Use these")
    assert reason in refusal(player.submit(form, **TYPED | TALENTS | typed))


@pytest.mark.parametrize("again", ["Roll all again", "Use these"])
def test_new_dice_clear_shallyas_mercy(player, human, again):
    press(player, "sheet", human, "Use these", **TYPED | TALENTS | {"ws": "23"})
    player.do("choose", human, question="mercy", answer="ws")
    assert sheet_of(human).mercy == "ws"
    press(player, "sheet", human, again, **TYPED | TALENTS | {"ws": "34"})
    assert sheet_of(human).mercy is None


def test_an_unfinished_character_cannot_be_finished_or_played(player, human):
    assert refusal(player.post("finish_making", human)) == "Roll the dice, or type them in. Pick a career."
    assert refusal(player.post("roll_test", human, test="ws")) == "This character is still being made: Hans."


def test_finishing_twice_gives_one_kit(player, greta):
    before = everything_stored()
    assert "finished already" in refusal(player.post("finish_making", greta))
    assert everything_stored() == before


def test_dice_among_the_trappings_are_rolled_and_logged(player, human):
    for text in ("Roll the dice", "Noble", "Choose the rest for me", "Finish the character"):
        press(player, "sheet", human, text)
    (jewels,) = (each for each in equipped(human).kit.things if each.key == "jewellery")
    assert f"Jewellery ({jewels.value // 240})" in log(player, human)


def test_a_paper_sheet_comes_in_as_it_stands(player, newcomer, copy):
    accepted(copy())
    made = equipped(newcomer)
    assert (made.profile.value("ws"), made.profile.value("s"), made.profile.wounds_left) == (46, 31, 9)
    assert (made.sheet.mastery("dodge-blow"), made.sheet.body.fortune, fresh(newcomer).xp) == (10, 2, 250)
    assert (made.kit.coins.pennies, made.burden.supplies["arrow"], made.profile.value("ag")) == (768, 10, 21)
    assert at(player, "sheet", newcomer, "#history") == "Careers: Soldier → Veteran"


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"skills": "Doge Blow"}, "Skills: “Doge Blow” is unknown. Did you mean “Dodge Blow”?"),
        ({"skills": "Trade"}, "“Trade” needs its speciality"),
        ({"skills": "Gossip, gossip"}, "is listed twice"),
        ({"talents": "Hardy +10"}, "Did you mean “Hardy”?"),
        ({"money": "12"}, "12"),
        ({"trappings": "Bow or Sling"}, "with no “or”"),
        ({"taken_s": "40"}, "Only the GM can type in more"),
        ({"career": "apprentice-wizard", "taken_ws": ""}, "Apprentice Wizard. Closed to this race: Dwarf. Only the GM"),
        ({"talents": "Arcane Lore (Fire, Death)"}, "ever be had: Arcane Lore (Fire), Arcane Lore (Death)."),
        ({"talents": "Master Orator"}, "Needed first: Public Speaking"),
        ({"fate": "1", "fortune": "9"}, "at most 1 a day"),
        ({"lost": "40"}, "40 is more than the 13 in the profile"),
        ({"starting_ws": ""}, "Weapon Skill: This field is required"),
    ],
)
def test_a_fault_on_the_paper_is_named_and_makes_nobody(newcomer, copy, typed, reason):
    assert reason in refusal(copy(**typed))
    assert sheet_of(newcomer).kind == "making"


def test_a_stale_paper_sheet_keeps_what_somebody_else_has_typed(gm, player, newcomer, copy):
    mine, theirs = (each.page("sheet", newcomer).select_one("#paper") for each in (player, gm))
    accepted(gm.submit(theirs, money="3 gc"))
    for talents in ("Hardy", ""):
        marks = soup(player.submit(mine, talents=talents).text).select_one("[name=marks]")
        mine.select_one("[name=marks]").replace_with(marks)
        assert (sheet_of(newcomer).typed["money"], sheet_of(newcomer).typed["talents"]) == ("3 gc", talents)


def test_a_half_copied_sheet_is_kept_and_can_be_filled_with_the_usual(player, newcomer, copy):
    press(player, "sheet", newcomer, "Fill in the usual", race="dwarf", career="soldier", talents="Hardy", money="soon")
    page = player.page("sheet", newcomer)
    assert "Common Knowledge (Dwarfs), Speak Language (Khazalid)" in page.select_one("[name=skills]").text
    assert (page.select_one("[name=talents]").text.strip(), page.select_one("[name=money]")["value"]) == (
        "Hardy",
        "soon",
    )


def test_the_usual_has_a_skill_from_both_race_and_first_career_at_plus_ten():
    typed = {"race": "human", "career": "thief", "earlier_0": "noble", "earlier_1": "soldier"}
    skills = usual_for(CORE, typed)["skills"].split(", ")
    assert [each for each in skills if "+" in each] == [
        "Common Knowledge (the Empire) +10",
        "Speak Language (Reikspiel) +10",
    ]


def test_blank_fortune_counts_luck(newcomer, copy):
    accepted(copy(talents="Luck"))
    assert sheet_of(newcomer).body.fortune == 3


def test_the_gm_may_type_in_what_breaks_the_rules_and_its_player_plays_on(gm, player, newcomer, copy):
    odd = {"career": "apprentice-wizard", "talents": "Arcane Lore (Fire, Death)", "fortune": "9"}
    assert "more than the 13" in refusal(gm.post("copy_in", newcomer, **PAPER | odd | {"lost": "40"}))
    gm.do("copy_in", newcomer, **PAPER | odd)
    accepted(player.submit(player.page("sheet", newcomer).select_one("#edit-fortune"), value="8"))
    assert at(player, "sheet", newcomer, "#fortune") == "8/2"
    assert "at most 2 a day" in refusal(
        player.submit(player.page("sheet", newcomer).select_one("#edit-fortune"), value="9")
    )


@pytest.mark.parametrize(("typed", "spent"), [("", "500"), ("1200", "1200"), ("0", "0")])
def test_xp_spent_on_paper_is_worked_out_unless_it_is_typed_and_can_be_corrected(player, newcomer, copy, typed, spent):
    """Two advances past the free one, the exit to Veteran, and its Dodge Blow +10 and Very Strong."""
    accepted(copy(spent=typed, trappings="Hand weapon"))
    assert at(player, "advance", newcomer, "#spent") == spent
    accepted(player.submit(player.page("advance", newcomer).select_one("#edit-spent_on_paper"), value="900"))
    press(player, "advance", newcomer, "Buy: Strength")
    assert at(player, "advance", newcomer, "#vitals dd") == "150 1000 1150"
    assert f"XP spent before being typed in {spent} → 900" in log(player, newcomer)


def test_his_inventory_takes_his_new_name(player, greta):
    accepted(player.submit(player.page("sheet", greta).select_one("#edit-name"), value="Gretchen"))
    assert fresh(greta).inventory.name == "Gretchen"


def test_only_his_player_and_the_gm_read_his_notes(gm, player, other_player, greta):
    accepted(player.submit(player.page("sheet", greta).select_one("#edit-notes"), value="A deserter"))
    assert [
        "A deserter" in each.html(page, greta) for each in (gm, other_player) for page in ("sheet", "sheet_stream")
    ] == [True, True, False, False]


def test_a_typed_thing_that_the_price_list_lacks_comes_in_by_its_name(player, newcomer, copy):
    assert "Did you mean “Lantern”? To keep it" in refusal(copy(trappings="Lanturn"))
    assert "Write “Crossbow” on a line of its own" in refusal(copy(trappings="Crossbow with a carved stock"))
    accepted(copy(trappings="Dagger, 3 glass eyes\n“Lanturn” ×2"))
    kit = newcomer.campaign.inventories.get(pk=newcomer.inventory_id).kit(measures_of(newcomer.campaign))
    owned = {(each.key or each.own.name, each.count) for each in kit.things if not each.coin}
    assert owned == {("dagger", 1), ("glass eyes", 3), ("Lanturn", 2)}
    assert "glass eyes" in player.reads("inventory", newcomer.inventory_id)
