"""A GM can use any link that he is shown, so none of them gives a whisper that he does not hear."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from campaigns.models import Role
from campaigns.services import campaigns, log
from campaigns.services.log import PostOptions
from tests.support.archives import move_in
from tests.support.factories import UserFactory
from tests.support.people import Person, fresh


def moved_with_every_whisper(gm, campaign, path):
    call_command("export_campaign", campaign.pk, path, all_whispers=True)
    return move_in(gm, path.read_bytes())


@pytest.fixture
def copy(untried, gm, player, other_player, campaign, tmp_path):
    log.say(player.member, "Between players", manner=PostOptions(whisper_to=[other_player.member.pk]))
    log.say(player.member, "For the GM", manner=PostOptions(whisper_to=[gm.member.pk]))
    return moved_with_every_whisper(gm, campaign, tmp_path / "first.zip")


def link_shown_to(gm, campaign):
    return gm.page("people", campaign).select_one("input[aria-label='Personal link: player']")["value"]


def hears(person, campaign):
    journal = person.reads("journal", campaign)
    return [each for each in ("Between players", "For the GM") if each in journal]


def test_a_gms_link_gives_the_whispers_that_he_hears_and_the_host_gives_the_rest(copy, gm, outsider):
    assert copy.claims.get(name="player").token not in gm.html("people", copy)
    outsider.client.post(link_shown_to(gm, copy))
    assert hears(outsider, copy) == ["For the GM"]
    assert copy.log.get(prose="Between players").author is None
    host = Person(UserFactory(is_superuser=True))
    host.submit(host.page("everybody").select_one("#withheld button"))
    assert hears(outsider, copy) == ["Between players", "For the GM"]
    assert not host.page("everybody").select("#withheld")


def test_another_gms_link_gives_less_and_ends_with_his_role(copy, gm, outsider, anonymous):
    second = Person.seated(copy, Role.GM)
    link = link_shown_to(second, copy)
    assert anonymous.client.get(link.replace(second.member.pk, copy.members.get(user=gm.user).pk)).status_code == 404
    campaigns.set_role(second.member, second.member, Role.PLAYER)
    assert anonymous.client.get(link).status_code == 404
    copy.members.update(role=Role.GM)
    outsider.client.post(link)
    assert hears(outsider, copy) == []


def test_whispers_that_wait_for_the_host_go_along_in_the_next_move(copy, gm, player, tmp_path):
    player.client.post(link_shown_to(gm, copy))
    again = moved_with_every_whisper(gm, copy, tmp_path / "second.zip")
    player.client.post(again.claims.get(name="player").get_absolute_url())
    assert hears(player, again) == ["Between players", "For the GM"]


def test_the_upgrade_replaces_only_the_links_that_give_a_whisper_which_a_gm_does_not_hear(copy):
    exposed, safe = copy.claims.get(name="player"), copy.claims.create(name="Quiet", role="player", token="kept")
    upgrade = import_module("campaigns.migrations.0008_invitation_expires")
    upgrade.replace_links_to_unheard_whispers(apps, SimpleNamespace(connection=connection))
    assert [fresh(each).token == each.token for each in (exposed, safe)] == [False, True]
