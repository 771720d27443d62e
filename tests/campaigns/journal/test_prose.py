"""Writing and editing."""

import pytest

from campaigns.journal.markdown import as_html
from campaigns.models import LogEntry
from campaigns.services import log
from tests.support.people import accepted, fresh, refusal, soup, words
from tests.support.writing import found, proses, say, shown


def test_prose_is_markdown_and_keeps_its_line_breaks(player, spectator):
    say(player, "# Dawn\n**Hold**, *villain*!\nYes, you.\n\n* a [map](https://example.com/map)")
    (prose,) = (entry.select_one(".prose") for entry in shown(spectator))
    assert [each.name for each in prose.select("*")] == ["h3", "p", "strong", "em", "br", "ul", "li", "a"]
    assert (prose.a["href"], "noreferrer" in prose.a["rel"]) == ("https://example.com/map", True)


@pytest.mark.parametrize(
    "text",
    [
        "- Кто идёт? - спросил часовой.\n- Друг.",
        "He turned.\n- Well?\n-",
        "+ 10 to hit",
        "2*3 and 4*5, (1+2)*d10 and d6*(3+1), 2**3 and 4**5",
        "Чёрт, с*ка, бл*ха",
    ],
)
def test_dialogue_and_sums_are_shown_as_typed(text):
    (shown_as,) = soup(as_html(text)).select("*:not(br)")
    assert (shown_as.name, shown_as.text) == ("p", text)


def test_emphasis_works_inside_dialogue_and_around_a_sum():
    assert as_html("- *Run*, it is **2*3** за**мо**к") == (
        "<p>- <em>Run</em>, it is <strong>2*3</strong> за<strong>мо</strong>к</p>\n"
    )


def test_a_numbered_list_keeps_its_numbers():
    assert [item["value"] for item in soup(as_html("3. Rain\n7. Fog")).select("li")] == ["3", "7"]


@pytest.mark.parametrize(
    "text",
    [
        '<b hx-get="/x">bold</b> <script>x</script>',
        "[a](javascript:alert(1)) [b](JaVaScRiPt&#58;x) [c](data:text/html,x) [d](ftp://x) <vbscript:x>",
        "![spy](https://example.com/spy.png)",
        '[a](https://example.com "x\\" hx-get=\\"/x")',
        '```" hx-get="/x\ncode\n```',
        "|a|\n|:-:|\n|b|",
    ],
)
def test_markdown_lets_through_no_script_picture_or_attribute(text):
    tags = soup(as_html(text)).select("*")
    assert not {each.name for each in tags} & {"b", "script", "img"}
    assert {name for each in tags for name in each.attrs} <= {"href", "rel", "title"}
    assert all(each["href"].startswith("https://") for each in tags if each.has_attr("href"))


@pytest.mark.parametrize(
    "text",
    ["|a" * 500 + "\n" + "|-" * 500 + "\nb" * 900, f"[a]: https://example.com/{'x' * 2000}\n\n" + "[a] " * 450],
    ids=["padded table", "repeated reference"],
)
def test_markdown_cannot_swell(text):
    assert len(as_html(text)) < 3 * len(text)


def test_deep_quotes_lose_no_words():
    assert "echo" in as_html(">" * 40 + " echo")


def test_prose_stored_before_the_journal_stays_plain_even_when_edited(player, campaign):
    entry = LogEntry.objects.create(campaign=campaign, author=player.user, kind="prose", prose="*sighs* # 1")
    assert proses(shown(player)) == ["*sighs* # 1"]
    player.do("log_entry", entry.key, prose="*groans*")
    assert proses(shown(player)) == ["*groans*"]


def test_a_player_speaks_as_his_character_unless_he_steps_out(player, gaston):
    say(player, "En garde!")
    say(player, "Back in five.", voice="aside")
    spoken, aside = shown(player)
    assert (words(spoken.select_one(".speaker")), "out of character" in words(spoken)) == ("Gaston", False)
    assert (aside.select(".speaker"), "out of character" in words(aside)) == ([], True)
    assert (proses(shown(player, only="story")), proses(shown(player, only="asides"))) == (
        ["En garde!"],
        ["Back in five."],
    )


def test_nobody_speaks_in_the_name_of_another_players_character(player, margot, campaign):
    assert "do not play" in refusal(player.post("campaign_post", campaign, say="yes", prose="Hi", voice=margot.pk))


def test_at_a_fight_the_voice_is_that_of_the_character_who_is_in_it(player, scene, gaston):
    player.do("new_character", gaston.campaign, name="Renaud")
    scene.bring(gaston.campaign.characters.get(name="Renaud"))
    scene.add("Henri")
    assert player.page("encounter", scene.start()).select_one("[name=voice] option").text == "Renaud"


def test_an_edit_is_marked_and_reaches_pages_that_had_the_old_words(player, other_player, campaign):
    entry = say(player, "I open the dore.")
    assert "edited" not in words(shown(other_player)[0])
    accepted(player.submit(player.page("log_entry", entry.key).select_one("#rewording"), prose="I open the gate."))
    (live,) = other_player.stream("campaign_stream", campaign)["log"]["items"].values()
    assert ("edited" in live, "the gate" in live, "dore" in live) == (True, True, False)
    assert (found(other_player, "gate"), found(other_player, "dore")) == (["I open the gate."], [])


def test_earlier_wordings_are_kept_for_the_author_and_the_gm(gm, player, other_player):
    entry = say(player, "First thought")
    for text in ("Second thought", "Second thought", "Third thought"):
        player.do("log_entry", entry.key, prose=text)
    read = [proses(each.page("log_entry", entry.key).select(".entry")) for each in (player, gm, other_player)]
    assert read == [["Third thought", "Second thought", "First thought"]] * 2 + [["Third thought"]]


def test_neither_a_roll_nor_the_words_that_went_with_it_can_be_edited(gm, duel, campaign):
    gm.do("campaign_post", campaign, formula="d10", prose="To climb the wall")
    duel.act(gm, "lunge", by="Gaston", target="Henri", die=1, form={"prose": "At his arm"})
    for entry in campaign.log.exclude(prose=""):
        assert "cannot be edited" in gm.reads("log_entry", entry.key)
        assert gm.post("log_entry", entry.key, prose="To fly").status_code == 403
        assert fresh(entry).prose in ("To climb the wall", "At his arm")


def test_not_even_the_gm_edits_what_another_said(gm, player):
    assert gm.post("log_entry", say(player, "Mine").key, prose="Ours").status_code == 403


def test_a_faulty_edit_says_why_and_changes_nothing(player, monkeypatch):
    monkeypatch.setattr(log, "MAX_EDITS", 1)
    entry = say(player, "One")
    assert "Write something" in refusal(player.post("log_entry", entry.key, prose=" "))
    assert "the limit is 4000" in refusal(player.post("log_entry", entry.key, prose="я" * 4001))
    player.do("log_entry", entry.key, prose="Two")
    assert "at most 1 times" in refusal(player.post("log_entry", entry.key, prose="Three"))
    assert fresh(entry).prose == "Two"


def test_a_preview_shows_the_markdown_and_stores_nothing(player, campaign):
    assert "<strong>Hold</strong>" in player.do("journal_preview", campaign, prose="**Hold**").text
    assert not campaign.log.exists()
