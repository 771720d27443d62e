import pytest

from combat.la_rochelle.rules.foes import STARTER_FOES
from combat.services import bestiary
from sheets.la_rochelle.rules.profile import PROFILE
from tests.support.factories import FoeFactory
from tests.support.people import accepted, refusal


def save(gm, key=None, **typed):
    campaign = gm.member.campaign
    page = gm.page("edit_foe", campaign, key) if key else gm.page("new_foe", campaign)
    return gm.submit(page.select_one("[name=melee]").find_parent("form"), **typed)


def picker(gm, scene):
    return gm.page("add_fighters", scene).select_one("[name=foe]").find_parent("form")


def test_a_saved_foe_can_be_added_to_a_fight_which_follows_it_until_it_starts(gm, campaign, scene):
    accepted(save(gm, name="Wolf", health=9))
    wolf = campaign.foes.get()
    accepted(gm.submit(picker(gm, scene), foe=wolf.pk))
    accepted(save(gm, wolf.pk, health=1))
    assert (scene["Wolf"].health, PROFILE.load(campaign.foes.get().stored).health) == (1, 1)


@pytest.mark.parametrize("key", ["knight", "horseman", "crossbowman"])
def test_adapting_a_starter_foe_makes_a_faithful_copy(key, gm, campaign):
    accepted(save(gm, key))
    assert PROFILE.load(campaign.foes.get().stored) == STARTER_FOES[key].profile


def test_every_starter_foe_can_join_a_fight(gm, scene):
    form = picker(gm, scene)
    for key in STARTER_FOES:
        accepted(gm.submit(form, foe=key))
    assert scene.labels == [foe.name for foe in STARTER_FOES.values()]


def test_a_retired_foe_is_not_offered_until_he_is_brought_back(gm, campaign, scene):
    wolf = FoeFactory(campaign=campaign)
    for offered in (False, True):
        reply = accepted(gm.submit(gm.page("edit_foe", campaign, wolf).select_one("[name=retired]")))
        # Leaving the page would drop what is typed in its form.
        assert ("HX-Redirect" in reply, "Stop offering it" in reply.text) == (False, offered)
        assert bool(picker(gm, scene).select(f"option[value='{wolf.pk}']")) == offered


def test_a_quick_foe_who_does_not_fit_into_the_bestiary_does_not_join_either(gm, campaign, scene, monkeypatch):
    monkeypatch.setattr(bestiary, "MAX_FOES", 1)
    form = gm.page("add_fighters", scene).select_one("[name=keep]").find_parent("form")
    accepted(gm.submit(form, name="Wolf", keep="on"))
    assert "at most 1" in refusal(gm.submit(form, name="Bear", keep="on"))
    assert scene.labels == [foe.name for foe in campaign.foes.all()] == ["Wolf"]
