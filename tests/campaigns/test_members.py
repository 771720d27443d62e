from datetime import timedelta

import pytest
import segno
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaigns.accounts.deletion import delete_account
from campaigns.live.streaming import Ticket, still_admitted
from campaigns.models import Member, Role, User
from campaigns.services import campaigns, log
from combat.services import encounters
from tests.support.factories import PASSWORD, InvitationFactory
from tests.support.people import Person, fresh, refusal, soup, url


def role_of(person, campaign):
    return Member.objects.filter(campaign=campaign, user=person.user).values_list("role", flat=True).first()


def follow(person, invitation, **fields):
    return person.post("join", invitation.token, **fields)


def is_closed_to(person, invitation):
    replies = [person.get("join", invitation.token), follow(person, invitation)]
    return all(each.status_code == 404 and "no longer open" in each.text for each in replies)


def handout(gm, campaign, host="testserver"):
    return soup(gm.client.get(url("people", campaign), headers={"Host": host}).text)


def test_whoever_starts_a_campaign_is_its_gm_and_finds_it_at_home(outsider):
    outsider.do("new_campaign", name="  La   Rochelle ", game="la-rochelle")
    assert [(seat.campaign.name, seat.role) for seat in outsider.user.memberships.all()] == [("La Rochelle", "gm")]
    assert "La Rochelle" in outsider.reads("home")


def test_home_lists_only_my_campaigns_and_characters(player, outsider, gaston, margot):
    assert [name in player.reads("home") for name in ("The Siege", "Gaston", "Margot")] == [True, True, False]
    assert "The Siege" not in outsider.reads("home")


@pytest.mark.parametrize("role", Role.values)
def test_a_stranger_signs_up_through_an_invitation_and_gets_its_role(role, gm, campaign, anonymous):
    gm.do("invite", campaign, role=role)
    follow(anonymous, campaign.invitations.get(), username="Anna", password1=PASSWORD, password2=PASSWORD)
    member = campaign.members.get(user__username="Anna")
    assert (member.role, member.user.is_host) == (role, False)
    assert anonymous.get("campaign", campaign).status_code == 200


def test_opening_an_invitation_joins_nobody_until_he_agrees(campaign, outsider):
    invitation = InvitationFactory(campaign=campaign)
    outsider.get("join", invitation.token)
    assert role_of(outsider, campaign) is None
    follow(outsider, invitation)
    assert role_of(outsider, campaign) == "player"


def test_a_member_keeps_his_role_whatever_link_he_follows(campaign, spectator):
    follow(spectator, InvitationFactory(campaign=campaign, role=Role.GM))
    assert role_of(spectator, campaign) == "spectator"


def test_a_revoked_invitation_makes_no_account_and_is_no_longer_shown(gm, campaign, anonymous):
    invitation = InvitationFactory(campaign=campaign)
    gm.do("revoke", campaign, invitation)
    assert follow(anonymous, invitation, username="Anna", password1=PASSWORD, password2=PASSWORD).status_code == 404
    assert not User.objects.filter(username="Anna").exists()
    assert invitation.token not in gm.html("people", campaign)


def test_only_a_gm_sees_the_invitations(gm, player, campaign):
    token = InvitationFactory(campaign=campaign).token
    assert [token in person.html("people", campaign) for person in (gm, player)] == [True, False]


def test_the_qr_code_holds_the_link(gm, campaign):
    InvitationFactory(campaign=campaign)
    page = handout(gm, campaign)
    expected = soup(segno.make_qr(page.select_one("input[readonly]")["value"]).svg_inline(border=3))
    assert expected.select_one("path")["d"] in [path["d"] for path in page.select("svg path")]


@pytest.mark.parametrize(
    ("opened_as", "network", "given"),
    [
        ("localhost:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("127.0.0.1:8000", "http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("table.example", "http://192.168.1.5:8000", "http://table.example"),
        ("localhost:8000", "", "http://localhost:8000"),
    ],
)
def test_a_link_has_an_address_that_a_phone_can_reach_or_says_so(opened_as, network, given, gm, campaign, settings):
    settings.ALLOWED_HOSTS, settings.NETWORK_ADDRESS = ["*"], network
    path = InvitationFactory(campaign=campaign).get_absolute_url()
    page = handout(gm, campaign, opened_as)
    assert page.select_one("input[readonly]")["value"] == given + path
    assert ("--host 0.0.0.0" in page.text) == (not network)


def test_open_invitations_are_limited(gm, campaign):
    InvitationFactory.create_batch(campaigns.MAX_INVITATIONS, campaign=campaign)
    assert "Revoke one first" in refusal(gm.post("invite", campaign, role="player"))


def test_a_removed_player_is_barred_from_old_links_but_a_new_one_brings_him_back(gm, player, campaign, gaston):
    old = InvitationFactory(campaign=campaign)
    gm.do("remove_member", campaign, player.member)
    assert player.get("sheet", gaston).status_code == 404
    assert "Gaston" not in player.reads("home")
    assert is_closed_to(player, fresh(old))
    follow(player, InvitationFactory(campaign=campaign))
    assert player.page("sheet", gaston).select("form#edit-name")


def test_a_gm_who_left_may_come_back_but_not_as_a_gm(gm, campaign):
    leaver = Person.seated(campaign, Role.GM)
    as_gm, as_player = (InvitationFactory(campaign=campaign, role=role) for role in (Role.GM, Role.PLAYER))
    leaver.do("remove_member", campaign, leaver.member)
    assert is_closed_to(Person(), as_gm)
    follow(leaver, as_player)
    assert role_of(leaver, campaign) == "player"


@pytest.mark.parametrize("deleted", [False, True])
def test_removal_replaces_every_link(deleted, gm, player, campaign, scene, anonymous):
    invitation = InvitationFactory(campaign=campaign)
    claim = campaign.claims.create(name="Old friend", role="player", token="known")
    encounters.describe(gm.member, scene.encounter, name="Ford", unseen=False, shelved=False)
    encounters.share(gm.member, scene.encounter, on=True)

    def links():
        watch = url("watch", campaign.encounters.get().watch_token)
        return [fresh(invitation).get_absolute_url(), fresh(claim).get_absolute_url(), watch]

    old = links()
    if deleted:
        delete_account(player.user, erased=set(), gms={})
    else:
        button = gm.page("people", campaign).select_one("[aria-label='Remove: player']")
        assert "Remove player from this campaign?" in button["hx-confirm"]
        gm.submit(button)
    assert [anonymous.client.get(link).status_code for link in old + links()] == [404] * 3 + [200] * 3


def test_an_invitation_expires_after_a_fortnight(gm, campaign, outsider):
    gm.do("invite", campaign, role="player")
    invitation = campaign.invitations.get()
    assert timedelta(days=13) < invitation.expires - timezone.now() <= timedelta(days=14)
    campaign.invitations.update(expires=timezone.now())
    assert is_closed_to(outsider, invitation)
    assert invitation.token not in gm.html("people", campaign)


def test_a_gms_invitation_works_once(campaign, outsider, anonymous):
    invitation = InvitationFactory(campaign=campaign, role=Role.GM)
    follow(outsider, invitation)
    assert (role_of(outsider, campaign), is_closed_to(anonymous, invitation)) == ("gm", True)


def test_a_player_made_a_spectator_cannot_undo_it_by_leaving_and_joining_again(gm, player, campaign):
    invitation = InvitationFactory(campaign=campaign)
    gm.do("set_role", campaign, player.member, role="spectator")
    player.do("remove_member", campaign, player.member)
    assert is_closed_to(player, fresh(invitation))
    assert is_closed_to(Person(), invitation)


def test_the_last_gm_can_neither_leave_nor_step_down_until_there_is_another(gm, player, campaign):
    assert "needs a GM" in refusal(gm.post("remove_member", campaign, gm.member))
    assert "needs a GM" in refusal(gm.post("set_role", campaign, gm.member, role="player"))
    gm.do("set_role", campaign, player.member, role="gm")
    gm.do("set_role", campaign, gm.member, role="player")
    assert (role_of(gm, campaign), role_of(player, campaign)) == ("player", "gm")


def test_a_role_lost_while_a_request_waited_is_not_used(gm, player):
    campaigns.set_role(gm.member, player.member, Role.SPECTATOR)
    with pytest.raises(PermissionDenied):
        log.say(player.member, "Too late")


ENDINGS = {
    "signing out": lambda gm, player: player.post("logout"),
    "removal": lambda gm, player: campaigns.remove(gm.member, player.member),
    "another role": lambda gm, player: campaigns.set_role(gm.member, player.member, Role.SPECTATOR),
    "a new password": lambda gm, player: User.objects.filter(pk=player.user.pk).update(password="other"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stream_is_no_longer_admitted_after(ending, gm, player, campaign):
    tickets = {Ticket.of(player.client.session.session_key, player.member)}
    assert still_admitted(campaign.pk, tickets) == tickets
    ENDINGS[ending](gm, player)
    assert still_admitted(campaign.pk, tickets) == set()


def test_house_rules_are_saved_as_the_form_shows_them(gm, player, campaign):
    form = gm.page("house_rules", campaign).select_one("[name=behind]").find_parent("form")
    gm.submit(form, name="1628", starting_points=25, typed_dice="on", behind="gm")
    rules = fresh(campaign).house_rules
    assert (fresh(campaign).name, rules.starting_points, rules.typed_dice, rules.behind) == ("1628", 25, True, "gm")
    assert player.page("house_rules", campaign).select_one("[name=starting_points]")["value"] == "25"
    form = gm.page("house_rules", campaign).select_one("#house-rules")
    assert "Starting points" in refusal(gm.submit(form, starting_points=201))


def test_an_archived_campaign_can_be_brought_back(gm, player, campaign):
    gm.do("archive", campaign, archived="yes")
    assert not player.page("campaign", campaign).select("#dice-box")
    assert "archived" in refusal(player.post("campaign_post", campaign, formula="d10"))
    gm.do("archive", campaign, archived="no")
    assert player.post("campaign_post", campaign, formula="d10").status_code == 200
