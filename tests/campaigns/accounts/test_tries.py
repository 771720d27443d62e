"""Guessing is slowed down, and the guesser's neighbours are not."""

import pytest
from django.test import Client, RequestFactory

from campaigns.accounts import rate_limits
from campaigns.accounts.rate_limits import Allowance
from campaigns.accounts.services import reset_path
from campaigns.models import RateLimitBucket, User
from tests.support.factories import PASSWORD, InvitationFactory
from tests.support.people import soup, url, words

CAFE, HOME = "192.0.2.1", "198.51.100.7"


def sign_in(name, password=PASSWORD, place=CAFE, device=None, **headers):
    fields = {"username": name, "password": password}
    return (device or Client()).post(url("login"), fields, REMOTE_ADDR=place, headers=headers)


def guesses(count, name, **more):
    return [sign_in(name, "a guess", **more).status_code for _ in range(count)]


def alert(response):
    return words(soup(response.text).select_one("main [role=alert]"))


@pytest.mark.parametrize("allowance", [Allowance(1, 5), Allowance(10, 60), Allowance(600, 0.1), Allowance(7, 60 / 7)])
def test_an_allowance_gives_all_at_once_and_then_one_at_a_time(allowance, clock):
    full_at = 0
    for _ in range(allowance.at_once):
        assert allowance.wait(full_at, clock.now) == 0
        full_at = allowance.spent(full_at, clock.now)
    assert allowance.wait(full_at, clock.now) == pytest.approx(allowance.seconds_each, abs=0.001)
    assert allowance.wait(full_at, clock.now + allowance.seconds_each + 0.001) == 0


def test_the_eleventh_try_waits_even_if_it_is_right_and_keeps_the_name(gm, clock):
    assert guesses(5, "gm") + guesses(6, "GM") == [200] * 10 + [429]
    clock.now += 18
    response = sign_in("gm")
    assert (response.status_code, response["Retry-After"]) == (429, "42")
    assert alert(response) == "Too many wrong passwords have been tried. Try again in 42 seconds."
    assert soup(response.text).select_one("[name=username]")["value"] == "gm"
    assert "через 42 секунды" in alert(sign_in("gm", accept_language="ru"))
    clock.now += 42
    assert sign_in("gm").status_code == 302


def test_right_passwords_are_not_counted(gm):
    assert {sign_in("gm").status_code for _ in range(12)} == {302}


def test_a_guesser_keeps_out_neither_his_table_nor_his_victim_elsewhere(gm, player):
    guesses(11, "gm")
    assert [sign_in("player").status_code, sign_in("gm", place=HOME).status_code] == [302, 302]


def test_a_place_that_has_spent_all_its_tries_still_lets_each_person_in(gm, player, monkeypatch):
    monkeypatch.setattr(rate_limits, "PER_NETWORK", Allowance(3, 6))
    assert [guesses(1, f"nobody{number}")[0] for number in range(4)] == [200, 200, 200, 429]
    assert guesses(3, "gm") == [200, 200, 429]
    assert [*guesses(1, "player"), sign_in("player").status_code] == [200, 302]


@pytest.mark.parametrize("known_by", ["signing in", "signing out"])
def test_guessers_from_many_places_are_slowed_but_cannot_bar_a_known_device(known_by, gm, player, monkeypatch):
    monkeypatch.setattr(rate_limits, "PER_NAME", Allowance(3, 30))
    own, neighbours = gm.client, Client()
    sign_in("gm", device=own) if known_by == "signing in" else own.post(url("logout"))
    sign_in("player", device=own)
    sign_in("player", device=neighbours)
    assert [guesses(1, "gm", place=f"192.0.2.{number}")[0] for number in range(4)] == [200, 200, 200, 429]
    assert [sign_in("gm", device=each).status_code for each in (neighbours, own)] == [429, 302]
    assert guesses(11, "gm", device=own) == [200] * 10 + [429]


def test_a_header_that_names_another_address_changes_nothing(gm):
    guesses(10, "gm")
    assert sign_in("gm", x_forwarded_for=HOME).status_code == 429


def test_ipv6_is_counted_by_its_network():
    def place(address):
        return rate_limits.place_of(RequestFactory().get("/", REMOTE_ADDR=address))

    assert place("2001:db8:0:1::1") == place("2001:db8:0:1:ffff::2") != place("2001:db8:0:2::1")
    assert place("::ffff:192.0.2.1") == place(CAFE) != place("::ffff:192.0.2.2")


def test_counts_hold_no_name_or_address_and_are_swept_when_they_lapse(gm, clock):
    guesses(1, "somebody")
    stored = str(list(RateLimitBucket.objects.values()))
    assert (RateLimitBucket.objects.count(), "somebody" in stored, CAFE in stored) == (3, False, False)
    clock.now += 61
    guesses(1, "another", place=HOME)
    assert RateLimitBucket.objects.count() == 3


def test_a_borrowed_session_cannot_guess_at_the_password_for_long(gm):
    change = {"old_password": "a guess", "new_password1": "quite a new one", "new_password2": "quite a new one"}
    assert {gm.client.post(url("change_password"), change).status_code for _ in range(10)} == {200}
    assert gm.client.post(url("change_password"), change | {"old_password": PASSWORD}).status_code == 429
    assert gm.client.post(url("delete_account"), {"password": PASSWORD}).status_code == 429
    assert sign_in("gm").status_code == 302


def test_wrong_links_are_slowed_and_right_ones_always_open(gm, campaign, anonymous, monkeypatch):
    monkeypatch.setattr(rate_limits, "WRONG_LINKS", Allowance(2, 10))
    wrong = [url("join", "wrong"), url("reset_password", "MQ", "wrong")] * 2
    assert [anonymous.client.get(each).status_code for each in wrong] == [404, 200, 429, 429]
    for right in (InvitationFactory(campaign=campaign).get_absolute_url(), reset_path(gm.user)):
        assert soup(anonymous.client.get(right, follow=True).text).select("[type=password]")


def test_a_whole_table_signs_up_from_one_place_and_a_flood_waits_with_its_form_kept(campaign, clock, monkeypatch):
    monkeypatch.setattr(rate_limits, "SIGN_UPS_PER_LINK", Allowance(8, 30))
    link = InvitationFactory(campaign=campaign).get_absolute_url()

    def sign_up(name):
        return Client().post(link, {"username": name, "password1": PASSWORD, "password2": PASSWORD})

    assert {sign_up(f"guest{number}").status_code for number in range(8)} == {302}
    response = sign_up("late")
    assert (response.status_code, response["Retry-After"], User.objects.count()) == (429, "30", 8)
    assert [each["value"] for each in soup(response.text).select("main .field input")] == ["late", PASSWORD, PASSWORD]
    clock.now += 30
    assert sign_up("late").status_code == 302


def test_invitations_cannot_be_made_without_end(gm, campaign, monkeypatch):
    monkeypatch.setattr(rate_limits, "INVITATIONS_MADE", Allowance(2, 60))
    assert [gm.post("invite", campaign, role="player").status_code for _ in range(3)] == [200, 200, 429]
    assert campaign.invitations.count() == 2
