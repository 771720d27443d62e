"""The blows whose charts scripts/bench-odds asks for, each in a fight of 20."""

from dataclasses import replace

from campaigns.models import Game, User
from campaigns.services import campaigns
from combat.la_rochelle.rules import foes as la_rochelle
from combat.old_world.rules import foes as old_world
from combat.old_world.rules.fighter import Armour
from combat.services import encounters
from combat.services.playing import play
from common.ids import new_id
from sheets.old_world.rules.effects import Effect
from tests.bench.stage import session_of

GREAT = {"weapon": "great-weapon", "off_hand": None, "talents": ("specialist-weapon-group-two-handed",)}
CHAMPION = {"fate": 2, "armour": Armour(arms=1, body=3, legs=2), "off_hand": "shield", "skills": {"dodge-blow": 0}}
HELPLESS = CHAMPION | {"effects": (Effect("helpless", "fight"),)}
# The game, the command, and how the striker and his target differ from a swordsman or an orc.
BLOWS = {
    "La Rochelle: a lunge": (Game.LA_ROCHELLE, "lunge", {}, {}),
    "Old World: a blow at an orc": (Game.OLD_WORLD, "attack", {}, {}),
    "A great weapon, at a foe with Fate": (Game.OLD_WORLD, "attack", GREAT, CHAMPION),
    "The same, 3 blows": (Game.OLD_WORLD, "swift_attack", GREAT | {"attacks": 3}, CHAMPION),
    "The same, 5 blows": (Game.OLD_WORLD, "swift_attack", GREAT | {"attacks": 5}, CHAMPION),
    "One blow, and the foe is helpless": (Game.OLD_WORLD, "attack", GREAT, HELPLESS),
}


def set_up(game, do, striker, target):
    """The GM's session, the chart's address, and the value of the button."""
    user, old = User.objects.create(username=new_id()), game == Game.OLD_WORLD
    gm = campaigns.start_campaign(user, "Bench", game)
    encounter = encounters.create(gm, "Bench", width=30, height=30)
    profile = (old_world.STARTER_FOES["orc"] if old else la_rochelle.STARTER_FOES["swordsman"]).profile

    def order(do, **arguments):
        play(gm, encounter, encounter.engine.order(do, **arguments))

    def band(side, changes, cell):
        ids = encounters.add_foes(
            gm, encounter, side, replace(profile, **changes, **{"arms": None} if old else {}), side, 10
        )
        order("place", fighter=ids[0], to=cell)
        return ids

    ours, theirs = band("players", striker, (14, 14)), band("foes", target, (15, 14))
    order("start", **{} if old else {"side": "players"})
    for place, key in enumerate([*ours, *theirs] if old else []):
        order("override", fighter=key, set={"initiative": 90 - place})
    blow = encounter.engine.order(do, by=ours[0], target=theirs[0])
    return session_of(user), encounter.get_absolute_url() + "odds/", encounter.engine.as_value(blow)
