"""The GM's changes to a campaign's weapons."""

import pytest

from economy.la_rochelle.rules.weapons import CATALOGUE, WEAPON, Weapon
from economy.la_rochelle.weapons import weapon_list_of
from tests.support.factories import CampaignFactory
from tests.support.people import accepted, fresh, refusal


def save(gm, key=None, **typed):
    campaign = gm.member.campaign
    page = gm.page("edit_weapon", campaign, key) if key else gm.page("new_weapon", campaign)
    return gm.submit(page.select_one("[name=damage]").find_parent("form"), **typed)


def offered(person, character):
    return [option.text.strip() for option in person.page("sheet", character).select("#value-weapon option")]


def test_a_new_weapon_is_offered_on_this_campaigns_sheets_only(gm, player, campaign, gaston):
    accepted(save(gm, name="Musket", damage=5, kind="piercing", missile="on", reloads="on"))
    musket = Weapon(name="Musket", damage=5, kind="piercing", missile=True, reloads=True)
    assert musket in weapon_list_of(campaign.pk).weapons.values()
    assert "Musket" in offered(player, gaston)
    assert weapon_list_of(CampaignFactory().pk).weapons == CATALOGUE


@pytest.mark.parametrize("key", ["dagger", "axe", "pike", "crossbow"])
def test_saving_a_weapon_untouched_changes_nothing(key, gm, campaign):
    accepted(save(gm, key))
    assert weapon_list_of(campaign.pk).weapons == CATALOGUE


def test_a_catalogue_weapon_can_be_changed_and_restored(gm, player, campaign):
    save(gm, "sword", damage=9)
    assert "amage 9" in player.reads("weapons", campaign)
    gm.do("restore_weapon", campaign, "sword")
    assert weapon_list_of(campaign.pk).weapons == CATALOGUE


def test_a_withdrawn_weapon_stays_only_with_those_who_hold_it(gm, gaston, margot):
    save(gm, "sword", offered=[])
    assert ["Sword" in offered(gm, character) for character in (gaston, margot)] == [True, False]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"name": "SWORD"}, "already a weapon named"),
        ({"name": "меч"}, "already a weapon named"),
        ({"damage": 21}, "Damage"),
        ({"reloads": "on"}, "Only a weapon that shoots"),
        ({"missile": "on", "long": "on"}, "not both"),
        ({"two_handed": "on", "blocks_off_hand": "on"}, "both hands"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused(typed, reason, gm, campaign):
    assert reason in refusal(save(gm, **{"name": "Musket"} | typed))
    assert not campaign.weapons.exists()


def test_a_weapon_that_shares_a_name_in_another_language_can_still_be_edited(gm, campaign):
    campaign.weapons.create(key="own", stored=WEAPON.dump(Weapon(name="Меч", damage=3, kind="cutting")))
    for key in ("own", "sword"):
        accepted(save(gm, key, damage=4))


def test_at_the_limit_weapons_can_be_edited_but_not_added(gm, monkeypatch):
    monkeypatch.setattr("economy.la_rochelle.weapons.MAX_WEAPONS", len(CATALOGUE))
    assert "at most" in refusal(save(gm, name="Musket"))
    assert save(gm, "sword", damage=4).status_code == 200


def test_a_sheet_can_still_be_edited_after_its_off_hand_weapon_was_made_two_handed(gm, player, gaston):
    accepted(player.submit(player.page("sheet", gaston).select_one("#edit-off_hand"), value="mace"))
    accepted(save(gm, "mace", two_handed="on"))
    accepted(player.submit(player.page("sheet", gaston).select_one("#edit-biography"), value="Born in Anjou."))
    assert fresh(gaston).biography == "Born in Anjou."


def test_a_fight_keeps_its_weapons_until_the_gm_takes_the_new_ones(gm, duel):
    save(gm, "sword", damage=9)
    assert duel.fight.weapons["sword"].damage == 3
    gm.do("change_rules", duel, behind="turn_start", fresh_weapons="on")
    assert duel.fight.weapons["sword"].damage == 9
