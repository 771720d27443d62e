"""The dice box and the campaign's log."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.journal.throws import THROWS
from campaigns.log import LATEST, PAGE, PROSE
from campaigns.models import LogEntry, Receipt
from campaigns.services.writing import sweep
from common.log_lines import MAX_PROSE
from tests.support.people import refusal, set_house_rules, url, words


@pytest.mark.parametrize(
    ("formula", "faces", "line"),
    [("2d10+3", "4 5", "2d10 + 3 → 12"), ("D10−3", "1", "→ −2"), ("1к10-3", "9", "→ 6"), ("1д100", "77", "→ 77")],
)
def test_a_roll_shows_its_sum_to_the_whole_table(formula, faces, line, gm, spectator, campaign):
    gm.submit(gm.page("campaign", campaign).select_one("[name=say]"), die=faces, prose=f"For luck\n/r {formula}")
    log = words(spectator.page("campaign", campaign).select_one("[role=log]"))
    assert [text in log for text in (line, "For luck", "typed")] == [True] * 3


def test_the_app_rolls_every_face_of_a_die_and_no_other(player, campaign):
    for _ in range(3):
        player.do("campaign_post", campaign, formula="100d4")
    throws = [THROWS.load(entry.data) for entry in campaign.log.all()]
    assert {face for throw in throws for face in throw.terms[0].faces} == {1, 2, 3, 4}
    assert not any(throw.typed for throw in throws)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"formula": "ten"}, "is not a roll"),
        ({"formula": "101d6"}, "At most 100 dice"),
        ({"formula": "2d6", "die": "3"}, "A d6 is needed"),
        ({"formula": "d6", "die": "3 4"}, "Too many faces"),
        ({"formula": "d6", "die": "7"}, "cannot show 7"),
        ({"say": "yes", "prose": " \x00 "}, "Write something"),
        ({"say": "yes", "prose": "я" * (MAX_PROSE + 1)}, "the limit is 4000"),
    ],
)
def test_a_faulty_post_says_why_and_logs_nothing(fields, reason, gm, campaign):
    assert reason in refusal(gm.post("campaign_post", campaign, **fields))
    assert not campaign.log.exists()


def test_a_player_types_real_dice_only_if_the_gm_allows_it(player, campaign):
    assert not player.page("campaign", campaign).select("[name=die]")
    assert "not allowed typed dice" in refusal(player.post("campaign_post", campaign, formula="d10", die="1"))
    set_house_rules(campaign, typed_dice=True)
    player.submit(player.page("campaign", campaign).select_one("[name=say]"), prose="/r d10", die="1")
    assert "typed" in player.reads("campaign_log", campaign)


def test_a_secret_roll_leaves_no_trace_for_a_player(gm, player, campaign):
    before = player.stream("campaign_stream", campaign), player.reads("campaign_log", campaign)
    gm.do("campaign_post", campaign, formula="d1000", die="777", secret="on")
    gm.do("campaign_post", campaign, say="yes", prose="The mayor lies", secret="on")
    assert (player.stream("campaign_stream", campaign), player.reads("campaign_log", campaign)) == before
    assert [text in gm.reads("campaign", campaign) for text in ("777", "The mayor lies", "secret")] == [True] * 3
    assert player.get("campaign_log", campaign, before=campaign.log.last().key).status_code == 404


def test_a_player_cannot_roll_in_secret(player, campaign):
    assert player.post("campaign_post", campaign, formula="d10", secret="on").status_code == 403


def test_the_same_key_rolls_once_and_a_new_key_rolls_again(player, other_player, campaign):
    counts = []
    for person, key in [(player, "a"), (player, "a"), (player, "b"), (other_player, "b")]:
        person.do("campaign_post", campaign, formula="d10", key=key)
        counts.append(campaign.log.count())
    assert counts == [1, 1, 2, 3]


def test_a_refused_request_does_not_use_up_its_key(player, campaign):
    refusal(player.post("campaign_post", campaign, formula="d10", die="3", key="a"))
    set_house_rules(campaign, typed_dice=True)
    player.do("campaign_post", campaign, formula="d10", die="3", key="a")
    assert campaign.log.count() == 1


def test_only_old_receipts_are_swept_out(database):
    Receipt.objects.bulk_create([Receipt(digest="old"), Receipt(digest="new")])
    Receipt.objects.filter(digest="old").update(created=timezone.now() - timedelta(days=31))
    sweep()
    assert [receipt.digest for receipt in Receipt.objects.all()] == ["new"]


@pytest.mark.parametrize("count", [PAGE, PAGE + 1])
def test_paging_back_shows_every_entry_once_and_in_order(count, player, campaign):
    said = [f"Line {number}" for number in range(count)]
    made = LogEntry.objects.bulk_create(LogEntry(campaign=campaign, kind=PROSE, prose=line) for line in said)
    ids = [f"entry-{entry.key}" for entry in made]
    assert list(player.stream("campaign_stream", campaign)["log"]["items"]) == ids[-LATEST:]
    read, query = [], {}
    while query is not None:
        page = player.page("campaign_log", campaign, **query)
        read = [entry["id"] for entry in page.select("[role=log] > [id]")] + read
        earlier = page.select_one("a[href*='before=']")
        query = {"before": earlier["href"].split("=")[1]} if earlier else None
    assert read == ids


def test_a_signed_out_page_is_told_so_instead_of_being_sent_the_sign_in_page(anonymous, campaign):
    response = anonymous.send(url("campaign_post", campaign), {"formula": "d10"})
    assert (response.status_code, "signed out" in response.text) == (401, True)
