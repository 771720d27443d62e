"""Whatever is typed into whichever field, the server neither breaks, nor lets it become markup, nor keeps too much."""

import pytest
from django.db import connection, transaction

from tests.support import areas
from tests.support.areas import address, fields_for, only_la_rochelle
from tests.support.odd_input import MARKUP, ODD
from tests.support.people import soup

area, campaign, world = areas.area, areas.campaign, areas.world


def storing_nothing_unbounded(execute, sql, params, many, context):
    """No text may be longer than 20,000 characters, whichever way its field is read."""
    if sql.startswith(("INSERT", "UPDATE")):
        assert "я" * 20_001 not in str(params).replace("\\\\u044f", "я"), sql
    return execute(sql, params, many, context)


def attempt(person, where, fields):
    with transaction.atomic(), connection.execute_wrapper(storing_nothing_unbounded):
        response = person.send(where, fields)
        transaction.set_rollback(True)
    assert response.status_code < 500
    return response


def test_no_field_of_any_form_gives_a_server_error(area, world, gm, anonymous):
    for name in world["table"]:
        good = fields_for(name, world) | area.MORE.get(name, {})
        for field in area.ONLY.get(name, good):
            for odd in ODD:
                response = attempt(anonymous if name == "join" else gm, address(name, world), good | {field: odd})
                assert "<u id=x>" not in response.text, (name, field)


@only_la_rochelle
@pytest.mark.parametrize("field", ["name", "notes", "weapon", "armour", "horse", "health", "shield", "horse_health"])
def test_no_field_of_the_sheet_gives_a_server_error(field, gm, gaston):
    form = gm.page("sheet", gaston).select_one(f"#edit-{field} [name=mark]")
    where = address("edit_sheet", {"character_id": gaston.pk, "name": field})
    for odd in ODD:
        assert "<u id=x>" not in attempt(gm, where, {"value": odd, "mark": form["value"] if form else ""}).text


@only_la_rochelle
def test_no_query_gives_a_server_error(world, gm):
    for odd in ODD:
        query = dict.fromkeys(("before", "as", "next", "actor", "target", "pick", "modifier", "ticks_for"), odd)
        for name in ("campaign_log", "encounter_log", "panel", "login"):
            response = gm.client.get(address(name, world), query)
            assert response.status_code < 500
            assert "<u id=x>" not in response.text


@only_la_rochelle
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
    for name in world["table"]:
        for person in (gm, player):
            response = person.client.get(address(name, world))
            assert not any(sign in str(response.headers) for sign in ("<", "\\n", "Ёж")), name
            if response["Content-Type"].startswith(("text/html", "text/event-stream")):
                assert "<u id=x>" not in response.text, name
                assert "<script>x" not in response.text, name
                shown |= {name} if MARKUP in soup(response.text).get_text() else set()
    assert shown >= {"home", "campaign", "sheet", "encounter", "panel", "watch", "weapons", "bestiary", "fighter"}
    assert MARKUP in player.html("readable_log", world["encounter_id"])


@only_la_rochelle
def test_a_request_too_large_to_read_is_refused_in_words(gm, campaign):
    response = gm.post("campaign_post", campaign, say="yes", prose="a" * 3_000_000)
    assert (response.status_code, "too much text" in response.text) == (400, True)
