"""The tables that La Rochelle's fights add to the rules reference."""

from combat.la_rochelle.rules.attacks import FOOT_AGAINST_RIDER, RIDER_AGAINST_FOOT, SAME_HEIGHT, TICKS
from common.phrases import phrase, signed
from common.reference_tables import Row, Table
from sheets.la_rochelle.rules.rolls import RULES


def zones(_campaign_id: str) -> Table:
    heights = (SAME_HEIGHT, FOOT_AGAINST_RIDER, RIDER_AGAINST_FOOT)
    rows = [Row(RULES[zone], [signed(each[zone]) if each[zone] else 0 for each in heights]) for zone in SAME_HEIGHT]
    return Table(rows, [phrase("Zone"), phrase("On a level"), phrase("On foot at a rider"), phrase("From the saddle")])


def shot_ticks(_campaign_id: str) -> Table:
    rows = [Row(RULES[tick], [signed(amount)], f"shot-{tick}") for tick, amount in TICKS.items()]
    return Table(rows, [phrase("Circumstances"), phrase("Modifier")])


TABLES = {"zones": zones, "shot_ticks": shot_ticks}
