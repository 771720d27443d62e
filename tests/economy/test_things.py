"""A kit, through its page."""

from dataclasses import replace

import pytest

from economy.old_world.services import kits
from economy.rules.kit import Thing
from economy.services import things
from tests.support.old_world import characters as heroes
from tests.support.old_world.party import bar, button, count, find, in_dialog, kit_of, part, pot_of, purse, told, where
from tests.support.people import accepted, refusal, words


@pytest.fixture
def campaign(old_world):
    return old_world


def add(person, inventory, key, number=1):
    things.add(person.member, inventory.pk, Thing(key=key, count=number))


def press(person, inventory, keys, text, **typed):
    return person.submit(button(bar(person, inventory, *keys.split()), text), **typed)


def test_several_things_move_at_once_and_pack_for_me_puts_them_back(player, otto):
    accepted(press(player, otto, "blanket torch", "Carry loose"))
    assert "belongs in a container" in part(player, otto, "#things")
    assert told(player.submit(button(player.page("inventory", otto), "Pack for me"))) == "Everything is packed."
    assert (where(otto, "blanket"), where(otto, "torch")) == ("Backpack", "Backpack")


def test_a_tick_on_a_page_that_is_behind_moves_nothing(player, gm, otto):
    stale = button(bar(player, otto, "blanket", "torch"), "Carry loose")
    accepted(press(gm, otto, "torch", "Use up", count=1))
    assert "Look again" in refusal(player.submit(stale))
    assert where(otto, "blanket") == "Backpack"


def test_an_overfull_container_takes_it_with_a_warning(player, otto):
    add(player, otto, "rations", 5)
    loose = next(thing for thing in kit_of(otto).loose)
    response = player.post("move_things", otto, pick=loose.mark, to=find(otto, "backpack").id)
    assert (told(response), "overfull 280/250" in part(player, otto, "#things")) == ("Overfull: Backpack.", True)


def test_the_load_says_what_it_costs_and_dropping_the_pack_gives_it_back(player, otto):
    add(player, otto, "rations", 5)
    assert "Carrying 354 of 300. That costs 1 Movement. Shed 5 to get it back." in part(player, otto, "#load")
    accepted(player.submit(button(player.page("inventory", otto), "Drop pack")))
    assert "Movement 4" in part(player, otto, "#load")
    accepted(player.submit(button(player.page("inventory", otto), "Pick it all up")))
    assert (where(otto, "backpack"), kit_of(otto).places) == ("worn", [])


def test_a_thing_is_left_at_a_named_place(player, otto):
    accepted(press(player, otto, "purse", "Leave it there", place="The Drowned Rat"))
    assert where(otto, "purse") == "The Drowned Rat"
    assert "Left elsewhere, and not counted here: 30 gc" in part(player, otto, "#purse")


def test_anybody_loads_the_partys_mule_and_takes_from_it(player, other_player, otto, ulla, campaign):
    add(player, pot := pot_of(campaign), "mule")
    accepted(press(player, otto, "backpack", "Mule"))
    assert "50/1140 · Movement 6" in part(other_player, pot, "#things")
    accepted(press(other_player, pot, "torch", "Ulla", count=3))
    assert [count(each, "torch") for each in (otto, pot, ulla)] == [0, 1, 3]


def test_a_player_does_not_arrange_what_he_gives_to_another(player, otto, ulla):
    fields = {"pick": find(otto, "gold").mark, "to": f"{ulla.pk}:{find(ulla, 'purse').id}"}
    assert player.post("hand_over", otto, **fields).status_code == 403


def test_a_stack_is_split_and_merged(player, otto):
    accepted(press(player, otto, "torch", "Split off", count=1))
    stacks = [thing for thing in kit_of(otto).things if thing.key == "torch"]
    assert [thing.count for thing in stacks] == [3, 1]
    player.do("merge_stacks", otto, pick=[thing.mark for thing in stacks])
    assert find(otto, "torch").count == 4


def test_forbidden_armour_is_refused_with_its_reason_and_only_the_gm_overrules(player, gm, otto):
    add(player, otto, "hides")
    his = bar(player, otto, "hides")
    assert (button(his, "Wear").has_attr("disabled"), "hides go only with headgear" in words(his)) == (True, True)
    fields = {"pick": find(otto, "hides").mark, "to": "worn"}
    assert "hides go only with headgear" in refusal(player.post("move_things", otto, **fields))
    assert player.post("move_things", otto, **fields, overrule="yes").status_code == 403
    accepted(press(gm, otto, "hides", "Wear it all the same"))
    assert part(player, otto, "#armour-body") == "Body 3 Leather jack: leather 1 Hides: hides 2"
    assert "The GM has allowed this" in part(player, otto, "#armour")


def test_the_gm_damages_a_piece_and_its_owner_pays_to_repair_it(player, gm, otto):
    jack = find(otto, "leather-jack").id
    accepted(in_dialog(gm, "describe_thing", otto, jack, body=1))
    assert part(player, otto, "#armour-body") == "Body 0 Leather jack: leather 0 (−1)"
    assert told(in_dialog(player, "repair", otto, jack, cost="2 gc")) == "Repair · Otto: −2 gc; Leather jack"
    assert (find(otto, "leather-jack").damage, purse(otto)) == ((), "28 gc")


def test_an_edit_keeps_what_happened_while_its_dialog_was_open(gm, otto):
    form = gm.page("describe_thing", otto, find(otto, "leather-jack").id).select_one("form")
    kits.damage_armour(gm.member, otto.pk, "arms", 1)
    accepted(gm.submit(form, name="Old Faithful", body=1))
    assert find(otto, "Old Faithful").damage == ("arms", "body")


def test_a_things_note_is_not_replaced_unasked(gm, player, otto):
    at = "describe_thing", otto, find(otto, "leather-jack").id
    first, second = (each.page(*at).select_one("form") for each in (player, gm))
    accepted(player.submit(first, note="From my father"))
    assert "somebody else has changed" in refusal(gm.submit(second, note="Cursed"))
    assert find(otto, "leather-jack").note == "From my father"


def test_a_player_names_a_thing_but_does_not_set_its_worth_or_size(player, otto):
    player.do("describe_thing", otto, find(otto, "backpack").id, name="Big Bertha", value="100 gc", size=9000)
    assert (find(otto, "Big Bertha").value, find(otto, "Big Bertha").size) == (None, None)


def test_things_are_added_from_the_price_list_in_either_language_or_made_up(player, otto):
    assert [words(row.span).split()[0] for row in player.page("add_listed", otto, q="lant").select("li")] == [
        "Lantern",
        "Storm",
    ]
    player.do("add_listed", otto, goods="lantern", count=2, craft="good")
    assert "no such thing" in refusal(player.post("add_listed", otto, goods="bath", count=1, craft="common"))
    accepted(in_dialog(player, "add_thing", otto, name="Hat box", weight=4, nature="container", size=20))
    assert all(text in part(player, otto, "#things") for text in ("Lantern (good) ×2", "Hat box 0/20"))


def test_in_a_fight_a_player_can_only_drop_his_pack(player, gm, otto, bearers):
    bearers[otto.pk] = replace(bearers[otto.pk], fighting=True)
    assert "Otto is fighting" in refusal(player.post("pay", otto, amount="1 p"))
    page = player.page("inventory", otto)
    assert [words(each) for each in page.select("#things button, #purse button")] == ["Drop pack"]
    accepted(player.submit(button(page, "Drop pack")))
    gm.do("pay", otto, amount="1 gc")
    assert (where(otto, "backpack"), purse(otto)) == ("On the ground", "29 gc")


def test_the_sheet_follows_the_kit(player):
    greta = heroes.made(player, career="scribe")
    before = heroes.equipped(greta).profile
    add(player, greta.inventory, "full-plate")
    accepted(press(player, greta.inventory, "full-plate", "Wear"))
    after = heroes.equipped(greta)
    assert after.profile.value("ag") == before.value("ag") - 10
    assert (after.burden.armour["head"], after.profile.value("movement")) == (5, after.burden.load.movement)
    assert after.profile.value("movement") < before.value("movement")


def test_markup_stays_text_wherever_a_thing_is_shown(gm, otto, market, campaign):
    markup = "<u id=x>{0}%s"
    accepted(in_dialog(gm, "add_thing", otto, name=markup, note=markup, value="1 gc"))
    gm.do("pay", otto, amount="1 p", reason=markup)
    pages = [gm.html("shop", market, customer=otto.pk), gm.html("ledger", campaign), gm.html("campaign", campaign)]
    pages += [gm.html("inventory", otto), gm.html("picked_things", otto, pick=find(otto, markup).mark)]
    pages += [gm.html("describe_thing", otto, find(otto, markup).id)]
    assert {("<u id=x>" in page, "&lt;u id=x&gt;{0}%s" in page) for page in pages} == {(False, True)}
