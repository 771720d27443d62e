"""Old World characters for tests, made through the real services."""

from dataclasses import replace
from unittest.mock import Mock, patch

from campaigns.models import Campaign
from common.dice import ListedDice
from economy.old_world.services.kits import Trapping, give_starting_kit
from economy.rules.money import Coins
from sheets import services
from sheets.old_world.equipped import equipped_character
from sheets.old_world.rules.creation import Throws
from sheets.old_world.rules.entries import MAIN
from sheets.old_world.rules.trappings import CROWN_KEY, read_kit
from sheets.old_world.services import advancement, creation
from sheets.old_world.stored import compendium_of
from tests.support.people import fresh

# They change no figure.
PLAIN_TALENTS = {"human": ("mimic", "sixth-sense"), "halfling": ("mimic",)}


def made(person, name="Greta", race="human", career="soldier", *, talents=None, picks=None, **dice):
    """Each 2d10 shows 10 unless `dice` says otherwise, so a plain human has 30s, Wounds 11, Fate 3 and 10 gc.

    The first side of each choice is taken, unless `picks` has another, by the id of its question.
    He carries his whole kit, however heavy: nothing is left at his lodgings.
    """
    member, character = person.member, services.create(person.member, name)
    throws = Throws(profile={key: dice.get(key, 10) for key in MAIN}, wounds=5, fate=5, crowns=10)
    creation.choose(member, character, {"race": race, "career": career, **(picks or {})})
    creation.type_in(member, character, race, throws, PLAIN_TALENTS.get(race, ()) if talents is None else talents)
    creation.choose_the_rest(member, character)
    with patch("economy.old_world.services.kits.load_of", return_value=Mock(over=0)):
        creation.finish(member, character, ListedDice([5] * 20))
    return character


def equipped(character):
    character = fresh(character)
    return equipped_character(character.campaign, character)


def sheet_of(character):
    return fresh(character).sheet


def set_body(character, **changes):
    character.refresh_from_db()
    character.sheet = replace(character.sheet, body=replace(character.sheet.body, **changes))
    character.save()


def set_rules(campaign, **rules):
    campaign = Campaign.objects.get(pk=campaign.pk)
    campaign.house_rules = replace(campaign.house_rules, **rules)
    campaign.save()


def award(gm, character, xp):
    advancement.award(gm.member, [character.pk], xp, "Valour")


def give(gm, character, *keys, gold=0):
    """It is worn, held or packed, as a starting kit is."""
    give_starting_kit(gm.member, character.inventory_id, [Trapping(key) for key in keys], Coins(gold=gold))


def equip_for(gm, character, career):
    """Gives him the career's trappings and its fee."""
    entry, goods = compendium_of(character.campaign_id).careers[career], equipped(character).kit.measures.goods
    pieces = [each.settled(ListedDice([5] * 40), goods) for line in entry.trappings for each in read_kit(line[0])]
    things = [Trapping(each.key, each.amount.count, each.craft) for each in pieces if each.key != CROWN_KEY]
    gold = sum(each.amount.count for each in pieces if each.key == CROWN_KEY) + sum(entry.fees.values())
    give_starting_kit(gm.member, character.inventory_id, things, Coins(gold=gold))


def move_on(gm, player, character, career, *, jump=False):
    advancement.plan(player.member, character, career, jump=jump)
    advancement.ask(player.member, character, career)
    advancement.approve(gm.member, character, career, 200 if jump else 100)


def supplies(character, key):
    return equipped(character).burden.supplies.get(key, 0)


def in_hand(character):
    return [str(each) for each in equipped(character).burden.held]


def kit_of(character):
    """Whatever the ids of its stacks."""
    kit = equipped(character).kit
    return sorted(
        repr((each.likeness, each.count, getattr(kit.by_id.get(each.at), "key", each.at))) for each in kit.things
    )
