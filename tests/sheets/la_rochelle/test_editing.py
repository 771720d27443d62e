"""The sheet, edited in place and rolled from."""

import pytest

from sheets.fields import MAX_TEXT
from sheets.la_rochelle.rules.profile import Horse
from tests.support.people import accepted, fresh, refusal, set_house_rules, soup


def editor(person, character, field):
    return person.page("sheet", character).select_one(f"form#edit-{field}")


def edit(person, character, field, value):
    return person.submit(editor(person, character, field), value=value)


def test_every_field_is_saved_from_its_own_form(player, gaston):
    typed = {"name": "Гастон", "weapon": "axe", "spare": "knife", "armour": "2", "horse": "1", "horse_health": "4"}
    for field, value in (typed | {"health": "2", "shield": "4.5", "leg_wounds": "1", "notes": "a\r\nb"}).items():
        accepted(edit(player, gaston, field, value))
    sheet, profile = fresh(gaston), fresh(gaston).sheet
    assert (sheet.name, sheet.notes, profile.weapon, profile.spare) == ("Гастон", "a\nb", "axe", "knife")
    assert (profile.armour, profile.horse, profile.shield) == (2, Horse(health=4, armour=1), 4.5)
    assert (profile.health, profile.max_health, profile.leg_wounds) == (2, 6, 1)


@pytest.mark.parametrize(
    ("field", "value"),
    [("name", " "), ("name", "a" * 61), ("health", "7"), ("shield", "0.3"), ("notes", "a" * (MAX_TEXT + 1))],
    ids=lambda value: value[:8],
)
def test_a_value_out_of_bounds_is_refused_and_never_cut_short(field, value, player, gaston):
    assert refusal(edit(player, gaston, field, value))
    assert (fresh(gaston).name, fresh(gaston).notes, fresh(gaston).sheet) == ("Gaston", "", gaston.sheet)


def test_a_stat_cannot_be_edited_past_its_price(player, gaston):
    assert player.post("edit_sheet", gaston, "melee", value=10).status_code == 404


def test_two_tabs_that_edit_different_fields_both_win(gm, player, gaston):
    forms = editor(player, gaston, "armour"), editor(gm, gaston, "weapon"), editor(gm, gaston, "biography")
    for person, form, value in zip((player, gm, gm), forms, ("3", "mace", "Of Anjou"), strict=True):
        accepted(person.submit(form, value=value))
    character = fresh(gaston)
    assert (character.sheet.armour, character.sheet.weapon, character.biography) == (3, "mace", "Of Anjou")


@pytest.mark.parametrize(("choice", "kept"), [("over", "Mine"), ("theirs", "Theirs")])
def test_on_one_field_the_later_gets_a_notice_keeps_his_text_and_chooses(choice, kept, gm, player, gaston):
    late = editor(player, gaston, "biography")
    edit(gm, gaston, "biography", "Theirs")
    response = player.submit(late, value="Mine")
    clash = soup(response.text).select_one("#edit-biography")
    assert "Somebody changed this" in refusal(response)
    assert (clash.select_one("[name=value]").text.strip(), "Theirs" in clash.text) == ("Mine", True)
    assert refusal(player.submit(clash))
    accepted(player.submit(clash.select_one(f"[name={choice}]")))
    assert fresh(gaston).biography == kept


def test_an_edit_sent_twice_is_no_clash(player, gaston):
    form = editor(player, gaston, "name")
    assert [player.submit(form, value="Gascon").status_code for _ in range(2)] == [200, 200]


def test_healing_on_the_sheet_is_seen_by_the_table(player, gm, campaign, gaston):
    edit(player, gaston, "health", "2")
    assert "Health 6 → 2" in gm.reads("campaign_log", campaign)


def test_private_notes_reach_only_the_player_and_the_gm(gm, player, other_player, spectator, campaign, gaston, duel):
    edit(player, gaston, "notes", "A forged seal")
    pages = [("sheet", gaston), ("sheet_stream", gaston), ("campaign", campaign), ("campaign_stream", campaign)]
    pages += [("encounter", duel), ("encounter_stream", duel), ("readable_log", duel), ("home",)]
    people = (gm, player, other_player, spectator)
    found = [[page[0] for page in pages if "A forged seal" in person.html(*page)] for person in people]
    assert found == [["sheet", "sheet_stream"]] * 2 + [[]] * 2


def test_another_player_reads_the_sheet_but_can_do_nothing_with_it(other_player, gaston):
    assert not other_player.page("sheet", gaston).select("#sheet [hx-post]")
    assert other_player.post("edit_sheet", gaston, "notes", theirs="yes").status_code == 403
    for action in ("raise_stat", "take_back_raise", "roll_stat"):
        assert other_player.post(action, gaston, stat="melee", seen=6).status_code == 403


@pytest.mark.parametrize(
    ("stat", "modifier", "die", "line"),
    [
        ("melee", "", 6, "Gaston tests Melee: success. d10 6 ≤ 6 (60%)"),
        ("melee", "+1", 6, "failure. d10 6 +1 modifier = 7 > 6 (50%)"),
        ("piety", "−2", 2, "success. d10 2 −2 modifier = 0 ≤ 0 (20%)"),
    ],
)
def test_a_stat_rolls_with_its_modifier_into_the_log(stat, modifier, die, line, gm, spectator, campaign, gaston):
    gm.do("roll_stat", gaston, stat=stat, modifier=modifier, die=die)
    assert line in spectator.reads("campaign_log", campaign)


def test_one_click_rolls_a_stat(player, campaign, gaston):
    player.submit(player.page("sheet", gaston).select_one("#stat-riding [hx-post$='/roll/']"))
    assert "Gaston tests Riding: failure" in player.reads("campaign_log", campaign)


def test_a_player_types_the_sheets_die_only_where_allowed(player, campaign, gaston):
    assert "not allowed typed dice" in refusal(player.post("roll_stat", gaston, stat="melee", die=1))
    set_house_rules(campaign, typed_dice=True)
    player.do("roll_stat", gaston, stat="melee", die=1)
    assert "typed" in player.reads("campaign_log", campaign)


def test_a_secret_test_is_the_gms_alone(gm, player, gaston):
    assert player.post("roll_stat", gaston, stat="piety", secret="on").status_code == 403
    gm.do("roll_stat", gaston, stat="piety", secret="on")
    assert ["tests Piety" in person.html("sheet_stream", gaston) for person in (gm, player)] == [True, False]
