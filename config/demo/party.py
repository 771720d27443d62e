"""Old World: a human, an elf and a dwarf in town, and two scouts on the road ahead."""

from dataclasses import dataclass

from campaigns.models import Game, Member, Role, User
from campaigns.rules.dice import ListedDice
from campaigns.rules.old_world_rules import OldWorldRules
from campaigns.services import campaigns, log, members
from sheets.models import Character
from sheets.old_world.services import advancement, calls, careers, creation, heroes, perils, rolls
from sheets.services import characters


@dataclass(frozen=True)
class Party:
    gm: Member
    first: Member
    second: Member
    human: Character
    elf: Character
    dwarf: Character
    # The first player's, and the second's.
    scouts: tuple[Character, Character]


def _enlist(player: Member, name: str, race: str, career: str, faces: str, story: str) -> Character:
    """`faces` are two dice for each characteristic, then Wounds, Fate, two for money, and any random talents."""
    character = characters.create(player, name)
    creation.choose(player, character, {"race": race, "career": career})
    creation.throw(player, character, ListedDice(map(int, faces.split())))
    creation.choose_the_rest(player, character)
    creation.finish(player, character, ListedDice([6] * 20))
    heroes.edit(player, character, "biography", story)
    return character


def make_party(users: dict[str, User]) -> Party:
    gm = campaigns.start_campaign(users["gm"], "The Road to Grünwald", Game.OLD_WORLD)
    campaigns.set_house_rules(gm, gm.campaign.name, OldWorldRules(typed_dice=True))
    invitation = members.invite(gm, Role.PLAYER)
    first, second = (members.join(users[name], invitation) for name in ("player1", "player2"))
    human = _enlist(
        first,
        "Greta Falkner",
        "human",
        "soldier",
        "8 7 5 6 7 6 6 8 5 7 4 5 6 6 3 7 8 6 9 8 2 93",
        "Six years with the river garrison, and discharged with a bad knee and no back pay.",
    )
    elf = _enlist(
        second,
        "Ilvarin Dawnmere",
        "elf",
        "apprentice-wizard",
        "3 5 6 6 4 4 5 3 8 6 9 8 9 7 6 5 5 6 7 9",
        "Sent by his master to fetch a book, eleven years ago.",
    )
    dwarf = _enlist(
        first,
        "Durgan Anvilborn",
        "dwarf",
        "shieldbreaker",
        "6 7 3 4 8 7 7 6 4 6 5 5 7 6 2 5 9 5 10 8",
        "Keeps a small book of grudges, in which the weather has a page of its own.",
    )
    scouts = (
        _enlist(
            first,
            "Konrad Roth",
            "human",
            "mercenary",
            "9 7 6 5 8 7 7 7 6 6 4 5 5 6 4 4 9 7 5 6 97 25",
            "Paid by the day, and counts the days.",
        ),
        _enlist(
            second,
            "Posy Bramblefoot",
            "halfling",
            "hunter",
            "4 5 8 8 5 6 6 7 8 7 6 6 5 5 7 6 6 8 7 4 40",
            "Knows every warren between here and the river.",
        ),
    )
    log.say(gm, "Rain, and the last inn before the forest. The coach to Grünwald is three days late.")
    advancement.award(gm, [each.pk for each in (human, elf, dwarf, *scouts)], 400, "Saw the ferry safely across")
    advancement.buy(first, human, "advance", "attacks", 1)
    advancement.buy(second, elf, "advance", "wp", 1)
    advancement.buy(first, dwarf, "advance", "ws", 2)
    careers.plan(first, human, "veteran")
    careers.ask(first, human, "veteran")
    careers.set_condition(gm, human, "veteran", "Bring the coach’s passengers out of the forest alive.")
    rolls.roll(first, human, "gossip", 10, typed="27")
    perils.take_damage(gm, dwarf, perils.Blow(damage=3, location="left_leg", reason="A dray horse kicks."), typed="7")
    calls.call(gm, [elf.pk, dwarf.pk], "perception", -10, reason="Something moves behind the stable.")
    return Party(gm, first, second, human, elf, dwarf, scouts)
