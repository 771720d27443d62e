"""Evenings of play and their recaps."""

import json

import pytest
from django.utils import translation

from adventures.evenings import services as evenings
from adventures.evenings.drafting import drafted
from adventures.notes import markup
from adventures.notes import services as notes
from adventures.notes.links import Links
from adventures.npcs import services as npcs
from adventures.npcs.fights import give_orders
from adventures.scenes import services as scenes
from campaigns.journal import reading
from campaigns.log import in_one_line
from campaigns.models import Game, Role
from campaigns.services import log
from campaigns.services.log import PostOptions
from sheets.downtime import services as downtime
from tests.support.archives import closed, exported, move_in, problems, send
from tests.support.factories import CampaignFactory
from tests.support.old_world.characters import made
from tests.support.people import Person, accepted, fresh, refusal, soup, words
from tests.support.writing import found


def close(gm):
    """Closes the evening from Play, and returns the recap's form."""
    (button,) = gm.page("campaign", gm.member.campaign).select("#prepared [hx-post$='/close/']")
    return soup(gm.client.get(accepted(gm.submit(button))["HX-Redirect"]).text).select_one("#recap")


def evening_with(gm, text, *, title="", published=True):
    log.say(gm.member, "It rains.")
    evening = evenings.close(gm.member)
    evenings.write(gm.member, evening, title, text, published=published, version=evening.version)
    return evening


def press_all(gm, text):
    note = notes.add(gm.member, "The plan", text)
    keys = [each.key for each in markup.mentions_in(note.text)]
    for key in keys:
        scenes.press(gm.member, note, key)
    return note, keys


def all_sent_to(person, evening, query):
    campaign = person.member.campaign
    pages = ("campaign", "campaign_stream", "journal", "journal_stream", "evenings")
    sent = [person.html(name, campaign) for name in pages] + [person.html("home")]
    sent += [person.html("evening", campaign, evening), *found(person, query), str(exported(person, campaign))]
    return " ".join(sent)


def counts(person):
    member = fresh(person.member)
    at_home = sum(count for _id, _name, count in reading.unread_everywhere(member.user_id))
    return {reading.unread_count(member), reading.unread(member).count(), at_home}


@pytest.mark.parametrize(
    ("game", "coins", "award"), [(Game.LA_ROCHELLE, "3 sou", "Points"), (Game.OLD_WORLD, "3 s", "XP")]
)
def test_the_draft_tells_what_all_the_players_still_know_and_nothing_else(game, coins, award, database):
    campaign = CampaignFactory(game=game)
    gm, player = Person.seated(campaign, Role.GM), Person.seated(campaign)
    if game == Game.OLD_WORLD:
        hero = made(player)
    else:
        player.do("new_character", campaign, name="Gaston")
        hero = campaign.characters.get()
    press_all(gm, "[[clue: Last week’s news.]]")
    evenings.close(gm.member)
    kaspar, spy = npcs.create(gm.member, "Kaspar", mask="the hooded man"), npcs.create(gm.member, "The spy")
    for text in ("He limps.", "He is the tanner.", "He cannot swim."):
        npcs.write_secret(gm.member, kaspar, text)
    limps, tanner, _swims = kaspar.secrets.all()
    for secret, revealed in ((limps, True), (tanner, True), (tanner, False)):
        npcs.reveal(gm.member, kaspar, secret.pk, revealed=revealed)
    npcs.disclose(gm.member, spy, met=True)
    npcs.disclose(gm.member, spy, met=False)
    notes.add(gm.member, "A bill", "", shared=True)
    notes.show(gm.member, notes.add(gm.member, "For one alone", ""), [player.user.pk])
    notes.file(gm.member, notes.add(gm.member, "Hidden again", "", shared=True), shared=False)
    press_all(gm, f"[[clue: 2*3 *oaks*]] [[loot: {coins}; a wax seal]] [[award: 5 Crossing]]")
    note, keys = press_all(gm, "[[clue: A slip.]] [[loot: a ruby]] [[award: 7 A slip]]")
    for key in keys:
        scenes.undo(gm.member, note, key)
    draft = close(gm).select_one("#text").text
    money = next(line for line in draft.splitlines() if "wax" in line)
    assert money.startswith("* 3")
    assert draft.split("\n\n") == [
        "# People met\n* [[the hooded man]]",
        "# Secrets revealed\n* [[the hooded man]]: He limps.",
        "# Clues\n* 2\\*3 \\*oaks\\*",
        "# Handouts\n* [[A bill]]",
        f"# Loot\n{money}",
        f"# {award}\n* {hero.name}: +5 · Crossing",
    ]


def test_a_fight_is_told_as_the_players_saw_it_when_the_evening_closed(gm, scene, gaston):
    scene.bring(gaston, at=(4, 4))
    scene.add("Henri", at=(5, 4))
    scene.add("The lurker", at=(9, 9), hidden=True)
    assert drafted(Links(gm.member), evenings.close(gm.member)) == ""
    scene.start()
    second = evenings.close(gm.member)
    for fighter in fresh(scene.encounter).fight.fighters[1:]:
        give_orders(gm.member, scene.encounter, "override", [fighter.id], set={"health": 0})
    scene.order("end_fight")
    third, name = evenings.close(gm.member), scene.encounter.name
    assert [drafted(Links(gm.member), each) for each in (second, third)] == [
        f"# Fights\n* **{name}**. It is not over yet.",
        f"# Fights\n* **{name}**. The party won. Out of the fight: Henri.",
    ]


def test_a_party_that_falls_with_no_foe_in_sight_has_lost(gm, scene, gaston):
    scene.bring(gaston, at=(4, 4))
    scene.add("The lurker", at=(9, 9), hidden=True)
    scene.start()
    give_orders(gm.member, scene.encounter, "override", [gaston.pk], set={"health": 0})
    scene.order("end_fight")
    draft = drafted(Links(gm.member), evenings.close(gm.member))
    assert draft.endswith(f"The party lost. Out of the fight: {gaston.name}.")


def test_the_draft_tells_where_the_party_has_travelled(gm, campaign, gaston):
    for place in ("Saintes", "Niort"):
        accepted(gm.submit(gm.page("journey", campaign).select_one(".primary"), destination=place, miles="30"))
    downtime.undo(gm.member)
    draft = close(gm).select_one("textarea").text.strip()
    assert draft == "# Journeys\n* The party reaches Saintes, after 30 mi."


def test_a_toast_parts_the_lines_that_end_with_no_stop(gm, campaign):
    press_all(gm, "[[Loot: 3 sou]]")
    assert in_one_line(campaign.log.all()) == "Things added · The party: +3 sou"


def test_the_draft_is_in_the_gms_language(gm):
    press_all(gm, "[[clue: North.]]")
    with translation.override("ru"):
        assert drafted(Links(gm.member), evenings.close(gm.member)) == "# Улики\n* North."


def test_no_draft_secret_part_or_hidden_link_reaches_a_player(gm, player):
    notes.add(gm.member, "Wormwood", "")
    evening = evening_with(gm, "Tansy. %%Hemlock.%% [[Wormwood]]", title="Yarrow", published=False)
    herbs = ("Tansy", "Yarrow", "Hemlock", "Wormwood")

    def known():
        sent = all_sent_to(player, evening, "tansy")
        return [each for each in herbs if each in sent], [each for each in herbs if found(player, each)]

    assert (known(), found(gm, "hemlock")) == (([], []), ["Evening 1"])
    form = gm.page("edit_recap", evening.campaign, evening).select_one("#recap")
    accepted(gm.submit(form.select_one("[name=publish]")))
    assert known() == (["Tansy", "Yarrow"], ["Tansy", "Yarrow"])
    accepted(gm.submit(gm.page("edit_recap", evening.campaign, evening).select_one("#recap")))
    assert known() == ([], [])


def test_a_returning_player_gets_the_recaps_and_leads_and_a_count_of_what_came_after(gm, player, campaign):
    press_all(gm, "[[clue: Oak bark.]]")
    log.say(gm.member, "Psst.", manner=PostOptions(whisper_to=[player.member.pk]))
    first = evening_with(gm, "You met nobody.", published=False)
    assert counts(player) == {4}
    evenings.write(gm.member, first, "", "You met nobody.", published=True, version=first.version)
    evening_with(gm, "You got wet.")
    log.say(gm.member, "It stops.")
    # The whisper is in no recap.
    assert counts(player) == {2}
    cards = [player.page("home").select_one(".missed"), player.page("journal", campaign).select_one(".missed")]
    assert all(text in words(card) for card in cards for text in ("met nobody", "got wet", "Oak bark"))
    on_play = soup(player.stream("campaign_stream", campaign)["recaps"])
    entries = soup(player.client.get(on_play.select_one("details a")["href"]).text).select("#entries .entry")
    assert [words(each).split("UTC")[1].split()[-1] for each in entries] == ["bark.", "Psst.", "rains."]
    accepted(player.submit(on_play.select_one("button")))
    assert (player.page("home").select(".missed"), player.stream("campaign_stream", campaign)["recaps"]) == ([], "")


def test_closing_is_undone_and_the_gms_words_are_kept(gm, player, campaign):
    first, second = evening_with(gm, "One."), evening_with(gm, "Two.")
    assert "Only the latest" in refusal(gm.post("reopen_evening", campaign, first))
    gm.do("reopen_evening", campaign, second)
    headings = [words(each) for each in player.page("journal", campaign).select("#log h2")]
    assert (headings, counts(player)) == (["End of evening 1 · Recap"], {1})
    assert player.get("evening", campaign, second).status_code == 404
    assert close(gm).select_one("#text").text == "Two."
    assert "nothing to close" in refusal(gm.post("close_evening", campaign))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ({"text": "x" * 20_001}, "limit is 20000"),
        ({"text": "%%All secret%%"}, "that the players can read"),
        ({"text": "[[roll: d10]]"}, "no buttons"),
        ({"text": "Fine.", "title": "x" * 81}, "80"),
        ({"text": "Fine.", "seen": "old"}, "Somebody changed this"),
    ],
)
def test_a_bad_recap_is_refused(typed, reason, gm):
    log.say(gm.member, "It rains.")
    assert reason in refusal(gm.submit(close(gm).select_one("[name=publish]"), **typed))
    assert not gm.member.campaign.evenings.get().published


def test_evenings_travel_in_an_archive(gm, outsider, campaign):
    notes.add(gm.member, "A bill", "", shared=True)
    evening_with(gm, "You read [[A bill]].", title="Rain")
    evening_with(gm, "Not yet.", published=False)
    files = exported(gm, campaign)
    moved = move_in(outsider, closed(files))
    outsider.member = moved.members.get()
    link = outsider.page("evening", moved, moved.evenings.first()).select_one(".recap a")
    assert (link["href"], found(outsider, "read bill")) == (moved.notes.get().get_absolute_url(), ["Evening 1: Rain"])
    assert json.dumps(exported(outsider, moved)["evenings.jsonl"]) == json.dumps(files["evenings.jsonl"])
    files["evenings.jsonl"][1]["published"] = True
    assert problems(send(outsider, closed(files))) == ["evenings.jsonl the evenings do not agree with the journal"]


def test_saving_a_draft_changes_nothing_in_a_players_archive(gm, player, campaign):
    log.say(gm.member, "It rains.")
    evening, before = evenings.close(gm.member), exported(player, campaign)["log.jsonl"]
    evenings.write(gm.member, evening, "The trap", "They suspect nothing.", published=False, version=evening.version)
    assert exported(player, campaign)["log.jsonl"] == before


def test_a_browsers_draft_of_a_recap_remembers_which_text_it_began_from(gm):
    log.say(gm.member, "It rains.")
    assert close(gm).select_one("[name=seen]").has_attr("data-with-draft")
