"""What an effect changes in a La Rochelle fight, it changes on the sheet and on paper."""

from sheets.effects import services
from tests.support.effects import keep


def test_the_sheet_and_the_print_count_an_effect_in_damage_lunges_and_blocks(gm, gaston):
    services.give(gm.member, keep(gm.member, changes=[["all", 2], ["damage", 1]]), [gaston.pk])
    sheet, paper = gm.reads("sheet", gaston), gm.reads("print_sheet", gaston)
    assert "Sword: damage 4" in sheet
    assert "body 40→50%" in sheet
    assert "weapon block 40→50%" in sheet
    assert "Sword damage 4" in paper
    assert "Melee 6 d10 ≤ 4 · 40%" in paper
    assert "Lunge −1 70% +2 40%" in paper
    assert "Weapon block +2 40%" in paper


def test_a_journey_says_that_an_effect_slows_somebody(gm, campaign, gaston):
    services.give(gm.member, keep(gm.member, changes=[["movement", -2]]), [gaston.pk])
    assert "2 Gaston on foot, hurt or hindered" in gm.reads("journey_pace", campaign, miles=9, hours=8, going=gaston.pk)
