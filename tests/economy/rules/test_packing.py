from economy.rules.item_placement import merged, move, split
from economy.rules.kit import MAX_DEPTH, MAX_THINGS, Thing
from economy.rules.packing import pack_dropped, packed, received, taken_up
from economy.rules.picking import destinations, handed_over, parted_with, picked
from tests.support.old_world.kits import kit_with, places, put, refused, the


def full_pack():
    kit = kit_with("backpack", "sack", "purse", "blanket", ("torch", 3), gold=7)
    kit = put(put(put(kit, "gold", "purse"), "torch", "sack"), "sack purse blanket", "backpack")
    return put(kit, "backpack", "worn")


def test_a_backpack_cannot_go_into_the_sack_that_is_in_it():
    assert "cannot go into itself" in refused(put, full_pack(), "backpack", "sack")
    assert "cannot go into itself" in refused(put, full_pack(), "sack", "sack")


def test_a_full_backpack_arrives_with_all_its_things_and_coins():
    giver, friend = handed_over(kit := full_pack(), kit_with("dagger"), [the(kit, "backpack"), the(kit, "torch")])
    found = [places(friend, key) for key in ("backpack", "sack", "torch", "gold")]
    assert (giver.things, found) == ((), [{"worn": 1}, {"backpack": 1}, {"sack": 3}, {"purse": 7}])


def test_each_container_counts_in_its_own_unit():
    kit = kit_with("purse", "map-case", ("map", 4), "blanket", gold=100)
    kit = put(put(kit, "gold", "purse"), "map", "map-case")
    assert [(kit.fill(each), kit.is_overfull(each)) for each in kit.things[:2]] == [(100, False), (4, True)]
    assert "is for coins" in refused(put, kit, "blanket", "purse")
    assert "is for sheets" in refused(put, kit, "gold", "map-case")


def test_a_mule_fits_into_no_sack_and_a_blanket_holds_nothing():
    assert "cannot go into" in refused(put, kit_with("mule", "sack"), "mule", "sack")
    assert "cannot go into" in refused(put, kit_with("torch", "blanket"), "torch", "blanket")


def test_nesting_and_the_number_of_entries_have_limits():
    kit = kit_with(*["sack"] * (MAX_DEPTH + 2))
    for number in range(MAX_DEPTH):
        kit = move(kit, kit.things[number + 1], kit.things[number].id)
    assert "at most 6 deep" in refused(move, kit, kit.things[-1], kit.things[-2].id)
    assert "at most 300 entries" in refused(received, kit, [[Thing(key="sack", count=MAX_THINGS)]])


def test_a_bow_frees_both_hands_and_the_shield_knows_its_hand():
    kit = put(kit_with("shield", "hand-weapon", "bow"), "shield hand-weapon", "hands")
    assert [thing.at for thing in kit.things] == ["off", "main", "loose"]
    assert [thing.at for thing in put(kit, "bow", "main").things] == ["worn", "worn", "main"]
    assert "Two hands cannot" in refused(put, kit, "bow shield", "hands")


def test_part_of_a_stack_moves_and_joins_its_like():
    kit = put(kit_with("sack", ("torch", 5)), "torch", "sack", 2)
    assert places(kit, "torch") == {"loose": 3, "sack": 2}
    assert [thing.count for thing in put(kit, "torch", "sack").things] == [1, 5]
    assert "between 1 and 3" in refused(put, kit, "torch", "sack", 4)


def test_stacks_split_and_merge_but_not_across_makes():
    kit = kit_with(("dagger", 5), Thing(key="dagger", craft="best"))
    kit = split(kit, kit.things[0], 2)[0]
    assert [thing.count for thing in kit.things] == [3, 1, 2]
    assert [thing.count for thing in merged(kit, kit.things).things] == [5, 1]
    assert "same thing" in refused(merged, kit, kit.things[:2])


def test_a_thing_that_has_moved_or_shrunk_since_it_was_ticked_is_refused():
    kit = kit_with("sack", ("torch", 5))
    mark = the(kit, "torch").mark
    assert all("Look again" in refused(picked, put(kit, "torch", "sack", count), [mark]) for count in (1, 5))


def test_pack_for_me_stows_what_fits_and_leaves_the_rest_loose():
    kit = packed(kit_with(("rations", 6), "backpack", "purse", "dagger", gold=20))
    found = [places(kit, key) for key in ("rations", "backpack", "dagger", "gold")]
    assert found == [{"backpack": 5, "loose": 1}, {"worn": 1}, {"worn": 1}, {"purse": 20}]


def test_pack_for_me_eases_an_overfull_purse():
    kit = packed(put(kit_with("purse", "sack", silver=150), "silver", "purse"))
    assert places(kit, "silver") == {"purse": 100, "sack": 50}


def test_a_dropped_pack_is_picked_up_as_it_was():
    kit = pack_dropped(full_pack())
    assert (places(kit, "backpack"), kit.carried) == ({"place": 1}, [])
    assert taken_up(kit, kit.places[0].id).tidied().things == full_pack().things


def test_throwing_a_sack_away_keeps_what_was_in_it():
    kit = parted_with(kit := full_pack(), [the(kit, "sack")])
    assert (places(kit, "sack"), places(kit, "torch")) == ({}, {"backpack": 3})


def test_only_places_where_a_thing_can_go_are_offered():
    def offered(key):
        return [str(each.label) for each in destinations(full_pack(), [the(full_pack(), key)])]

    assert offered("blanket") == ["Main hand", "Off hand", "Sack", "Carry loose"]
    assert offered("gold") == ["Backpack", "Sack", "Carry loose"]
    assert offered("backpack") == ["Main hand", "Off hand", "Carry loose"]
