"""Dice that were typed for an amount of money. They are logged in the transaction that uses the amount."""

from collections.abc import Iterable

from campaigns.dice import SecureDice
from campaigns.models import Member
from campaigns.services.log import record
from campaigns.services.rolls import THROW, THROWS
from campaigns.services.writing import writing
from economy.price_list import coinage_of
from economy.rules.amounts import Roll, roll_amount
from economy.rules.money import Coins


def log_rolls(member: Member, rolls: Iterable[Roll], *, secret: bool = False) -> None:
    for roll in rolls:
        with writing(member):
            record(member, THROW, THROWS.dump(roll.thrown), prose=roll.text, markdown=False, secret=secret)


def coins_typed(member: Member, typed: str) -> Coins:
    """For a field that may be left empty."""
    coins, rolls = roll_amount(typed.strip() or "0", coinage_of(member.campaign), SecureDice(), zero=True)
    log_rolls(member, rolls)
    return coins
