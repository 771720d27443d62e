"""Whatever is typed into whichever field, the server neither breaks nor lets it become markup."""

import pytest
from django.db import transaction

from tests import test_every_url
from tests.people import soup
from tests.test_every_url import TABLE, address, fields_for

world = test_every_url.world

MARKUP = """<script>x</script>"'><u id=x>{0}{a}%s%(a)s Ёж"""
ODD = ["", "\x00", "a\r\nb", "-1", "nan", "9" * 5000, MARKUP, "я" * 21_000]
# Fields that the table's own examples leave out.
MORE = {
    "login": {"username": "gm", "password": "wrong", "next": "/"},
    "join": {"username": "new", "password1": "x", "password2": "x"},
    "choose_language": {"language": "en", "next": "/"},
    "campaign_post": {"prose": "", "die": ""},
    "encounter_post": {"prose": "Well", "say": "yes"},
    "roll_stat": {"modifier": "", "die": ""},
    "edit_sheet": {"over": ""},
    "command": dict.fromkeys(("version", "prose", "die", "modifier", "facing", "actor", "target", "tick"), ""),
    "undo": {"version": ""},
    "add_listed_foes": {"new_side": ""},
    "stroke": {"fighter": "", "text": ""},
    "form_unit": {"leader": ""},
}
# The override has fifty fields of five kinds, and the foe's forms are one class.
ONLY = {
    "fighter": ("name", "health", "shield", "horse", "side", "initial-melee", "initial-shield", "initial-horse"),
    "add_quick_foes": ("name", "count", "side"),
    "edit_foe": ("name",),
    "edit_weapon": ("name",),
}


def attempt(person, where, fields):
    with transaction.atomic():
        response = person.send(where, fields)
        transaction.set_rollback(True)
    assert response.status_code < 500
    return response


def test_no_field_of_any_form_gives_a_server_error(world, gm, anonymous):
    for name in TABLE:
        good = fields_for(name, world) | MORE.get(name, {})
        for field in ONLY.get(name, good):
            for odd in ODD:
                response = attempt(anonymous if name == "join" else gm, address(name, world), good | {field: odd})
                assert "<u id=x>" not in response.text, (name, field)


@pytest.mark.parametrize("field", ["name", "notes", "weapon", "armour", "horse", "health", "shield", "horse_health"])
def test_no_field_of_the_sheet_gives_a_server_error(field, gm, gaston):
    form = gm.page("sheet", gaston).select_one(f"#edit-{field} [name=mark]")
    where = address("edit_sheet", {"character_id": gaston.pk, "name": field})
    for odd in ODD:
        assert "<u id=x>" not in attempt(gm, where, {"value": odd, "mark": form["value"] if form else ""}).text


def test_no_query_gives_a_server_error(world, gm):
    for odd in ODD:
        query = dict.fromkeys(("before", "as", "next", "actor", "target", "pick", "modifier", "ticks_for"), odd)
        for name in ("campaign_log", "encounter_log", "panel", "login"):
            response = gm.client.get(address(name, world), query)
            assert response.status_code < 500
            assert "<u id=x>" not in response.text


def test_markup_in_every_name_and_text_stays_text_on_every_page(world, gm, player):
    def write(name, /, part=None, **fields):
        response = gm.send(address(name, world | (part or {})), fields_for(name, world) | fields)
        assert response.status_code == 200, (name, response.text)

    for name in ("house_rules", "new_character", "edit_weapon", "edit_foe", "describe_encounter", "add_condition"):
        write(name, name=MARKUP)
    for field in ("name", "biography", "notes"):
        form = gm.page("sheet", world["character_id"]).select_one(f"#edit-{field}")
        assert gm.submit(form, value=MARKUP).status_code == 200
    write("award", reason=MARKUP)
    write("campaign_post", prose=MARKUP)
    write("add_quick_foes", name=MARKUP, new_side=MARKUP[:40], weapon=world["edit_weapon", "key"])
    write("fighter", name=MARKUP)
    write("form_unit", name=MARKUP)
    write("stroke", tool="label", text=MARKUP[:40])
    write("command", command="something_else", actor=world["character_id"], deed=MARKUP, free="on", prose=MARKUP)

    shown = set()
    for name in TABLE:
        for person in (gm, player):
            response = person.client.get(address(name, world))
            assert not any(sign in str(response.headers) for sign in ("<", "\\n", "Ёж")), name
            if response["Content-Type"].startswith(("text/html", "text/event-stream")):
                assert "<u id=x>" not in response.text, name
                assert "<script>x" not in response.text, name
                shown |= {name} if MARKUP in soup(response.text).get_text() else set()
    assert shown >= {"home", "campaign", "sheet", "encounter", "panel", "watch", "weapons", "bestiary", "fighter"}
    assert MARKUP in player.html("readable_log", world["encounter_id"])


def test_a_request_too_large_to_read_is_refused_in_words(gm, campaign):
    response = gm.post("campaign_post", campaign, say="yes", prose="a" * 3_000_000)
    assert (response.status_code, "too much text" in response.text) == (400, True)
