"""The panel's fields that only some buttons read, and people's words wherever a fight shows them."""

from django.db import transaction

from tests.support.odd_input import MARKUP, ODD
from tests.support.old_world.fights import PagePlayer
from tests.support.people import accepted, filled_in, soup, url

READS = {
    "use_skill": ("actor", "deed", "test", "halves"),
    "jump_down": ("yards", "land_on"),
    "ready": ("weapon", "off_hand"),
    "manoeuvre": ("push_to",),
}


def test_no_field_of_the_panel_gives_a_server_error(melee, player):
    hands = PagePlayer(player, melee)
    page = hands.page()
    good = filled_in(page.select_one("#orders"), {"deed": "Shouts"})
    buttons = {kind: page.select_one(f"[value={kind}]") or hands.button(kind, page) for kind in READS}
    tried = [(buttons[kind], field) for kind, fields in READS.items() for field in fields]
    for button, field in [*tried, (page.select_one("#step-here"), "cell")]:
        for odd in ODD:
            with transaction.atomic():
                response = player.send(url("command", melee), good | {"command": button["value"], field: odd})
                transaction.set_rollback(True)
            assert (response.status_code < 500, "<u id=x>" in response.text) == (True, False), field
    for odd in ODD:
        accepted(player.get("panel", melee, **dict.fromkeys(page.select_one("#reweigh")["hx-params"].split(","), odd)))


def test_markup_in_names_and_deeds_stays_text(melee, gm, player, campaign):
    master = PagePlayer(gm, melee)
    master.fill("join", master.dialog("add_fighters"), "[name=keep]", name=MARKUP, new_side=MARKUP[:40], keep="on")
    master.fill("add_condition", master.about("Orc"), "[name=lasts]", name=MARKUP)
    PagePlayer(player, melee).press("use_skill", deed=MARKUP)
    foe = melee[MARKUP].id
    pages = [(name, melee) for name in ("encounter", "panel", "encounter_log")]
    for person, more in [
        (player, []),
        (gm, [("fighter", melee, foe), ("bestiary", campaign), ("add_fighters", melee)]),
    ]:
        for page in pages + more:
            html = accepted(person.get(*page, act_for=melee["Greta"].id)).text
            assert "<u id=x>" not in html, page
            assert MARKUP in soup(html).get_text(), page
