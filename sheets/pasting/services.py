from collections.abc import Iterable

from campaigns.access import require_player
from campaigns.models import Member
from campaigns.services.log import record
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from economy.rules.dealings import Dealing
from economy.services.transaction import inventory_transaction
from sheets.la_rochelle.narration import NEWS, SHEET_NEWS, Pasted
from sheets.la_rochelle.rules.pasted import Soldier
from sheets.models import Character, PointsEntry, XpEntry
from sheets.old_world.rules.advancement import PRICE
from sheets.old_world.rules.pasted.characters import Veteran
from sheets.pasting import reading
from sheets.services import changing, create


def _enlist(member: Member, character: Character, soldier: Soldier) -> int:
    """His ledger gets a row for each raise, and whatever the starting points do not cover as an award."""
    character.profile, rows = soldier.profile, character.ledger
    earned = soldier.spent + soldier.unspent - character.points
    if earned:
        rows.create(kind=PointsEntry.Kind.AWARD, amount=earned, author=member.user)
    for stat, value, price in soldier.raises:
        rows.create(kind=PointsEntry.Kind.RAISE, amount=-price, stat=stat, value=value, author=member.user)
    return soldier.spent


def _muster(member: Member, character: Character, veteran: Veteran) -> int:
    """As from a paper sheet: nothing that he has was bought here, so his ledger opens with what is unspent."""
    assert veteran.hero
    character.hero = veteran.hero
    if veteran.unspent:
        character.xp_ledger.create(kind=XpEntry.Kind.START, amount=veteran.unspent, author=member.user)
    return PRICE * sum(gain.kind == "advance" for gain in veteran.hero.gains)


def _bring_in(member: Member, pasted: reading.Pasted) -> Character:
    draft, character = pasted.draft, create(member, pasted.draft.name)
    with changing(member, character):
        character.biography, character.notes = draft.stories.get("biography", ""), draft.notes
        spent = (
            _enlist(member, character, pasted) if isinstance(pasted, Soldier) else _muster(member, character, pasted)
        )
    if pasted.kit.things:
        with inventory_transaction(member) as desk:
            desk[character.inventory_id] = pasted.belongings.packed(desk.own(character.inventory_id))
            desk.enter(Dealing(kind="kit"), quietly=True)
    news = Pasted(
        "pasted",
        character.name,
        member.user.username,
        member.campaign.is_old_world,
        spent,
        pasted.unspent,
        pasted.kit.coins.pennies,
    )
    record(member, SHEET_NEWS, NEWS.dump(news))
    return character


def bring_in(member: Member, text: str, accepted: Iterable[tuple[str, str]] = ()) -> list[Character]:
    """All that the text holds, or none. They are his, and the table is told what each brings."""
    with writing(require_player(member)):
        found = reading.read(member, text, accepted)
        if any(each.draft.is_faulty for each in found):
            raise Refusal(phrase("Nothing was brought in. Mend the problems first."))
        return [_bring_in(member, each) for each in found]
