"""La Rochelle's fights."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from combat.games import CombatGame, OpeningSide
from combat.la_rochelle import reference
from combat.la_rochelle.bestiary import LaRochelleBestiary
from combat.la_rochelle.forms.fighters import StandingOrdersForm
from combat.la_rochelle.rules import outcomes, standing_orders, tactic
from combat.la_rochelle.rules.commands import AnyCommand
from combat.la_rochelle.rules.fight import Fight
from combat.la_rochelle.rules.fighter import Fighter
from combat.la_rochelle.services.fights import SERVICE
from combat.la_rochelle.services.sheet_sync import LaRochelleSheetSync
from combat.la_rochelle.ui import LaRochelleUI
from combat.rules.chart import Chart
from combat.rules.standing_orders import Decision
from common.codec import Codec
from common.phrases import phrase
from economy.la_rochelle.rules.weapons import FISTS, SHIELD
from economy.rules.goods import Catalogue, Goods
from economy.rules.things import Thing
from sheets.la_rochelle.rules.profile import PROFILE_FIELDS, Profile


class LaRochelle(CombatGame):
    service = SERVICE
    sheet_sync = LaRochelleSheetSync()
    bestiary = LaRochelleBestiary()
    ui = LaRochelleUI()
    tactic = tactic
    orders = Codec(standing_orders.Orders)
    orders_form = StandingOrdersForm
    opening_side = OpeningSide(
        "side", phrase("First to act"), lambda side: phrase("first to act: {side}", side=side), required=True
    )
    reference_tables = reference.TABLES

    def decisions(self, fight: Fight) -> Iterator[Decision[AnyCommand]]:
        return standing_orders.decisions(fight)

    def unhurt(self, fighter: Fighter) -> Profile:
        profile = Profile(**{name: getattr(fighter, name) for name in PROFILE_FIELDS})
        return replace(
            profile, health=profile.max_health, weapon_arm_wounds=0, off_arm_wounds=0, leg_wounds=0, conditions=()
        )

    def chart_of(self, fight: Fight, commands: tuple[AnyCommand, ...]) -> Chart | None:
        return outcomes.chart_of(fight, commands)

    def spoils(self, fight: Fight, characters: set[str], goods: Catalogue) -> Iterator[tuple[str, str, Thing]]:
        """Things have no catalogue here, so each is named in the looter's language."""
        for fighter in fight.fighters:
            if fighter.id not in characters and not fighter.fighting and fighter.left != "fled":
                for key, count in Counter(filter(None, (fighter.weapon, fighter.off_hand, fighter.spare))).items():
                    if key != FISTS and (key != SHIELD or fighter.shield > 0):
                        name = phrase("Shield") if key == SHIELD else fight.weapons[key].label
                        yield f"{fighter.id}:{key}", fighter.label, Thing(own=Goods(name=str(name)), count=count)


GAME = LaRochelle()
