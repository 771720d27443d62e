"""Notices to Discord and Telegram, through a fake transport."""

import ssl
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection, transaction

from campaigns.accounts import services
from campaigns.models import Channel, Contact, Notice, Role
from campaigns.notifications import web as real_web
from campaigns.notifications.sender import sender
from tests.support.factories import CampaignFactory, CharacterFactory
from tests.support.mock_services import BOT_TOKEN, HOOK_ID, HOOK_TOKEN, WEBHOOK, Response
from tests.support.people import Person, everything_stored, refusal, words

SITE = "http://127.0.0.1:8000"


def state(gm, service):
    return words(gm.page("by_post", gm.member.campaign).select_one(f"#{service}-state"))


def calls_after(post, web, **span):
    before = len(web.calls)
    post.after(**span)
    return len(web.calls) - before


def test_connecting_sends_a_test_off_the_request_and_the_gm_sees_it_arrive(post, web, gm, campaign):
    gm.do("connect_chat", campaign, "discord", webhook=f" {WEBHOOK}?thread_id={'2' * 18} ", language="en")
    assert (web.calls, state(gm, "discord").split()[1]) == ([], "sending")
    post.after()
    (call,) = web.calls
    assert (
        call.host + call.path == f"discord.com/api/v10/webhooks/{HOOK_ID}/{HOOK_TOKEN}?wait=true&thread_id={'2' * 18}"
    )
    assert call.text == f"Muster Roll will say here whose move it is in “{campaign.name}”."
    assert state(gm, "discord").startswith("Discord working Last delivered")


def test_moves_that_have_waited_go_in_one_message_and_only_once(discord, telegram, post, web, duel, campaign):
    assert calls_after(post, web, seconds=119) == 0
    post.after(seconds=1)
    post.after(days=1)
    link = f"{SITE}/encounters/{duel.pk}/"
    lines = [
        f"Your move, {who} — a turn to take ({campaign.name} · A duel)\n{link}"
        for who in ("player: Gaston", "other: Margot")
    ]
    to_telegram, to_discord = sorted(web.calls, key=lambda call: call.host)
    assert (to_telegram.host, to_telegram.path) == ("api.telegram.org", f"/bot{BOT_TOKEN}/sendMessage")
    assert (to_telegram.payload["chat_id"], to_telegram.text) == ("-100123", "\n\n".join(lines))
    assert to_discord.text == "\n".join(lines)


def test_a_move_that_is_made_in_time_sends_nothing(discord, post, web, duel, player):
    duel.act(player, "end_turn", by="Gaston")
    post.after(minutes=2)
    assert ["Gaston" in web.calls[0].text, "Margot" in web.calls[0].text] == [False, True]


def test_the_sender_is_woken_after_the_commit_and_a_rollback_leaves_no_notice(
    discord, scene, gaston, django_capture_on_commit_callbacks
):
    scene.bring(gaston)
    scene.add("Henri")
    with transaction.atomic():
        scene.start()
        transaction.set_rollback(True)
    assert Notice.objects.count() == 0
    with django_capture_on_commit_callbacks() as callbacks:
        scene.start()
    assert (Notice.objects.count(), sender.wake in callbacks) == (1, True)


def test_a_nudge_goes_at_once_in_place_of_the_notice(discord, post, web, duel, gm, campaign):
    assert "here and by: Discord." in gm.do("nudge", campaign, campaign.waits.get(who="Gaston")).text
    post.after()
    post.after(minutes=2)
    assert [call.text.split(",")[0] for call in web.calls] == ["The GM is waiting for your move", "Your move"]
    assert "Gaston" not in web.calls[1].text


def test_names_ping_nobody_and_only_one_who_asked_is_mentioned(discord, telegram, post, web, scene, campaign, player):
    player.do("set_mentions", discord="7" * 18, telegram="@gaston_player")
    scene.bring(CharacterFactory(campaign=campaign, owner=player.user, name="@everyone <@&5> [x](http://y) *"))
    scene.bring(CharacterFactory(campaign=campaign, owner=Person.seated(campaign, username="@durov").user))
    scene.add("Henri")
    scene.start()
    post.after(minutes=2)
    to_telegram, to_discord = sorted(web.calls, key=lambda call: call.host)
    assert to_discord.payload["allowed_mentions"] == {"parse": [], "users": ["7" * 18]}
    assert f"<@{'7' * 18}> Your move" in to_discord.text
    assert r"\@everyone \<\@&5\> \[x\](http\://y) \*" in to_discord.text
    assert [word for word in to_telegram.text.split() if "@" in word] == ["@gaston_player"]
    assert "parse_mode" not in to_telegram.payload


def test_each_line_is_in_the_language_of_the_one_whom_it_is_for(post, web, gm, campaign, player, request):
    gm.do("connect_chat", campaign, "discord", webhook=WEBHOOK, language="ru")
    services.choose_language(player.user, "en")
    request.getfixturevalue("duel")
    post.after(minutes=2)
    greeting, gaston, _link, margot, _link = web.calls[0].text.splitlines()
    assert ("чей ход" in greeting, gaston.split(",")[0], margot.split(",")[0]) == (True, "Your move", "Ваш ход")


def test_the_chat_hears_nothing_of_what_the_gm_hides(discord, post, web, duel, player):
    post.after(minutes=2)
    duel.add("Assassin", hidden=True, at=(3, 4))
    duel.act(player, "step", by="Gaston", to=(3, 4))
    assert duel.encounter.campaign.waits.filter(secret=True).exists()
    assert calls_after(post, web, days=1) == 0


def test_a_long_list_is_split_to_fit_and_paced(discord, telegram, post, web, scene, campaign, player):
    for number in range(24):
        scene.bring(CharacterFactory(campaign=campaign, owner=player.user, name=f"{number:02}" + "*🗡" * 29))
    scene.add("Henri")
    scene.start()

    def texts(host):
        return [call.text for call in web.calls if call.host == host]

    post.after(minutes=2)
    post.after(seconds=2.9)
    assert len(texts("api.telegram.org")) == 1
    post.after(seconds=0.1)
    for host, limit in {"discord.com": 2000, "api.telegram.org": 4096}.items():
        assert max(len(text.encode("utf-16-le")) // 2 for text in texts(host)) <= limit
        assert "".join(texts(host)).count("Your move") == 24


@pytest.mark.parametrize(
    ("service", "answer", "seconds"),
    [
        ("discord", Response(429, {"retry_after": 64.57, "global": False}, Retry_After="65"), 65),
        ("discord", Response(429, b"<html>", Retry_After="3600"), 3600),
        ("discord", Response(429, {"retry_after": "nan"}), 60),
        ("discord", Response(429, {"code": 0, "message": "Blocked for a while"}), 3600),
        ("telegram", Response(429, {"ok": False, "parameters": {"retry_after": 41}}), 41),
    ],
)
def test_a_pause_that_a_service_asks_for_is_kept_even_for_a_test(service, answer, seconds, post, web, gm, request):
    request.getfixturevalue(service)
    web.answers.append(answer)
    gm.do("try_chat", gm.member.campaign, service)
    post.after()
    assert "held up The service asked for a pause" in state(gm, service)
    gm.do("try_chat", gm.member.campaign, service)
    assert [calls_after(post, web, seconds=seconds - 0.01), calls_after(post, web, seconds=0.01)] == [0, 1]
    assert "working" in state(gm, service)


@pytest.mark.parametrize(
    ("answer", "other_hook", "held"),
    [
        (Response(200, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="9.5"), HOOK_ID, True),
        (Response(200, X_RateLimit_Remaining="1", X_RateLimit_Reset_After="9.5"), HOOK_ID, False),
        (Response(429, {"retry_after": 9.5, "global": False}), "3" * 18, False),
        (Response(429, {"retry_after": 9.5, "global": True}), "3" * 18, True),
        (Response(429, {"code": 0}, Retry_After="9.5"), "3" * 18, True),
    ],
)
def test_campaigns_that_share_a_limit_wait_together(answer, other_hook, held, discord, post, web, gm, campaign):
    other = Person.seated(CampaignFactory(), Role.GM)
    other.do(
        "connect_chat", other.member.campaign, "discord", webhook=WEBHOOK.replace(HOOK_ID, other_hook), language="en"
    )
    post.after()
    web.answers.append(answer)
    gm.do("try_chat", campaign, "discord")
    post.after()
    other.do("try_chat", other.member.campaign, "discord")
    assert calls_after(post, web, seconds=9) == (not held)
    post.after(seconds=0.5)
    assert Notice.objects.count() == 0


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (TimeoutError(WEBHOOK), "could not be reached"),
        (ssl.SSLCertVerificationError(WEBHOOK), "A secure connection"),
        (Response(502, WEBHOOK.encode()), "a fault of its own. (502)"),
        (Response(307, Location="https://elsewhere.example/"), "a redirect, which is never followed. (307)"),
        (Response(403, b"<html>"), "turned the request away. (403)"),
        (Response(403, {"code": 40333}), "turned the request away. (403)"),
        (KeyError(WEBHOOK), "Something broke on this server."),
    ],
)
def test_a_passing_fault_is_shown_and_retried_and_never_quoted(answer, reason, discord, post, web, duel, gm, caplog):
    web.answers.append(answer)
    assert calls_after(post, web, minutes=2) == 1
    assert reason in state(gm, "discord")
    assert "Notices yet to go: 2. Next try" in state(gm, "discord")
    assert HOOK_TOKEN not in caplog.text + gm.html("by_post", gm.member.campaign)
    assert ("KeyError" in caplog.text) == isinstance(answer, KeyError)
    assert [calls_after(post, web, seconds=59), calls_after(post, web, seconds=1)] == [0, 1]
    assert ({call.host for call in web.calls}, "working" in state(gm, "discord")) == ({"discord.com"}, True)


def test_retries_slow_down_to_one_an_hour_and_end_after_three_days(discord, post, web, duel):
    web.answers += [OSError()] * 20
    post.after(minutes=2)
    for minutes in (1, 2, 4, 8, 16, 32, 60, 60):
        assert [calls_after(post, web, minutes=minutes - 0.1), calls_after(post, web, minutes=0.1)] == [0, 1]
    assert [calls_after(post, web, days=3), calls_after(post, web, days=1)] == [1, 0]


def test_a_deleted_webhook_is_never_called_again(discord, post, web, duel, gm, campaign):
    web.answers.append(Response(404, {"message": "Unknown Webhook", "code": 10015}))
    post.after(minutes=2)
    assert "Discord Notices to this chat have stopped" in gm.reads("home")
    assert "stopped Discord no longer knows this webhook" in state(gm, "discord")
    duel.order("give_turn", side="foes")
    assert "Make a new one" in refusal(gm.post("try_chat", campaign, "discord"))
    assert "Make a new one" in refusal(gm.post("connect_chat", campaign, "discord", webhook=WEBHOOK, language="en"))
    assert calls_after(post, web, days=1) == 0
    gm.do("connect_chat", campaign, "discord", webhook=WEBHOOK + "new", language="en")
    assert (calls_after(post, web), "have stopped" in gm.reads("home")) == (1, False)


@pytest.mark.parametrize(
    ("status", "description", "reason"),
    [
        (401, "Unauthorized", "does not accept the bot’s token"),
        (403, "Forbidden: bot was kicked from the group chat", "may not write in that chat"),
        (400, "Bad Request: chat not found", "does not find the chat"),
        (400, f"Bad Request: {BOT_TOKEN}", "refused the message. (400)"),
    ],
)
def test_a_refusal_stops_a_chat_until_the_gm_tests_it(status, description, reason, telegram, post, web, duel, gm):
    web.answers.append(Response(status, {"ok": False, "description": description}))
    post.after(minutes=2)
    duel.order("give_turn", side="foes")
    assert (reason in state(gm, "telegram"), calls_after(post, web, days=1)) == (True, 0)
    gm.do("try_chat", gm.member.campaign, "telegram")
    assert (calls_after(post, web), "working" in state(gm, "telegram")) == (1, True)


def test_an_id_too_large_for_discord_is_refused_and_a_stored_one_left_out(discord, post, web, duel, gm, player):
    assert "too large" in refusal(player.post("set_mentions", discord=str(2**63)))
    fields = {"webhook": f"{WEBHOOK}?thread_id={2**63}", "language": "en"}
    assert "too large" in refusal(gm.post("connect_chat", gm.member.campaign, "discord", **fields))
    player.do("set_mentions", discord=str(2**63 - 1))
    Contact.objects.update(discord=str(2**63))
    post.after(minutes=2)
    assert (web.calls[0].payload["allowed_mentions"]["users"], "<@" in web.calls[0].text) == ([], False)


@pytest.mark.parametrize(("topic", "sent"), [("1", None), ("2", 2)])
def test_telegrams_general_topic_is_left_out(topic, sent, post, web, gm, campaign):
    gm.do("connect_chat", campaign, "telegram", token=BOT_TOKEN, address="-100123", thread=topic, language="en")
    post.after()
    assert web.calls[0].payload.get("message_thread_id") == sent


def test_a_filters_page_does_not_stop_a_telegram_chat(telegram, post, web, duel):
    web.answers.append(Response(403, b"<html>"))
    assert [calls_after(post, web, minutes=2), calls_after(post, web, minutes=1)] == [1, 1]


def test_an_upgrade_retries_what_may_have_been_stopped_wrongly(discord, telegram, player):
    Channel.objects.create(service="email", user=player.user, trouble="no_mailbox", stopped=True)
    Channel.objects.filter(service="discord").update(trouble="rejected", stopped=True)
    Channel.objects.filter(service="telegram").update(trouble="bad_token", stopped=True)
    import_module("campaigns.migrations.0009_retry_stopped_channels").retry(
        apps, SimpleNamespace(connection=connection)
    )
    assert [each.service for each in Channel.objects.filter(stopped=True)] == ["telegram"]


def test_a_group_that_became_a_supergroup_is_followed(telegram, post, web, duel):
    web.answers.append(Response(400, {"ok": False, "parameters": {"migrate_to_chat_id": -100999}}))
    post.after(minutes=2)
    post.after(seconds=3)
    assert [call.payload["chat_id"] for call in web.calls] == ["-100123", "-100999"]


@pytest.mark.parametrize(
    "webhook",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example"),
        WEBHOOK.replace("discord.com", "discord.com@elsewhere.example"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        WEBHOOK.replace("discord.com", "notdiscord.com"),
        WEBHOOK + "/../../users",
        WEBHOOK + "ё",
    ],
)
def test_an_address_that_is_not_a_discord_webhook_is_refused_without_being_repeated(webhook, gm, campaign):
    response = gm.post("connect_chat", campaign, "discord", webhook=webhook, language="en")
    assert "That is not a Discord webhook" in refusal(response)
    assert (HOOK_TOKEN in response.text, Channel.objects.count()) == (False, 0)


def test_a_token_that_could_change_the_path_is_refused(gm, campaign):
    fields = {"token": BOT_TOKEN + "/getUpdates?", "address": "my chat", "language": "en"}
    reason = refusal(gm.post("connect_chat", campaign, "telegram", **fields))
    assert ("Bot token: " in reason, "Chat id: " in reason, BOT_TOKEN in reason) == (True, True, False)


def test_no_other_host_can_be_called(web):
    with pytest.raises(ValueError, match="own hosts only"):
        real_web.post("elsewhere.example", "/", {}, print)
    assert web.calls == []


def test_tokens_are_on_no_page_and_stored_in_one_place(discord, telegram, duel, gm, player, campaign):
    pages = [person.html(name, campaign) for person in (gm, player) for name in ("by_post", "by_post_stream")]
    elsewhere = {model: rows for model, rows in everything_stored().items() if model != "Channel"}
    assert [secret for secret in (HOOK_TOKEN, BOT_TOKEN) if secret in str([pages, elsewhere])] == []
    assert list(player.stream("by_post_stream", campaign)) == ["waits", "waiting"]


def test_a_paused_or_disconnected_chat_is_told_nothing(discord, telegram, post, web, duel, gm, campaign):
    gm.do("pause_chat", campaign, "discord", paused="yes")
    gm.do("disconnect_chat", campaign, "telegram")
    duel.order("give_turn", side="foes")
    assert calls_after(post, web, days=1) == 0
    gm.do("pause_chat", campaign, "discord", paused="no")
    duel.order("give_turn", side="players")
    assert calls_after(post, web, minutes=2) == 1
