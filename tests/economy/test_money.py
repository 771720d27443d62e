"""Purses, the pot and the ledger, through their pages."""

import pytest

from campaigns.services.rolls import SecureDice
from economy.models import Entry
from economy.pages import ledger as ledger_page
from economy.rules.money import CROWN, Coins
from economy.services import money, transaction
from tests.support.old_world.party import bar, button, count, in_dialog, part, pot_of, purse, told
from tests.support.people import accepted, everything_stored, refusal, words


@pytest.fixture
def campaign(old_world):
    return old_world


def latest_row(person, campaign):
    return person.page("ledger", campaign).select_one(".dealings li")


def test_a_payment_makes_change_and_says_who_what_and_why(other_player, ulla, spectator, campaign):
    assert told(in_dialog(other_player, "pay", ulla, amount="5p", reason="Toll")) == "Payment · Toll · Ulla: −5 p"
    assert purse(ulla) == "19 s 7 p"
    assert words(latest_row(spectator, campaign)).startswith("Payment · Toll Ulla −5 p other")
    assert "Payment · Toll Ulla: −5 p" in spectator.reads("campaign", campaign)


@pytest.mark.parametrize(("amount", "reason"), [("241 p", "not enough money"), ("5", "5 of which coin?")])
def test_a_refused_payment_changes_nothing(other_player, ulla, amount, reason):
    before = everything_stored()
    assert reason in refusal(in_dialog(other_player, "pay", ulla, amount=amount))
    assert everything_stored() == before


def test_a_repeated_payment_is_made_once(other_player, ulla):
    for _attempt in range(2):
        other_player.do("pay", ulla, amount="1 s", key="same")
    assert purse(ulla) == "19 s"


def test_money_is_given_received_and_changed(player, otto, ulla):
    accepted(in_dialog(player, "give_money", otto, amount="1 gc 60 p", taker_id=ulla.pk))
    accepted(in_dialog(player, "write_in_money", otto, amount="30 s"))
    assert "Otto: 1 gc → 240 p" in told(in_dialog(player, "exchange", otto, amount="1 gc", into="bronze"))
    assert (purse(otto), purse(ulla)) == ("27 gc 45 s 240 p", "2 gc 60 p")
    accepted(player.submit(button(player.page("exchange", otto), "All into")))
    assert purse(otto) == "30 gc 5 s"


def test_nobody_spends_or_sees_the_controls_of_anothers_purse(player, spectator, ulla, otto):
    assert player.post("pay", ulla, amount="1 p").status_code == 403
    assert [bool(person.page("inventory", otto).select("#purse button")) for person in (player, spectator)] == [1, 0]


def test_loot_is_split_as_its_dialog_said_it_would_be(player, otto, ulla, campaign):
    fields = {"amount": "3 gc 1 p", "found": "on", "change": "on", "among": [otto.pk, ulla.pk]}
    assert player.reads("shares", campaign, **fields) == "Each gets 1 gc 10 s. Left over for the pot: 1 p."
    accepted(in_dialog(player, "split_loot", campaign, **fields))
    assert [purse(each) for each in (otto, ulla, pot_of(campaign))] == ["31 gc 10 s", "2 gc 10 s", "1 p"]
    assert "With the pot, 34 gc 1 p in all" in player.reads("treasury", campaign)


def test_upkeep_is_paid_by_all_or_by_none(gm, otto, ulla, campaign):
    assert "Ulla: not enough money" in refusal(in_dialog(gm, "pay_round", campaign, amount="3 s", times=7))
    accepted(in_dialog(gm, "pay_round", campaign, amount="10 p", times=3))
    assert (purse(otto), purse(ulla)) == ("29 gc 17 s 6 p", "17 s 6 p")


@pytest.mark.parametrize(("kind", "hers"), [("wages", "3 gc"), ("upkeep", "1 gc")])
def test_the_pot_can_pay_wages_or_upkeep(gm, otto, ulla, campaign, kind, hers):
    money.write_in(gm.member, pot_of(campaign).pk, Coins(gold=5))
    accepted(in_dialog(gm, "pay_round", campaign, kind=kind, amount="2 gc", from_the_pot="on"))
    assert (purse(ulla), purse(pot_of(campaign))) == (hers, "1 gc")


def test_the_gm_reverses_a_row_once_and_can_let_it_stand_after_all(gm, other_player, ulla, campaign):
    entry = money.pay(other_player.member, ulla.pk, Coins(bronze=5))
    accepted(gm.submit(button(latest_row(gm, campaign), "Reverse")))
    assert purse(ulla) == "1 gc"
    assert "reversed already" in refusal(gm.post("reverse_entry", entry.key))
    accepted(gm.submit(button(latest_row(gm, campaign), "Let it stand")))
    assert (purse(ulla), ulla.legs.count()) == ("19 s 7 p", 4)


def test_a_fee_that_was_reversed_and_let_stand_is_refunded(gm, ulla):
    key = money.pay_fee(gm.member, ulla.pk, CROWN, "The guild")
    transaction.reverse(gm.member, transaction.reverse(gm.member, Entry.objects.get(key=key)))
    money.refund_fee(gm.member, key)
    assert purse(ulla) == "1 gc"


def test_a_reversal_never_takes_a_purse_below_nothing(gm, otto, ulla):
    gift = money.give(gm.member, otto.pk, ulla.pk, Coins(gold=5))
    money.pay(gm.member, ulla.pk, Coins(gold=4))
    assert "can no longer be reversed. Ulla: not enough" in refusal(gm.post("reverse_entry", gift.key))
    assert (purse(otto), purse(ulla)) == ("25 gc", "2 gc")


def test_a_player_takes_back_only_his_own_latest_slip(player, otto, ulla, campaign):
    accepted(player.submit(button(bar(player, otto, "torch"), "Use up")))
    accepted(player.submit(button(latest_row(player, campaign), "Take it back")))
    assert count(otto, "torch") == 4
    earlier = money.pay(player.member, otto.pk, Coins(gold=1))
    gift = money.give(player.member, otto.pk, ulla.pk, Coins(gold=1))
    assert all("Only the GM" in refusal(player.post("reverse_entry", entry.key)) for entry in (earlier, gift))
    assert "Take it back" not in part(player, otto, "#dealings")


def test_the_ledger_is_paged_and_can_be_narrowed_to_one_owner(gm, otto, ulla, campaign, monkeypatch):
    monkeypatch.setattr(ledger_page, "PAGE", 2)
    for reason in ("First", "Second"):
        money.pay(gm.member, ulla.pk, Coins(bronze=1), reason)
    page = gm.page("ledger", campaign, of=ulla.pk)
    assert [words(each) for each in page.select(".heading")] == ["Payment · Second", "Payment · First"]
    earlier = gm.client.get(gm.get("ledger", campaign).request["PATH_INFO"] + page.select_one("#dealings > a")["href"])
    assert (earlier.text.count("Starting kit"), "Payment" in earlier.text) == (1, False)


def test_somebody_out_of_play_takes_no_part_and_keeps_his_rows(gm, player, otto, ulla, market, campaign):
    gift = money.give(gm.member, otto.pk, ulla.pk, Coins(gold=1))
    money.reassign(gm.member, ulla.pk, controller_id=player.user.pk, active=False)
    pages = [("treasury", campaign), ("split_loot", campaign), ("pay_round", campaign), ("give_money", otto)]
    assert [page for page in (*pages, ("shop", market)) if ulla.pk in gm.html(*page)] == []
    assert ("Ulla" in words(bar(gm, otto, "torch")), "Ulla +1 gc" in gm.reads("ledger", campaign)) == (False, True)
    for response in (gm.post("pay", ulla, amount="1 p"), gm.post("reverse_entry", gift.key)):
        assert "Ulla is out of play" in refusal(response)
    money.reassign(gm.member, ulla.pk, controller_id=player.user.pk, active=True)
    player.do("pay", ulla, amount="1 gc")
    assert purse(ulla) == "1 gc"


@pytest.fixture
def fours(monkeypatch):
    monkeypatch.setattr(SecureDice, "_next_face", lambda *_arguments: 4)


def test_dice_for_an_amount_are_rolled_and_logged_once(other_player, ulla, spectator, campaign, fours):
    for _attempt in range(2):
        other_player.do("write_in_money", ulla, amount="2d10 gc", key="same")
    log = spectator.reads("campaign", campaign)
    assert (purse(ulla), log.count("2d10 gc"), log.count("2d10 → 8")) == ("9 gc", 1, 1)


def test_the_roll_for_a_refused_payment_is_not_logged(other_player, ulla, fours):
    before = everything_stored()
    assert "It takes 8 gc" in refusal(in_dialog(other_player, "pay", ulla, amount="2d10 gc"))
    assert everything_stored() == before


def test_a_split_of_dice_promises_no_share(player, otto, campaign):
    fields = {"amount": "2d10 gc", "found": "on", "among": [otto.pk]}
    assert player.reads("shares", campaign, **fields) == "The dice are rolled when you split it."


def test_wages_arrive_in_the_fewest_coins(gm, ulla, campaign):
    gm.do("pay_round", campaign, kind="wages", amount="18 p", times=30, among=[ulla.pk])
    assert purse(ulla) == "3 gc 5 s"


def test_the_treasury_lists_wages_and_splits_that_passed_the_pot_by(gm, ulla, campaign):
    money.pay_round(gm.member, "wages", [ulla.pk], Coins(1))
    money.split_loot(gm.member, [ulla.pk], Coins(2), found=True)
    money.pay(gm.member, ulla.pk, Coins(1))
    assert list(map(words, gm.page("treasury", campaign).select("#dealings .heading"))) == ["Loot split", "Wages"]
