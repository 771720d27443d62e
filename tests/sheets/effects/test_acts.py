"""Undoing what was done on a card, in both games."""

from adventures.npcs import services as npcs
from economy.models import Entry
from economy.rules.goods import Goods
from economy.rules.kit import Thing
from economy.services import things
from sheets.downtime import services as clock
from tests.bench import stage
from tests.support.effects import keep, labels, left, person, undo_on_card
from tests.support.people import accepted, fresh, refusal


def standing(table):
    campaign = table.gm.campaign
    rows = [*campaign.characters.order_by("pk"), *campaign.npcs.all()]
    return [(each.stored, getattr(each, "recovery", None)) for each in rows], list(
        campaign.secret_effects.order_by("pk").values()
    )


def test_each_act_on_a_card_is_undone_in_turn(table):
    gm, hero, campaign = person(table.gm), table.party[0], table.gm.campaign
    npc = npcs.create(table.gm, "Otto", stage.FOES[campaign.game].profile)
    everybody, stood = [each.pk for each in (*table.party, npc)], []

    def act(page, *parts, **fields):
        stood.append(standing(table))
        gm.do(page, campaign, *parts, **fields)

    act("give_effect", who=everybody, effect=keep(table.gm, "Pox", incubation="1 days"))
    act("give_effect", who=everybody, condition="Wet", modifier="1")
    act("end_effect", hero, condition="Wet")
    act("end_effect", hero, reveal=campaign.secret_effects.get(bearer=hero.pk).pk)
    act("give_effect", who=everybody, effect=keep(table.gm, "Bane", lasts="instant", wounds="30"))
    assert not undo_on_card(person(table.players[0]), "character_card", hero)
    while len(stood) > 1:
        accepted(gm.submit(undo_on_card(gm, "character_card", hero)))
        assert standing(table) == stood.pop()
    accepted(gm.submit(undo_on_card(gm, "npc", campaign, npc)))
    assert (standing(table), undo_on_card(gm, "character_card", hero)) == (stood.pop(), None)
    assert campaign.log.filter(undone=True).count() >= 5


def test_an_act_is_not_undone_over_what_came_after_it(table):
    gm, hero, campaign = person(table.gm), table.party[0], table.gm.campaign
    whole = left(hero)
    gm.do("give_effect", campaign, who=hero.pk, effect=keep(table.gm, wounds="1"))
    button = undo_on_card(gm, "character_card", hero)
    clock.advance(table.gm, 1)
    assert "something has happened since" in refusal(gm.submit(button))
    clock.undo(table.gm)
    accepted(gm.submit(button))
    assert (labels(hero), left(hero)) == ([], whole)


def test_an_act_on_a_fighters_card_is_undone_in_the_fight_too(table):
    gm, hero = person(table.gm), table.party[0]
    encounter = stage.start_fight(table, 12)
    gm.do("give_effect", hero.campaign, who=hero.pk, effect="hangover")
    assert fresh(encounter).fight.fighter(hero.pk).effects
    accepted(gm.submit(undo_on_card(gm, "character_card", hero)))
    assert (labels(hero), fresh(encounter).fight.fighter(hero.pk).effects) == ([], ())


def test_the_gm_undoes_a_players_drink_and_they_have_it_back(table):
    gm, player, hero = person(table.gm), person(table.players[0]), table.party[0]
    keep(table.gm, goods=["Tonic"])
    things.add(table.gm, hero.inventory_id, Thing(own=Goods(name="Tonic")))
    accepted(player.submit(player.page("use_thing", hero).select_one("[name=thing]")))
    assert (labels(hero), "Tonic" in player.reads("use_thing", hero)) == (["Ague"], False)
    accepted(gm.submit(undo_on_card(gm, "character_card", hero)))
    assert (labels(hero), "Tonic" in player.reads("use_thing", hero)) == ([], True)


def test_a_player_cannot_take_back_a_drink_and_keep_its_effect(table):
    player, hero = person(table.players[0]), table.party[0]
    keep(table.gm, goods=["Tonic"])
    things.add(table.gm, hero.inventory_id, Thing(own=Goods(name="Tonic")))
    accepted(player.submit(player.page("use_thing", hero).select_one("[name=thing]")))
    assert "Take it back" not in player.reads("inventory", hero.inventory_id)
    assert "Only the GM" in refusal(player.post("reverse_entry", Entry.objects.latest("id").key))
