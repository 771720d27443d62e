"""Who may invite newcomers, and who may start campaigns."""

import pytest

from campaigns.models import Campaign, Role, User
from campaigns.services import campaigns
from common.ids import new_token
from tests.support.archives import send
from tests.support.people import Person, accepted, refusal, soup, words

PASSWORDS = {"password1": "correct horse", "password2": "correct horse"}


def decide(host, **answers):
    accepted(host.submit(host.page("server_rights").select_one("main form"), **answers))


def makes_an_account(link):
    """The page must offer the form just when the form works."""
    newcomer, name = Person(), f"new{User.objects.count()}"
    page = soup(newcomer.client.get(link).text)
    newcomer.client.post(link, {"username": name, **PASSWORDS})
    made = User.objects.filter(username=name).exists()
    assert (bool(page.select("[name=username]")), "who have an account here" in words(page)) == (made, not made)
    return made


def test_a_link_makes_accounts_only_while_its_author_may_invite(host, gm, outsider, campaign):
    hosts_seat = campaign.members.create(user=host.user, role=Role.GM)
    unsigned = campaign.invitations.create(role=Role.PLAYER)
    made = [campaigns.invite(hosts_seat, Role.PLAYER), campaigns.invite(gm.member, Role.PLAYER), unsigned]
    campaign.claims.create(name="Old friend", role=Role.PLAYER, token=new_token())
    personal = gm.page("people", campaign).select_one("#claims input")["value"]
    links = [each.get_absolute_url() for each in made]
    assert all(map(makes_an_account, links))

    decide(host, inviting="host", inviters=[str(gm.user.pk)])
    assert [makes_an_account(link) for link in [*links, personal]] == [True, False, False, False]
    people = gm.reads("people", campaign)
    assert (people.count("Existing accounts only"), "ask the server’s host to let you invite" in people) == (2, True)
    outsider.client.post(links[1])
    assert campaign.members.filter(user=outsider.user).exists()

    decide(host, inviting="chosen")
    assert [makes_an_account(link) for link in [*links, personal]] == [True, True, False, True]
    assert "ask the server’s host" not in gm.reads("people", campaign)
    decide(host, inviters=[])
    assert not makes_an_account(links[1])


@pytest.mark.parametrize(("who", "allowed"), [("everybody", "host gm player"), ("chosen", "host gm"), ("host", "host")])
def test_only_those_whom_the_host_allows_start_campaigns(host, gm, player, who, allowed):
    decide(host, starting=who, starters=[str(gm.user.pk)])
    for person in (host, gm, player):
        may, home = person.user.username in allowed.split(), person.reads("home")
        assert ("Start a campaign" in home, "Import a campaign" in home) == (may, may)
        assert ("the host decides who may start" in home) != may
        assert person.post("new_campaign", name="Mine", game="old-world").status_code == (200 if may else 409)
        assert person.get("import_campaign").status_code == (200 if may else 403)
    assert Campaign.objects.filter(name="Mine").count() == len(allowed.split())


def test_an_archive_that_was_uploaded_before_the_rule_changed_is_not_imported(host, gm, campaign):
    raw = gm.get("export_campaign", campaign).content
    confirm = send(gm, raw)["HX-Redirect"]
    decide(host, starting="host")
    assert "the host decides" in refusal(gm.send(confirm, {}))
    assert (send(gm, raw).status_code, gm.user.memberships.count()) == (403, 1)


def test_a_stale_page_does_not_give_back_a_right_that_was_taken_away(host):
    stale = host.page("server_rights").select_one("main form")
    chosen = stale.select_one("[name=inviting] option:not([selected])")["value"]
    decide(host, inviting=chosen)
    saved = soup(accepted(host.submit(stale)).text)
    assert saved.select_one("[name=inviting] [selected]")["value"] == chosen
