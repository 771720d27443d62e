"""Spending and awarding points, rolling a stat, and tending a wound."""

from collections.abc import Collection

from campaigns.access import require_gm
from campaigns.models import LogEntry, Member
from campaigns.services.rolls import check_all_used, dice_for
from campaigns.services.writing import writing
from common.dice import Dice, Modifier
from common.errors import Refusal
from common.phrases import phrase
from sheets import hooks, news
from sheets.access import require_control
from sheets.downtime import news as downtime_news
from sheets.la_rochelle.downtime import DOWNTIME, patient_of
from sheets.la_rochelle.rules.news import Awarded, Rolled, RolledTogether, Tended
from sheets.la_rochelle.rules.recovery import Part
from sheets.la_rochelle.rules.stats import Stat, lowered, raised
from sheets.models import Character, PointsEntry
from sheets.services import changing, check_in_the_party, picked, tending


def _check_unchanged(character: Character, stat: Stat, seen: int) -> None:
    now = stat.bought(character.sheet)
    if now != seen:
        raise Refusal(
            phrase("{stat} is now {value}, so nothing was changed. Look again.", stat=stat.label, value=now), "stale"
        )


def raise_stat(member: Member, character: Character, stat: Stat, seen: int) -> None:
    """`seen` is the value that he is raising it from, so a repeat cannot buy a second step."""
    with changing(member, character):
        _check_unchanged(character, stat, seen)
        if character.encounter_id and stat.key == "health" and character.sheet.state != "up" and not member.is_gm:
            raise Refusal(phrase("Only the GM can put a fallen character back into a fight."), "wounds")
        last = character.ledger.filter(stat=stat.key, value=seen + 1).order_by("id").last()
        kept = last is not None and last.health_kept
        character.sheet, cost = raised(character.sheet, stat, character.points, health_kept=kept)
        character.ledger.create(
            kind=PointsEntry.Kind.RAISE, amount=-cost, stat=stat.key, value=seen + 1, author=member.user
        )


def take_back(member: Member, character: Character, stat: Stat, seen: int) -> None:
    with changing(member, character):
        if character.fights and not member.is_gm:
            raise Refusal(phrase("Once a character has fought, only the GM can take back a raise."), "points")
        _check_unchanged(character, stat, seen)
        health = character.sheet.health
        character.sheet = lowered(character.sheet, stat)
        paid = character.ledger.filter(kind=PointsEntry.Kind.RAISE, stat=stat.key, value=seen).order_by("id").last()
        character.ledger.create(
            kind=PointsEntry.Kind.REFUND,
            amount=-paid.amount if paid else 0,
            stat=stat.key,
            value=seen,
            health_kept=stat.key == "health" and character.sheet.health == health,
            author=member.user,
        )


def _add_points(gm: Member, character: Character, amount: int, reason: str) -> None:
    with changing(require_gm(gm), character):
        if character.points + amount < 0:
            raise Refusal(phrase("Only unspent points can be taken away: {points}.", points=character.points), "points")
        character.ledger.create(kind=PointsEntry.Kind.AWARD, amount=amount, reason=reason, author=gm.user)


def award(gm: Member, character: Character, amount: int, reason: str) -> None:
    """A negative award corrects a slip."""
    with writing(require_gm(gm)):
        _add_points(gm, character, amount, reason)
        news.log_sheet_event(gm, Awarded("awarded", character.name, amount, reason))


def _rolled(character: Character, stat: Stat, modifier: int, dice: Dice) -> Rolled:
    odds = stat.odds(character.sheet).plus(Modifier("modifier", modifier))
    return Rolled("rolled", character.name, stat.key, odds.roll(dice, stat.label))


def roll_stat(
    member: Member, character: Character, stat: Stat, modifier: int = 0, *, typed: str = "", secret: bool = False
) -> LogEntry:
    """In mid-fight the roll shows in the encounter's log as well."""
    with writing(require_control(require_gm(member) if secret else member, character)):
        character.refresh_from_db()
        check_in_the_party(character)
        dice = dice_for(member, typed)
        rolled = _rolled(character, stat, modifier, dice)
        check_all_used(dice)
        return news.log_sheet_event(member, rolled, encounter_id=character.encounter_id, secret=secret)


def award_points(gm: Member, ids: Collection[str], amount: int, reason: str) -> None:
    with writing(require_gm(gm)):
        for character in (characters := picked(gm, ids)):
            _add_points(gm, character, amount, reason)
        names = tuple(each.name for each in characters)
        news.log_sheet_event(gm, Awarded("awarded", names[0], amount, reason, names))


def roll_for_all(
    gm: Member, ids: Collection[str], stat: Stat, modifier: int, *, secret: bool, call_id: str = ""
) -> LogEntry:
    """Rolls for all of them, as one entry. `on_tested` reports each roll under `call_id`, or else the entry's key."""
    with writing(require_gm(gm)):
        characters, dice = picked(gm, ids), dice_for(gm, "")
        rolls = tuple(_rolled(each, stat, modifier, dice) for each in characters)
        fight = next((each.encounter_id for each in characters if each.encounter_id), "")
        together = RolledTogether("rolled_together", rolls)
        entry = news.log_sheet_event(gm, together, encounter_id=fight, secret=secret)
        results = {who.pk: (it.roll.passed, 0) for who, it in zip(characters, rolls, strict=True)}
        hooks.on_tested(gm, call_id or entry.key, results)
        return entry


def roll_closing(member: Member, character: Character, part: Part, *, typed: str = "") -> LogEntry:
    with tending(require_control(member, character), character):
        dice = dice_for(member, typed)
        patient, turn = patient_of(character).first_tested(part, dice)
        check_all_used(dice)
        DOWNTIME.keep(character, patient)
        return downtime_news.log_downtime(member, Tended("tended", turn))


def send_doctor(gm: Member, character: Character, part: Part) -> LogEntry:
    with tending(require_gm(gm), character):
        patient, turn = patient_of(character).treated(part)
        DOWNTIME.keep(character, patient)
        return downtime_news.log_downtime(gm, Tended("tended", turn))
