"""Treating the wounded between fights."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from campaigns.access import require_gm
from campaigns.dice import check_all_used, dice_for
from campaigns.models import LogEntry, Member
from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.rules.dealings import Dealing
from economy.services.transaction import InventoryTransaction, inventory_transaction
from sheets.access import controls
from sheets.downtime.news import tell
from sheets.models import Character
from sheets.old_world.downtime import DOWNTIME, patient_of
from sheets.old_world.equipped import EquippedCharacter, equipped_character
from sheets.old_world.rules import treatment
from sheets.old_world.rules.news import Treated
from sheets.old_world.rules.ordeals import between_fights, with_body
from sheets.old_world.rules.recovery import tried
from sheets.old_world.rules.rolls import Roll, Sum
from sheets.old_world.rules.treatment import BURNING, RULE, SUPPLIES, Healer, Way
from sheets.old_world.rules.wounds import Body
from sheets.old_world.services.editing import check_alive
from sheets.services import check_at_peace, picked, tending


def _suppliers(member: Member, *characters: Character) -> list[str]:
    """The inventories of theirs that he may take from, before the party's."""
    return [each.inventory_id for each in characters if controls(member, each)]


def _use_up(desk: InventoryTransaction, inventory_ids: list[str], key: str) -> None:
    for inventory_id in (*inventory_ids, desk.pot_id):
        kit = desk[inventory_id]
        if stack := next((each for each in kit.at_hand if each.key == key), None):
            desk[inventory_id] = kit.without(stack, 1)
            desk.enter(Dealing(kind="discard", reason=Name("dealing", "Treatment")), quietly=True)
            return
    raise Refusal(phrase("Neither they nor the party has any: {thing}.", thing=desk.measures.goods[key].label), RULE)


def _healer(member: Member, character: Character, healer_id: str) -> EquippedCharacter:
    (row,) = [character] if healer_id == character.pk else picked(member, [healer_id])
    check_at_peace(row)
    standing = equipped_character(member.campaign, row)
    check_alive(standing)
    if not standing.hero.body.is_able:
        raise Refusal(phrase("{name} cannot act, and so can treat nobody.", name=row.name), RULE)
    return standing


def _rolled(
    member: Member, by: EquippedCharacter | None, target: Sum | None, way: Way, dice: Dice, lucky: bool
) -> tuple[Roll, ...]:
    """A reroll is paid at once from the healer's sheet."""
    if target is None:
        return ()
    lucky = lucky and by is not None and controls(member, by.character)
    body, rolls = tried(target, by.hero.body if by else Body(), dice, treatment.LABELS[way], lucky=lucky)
    if by and len(rolls) > 1:
        by.character.hero = replace(by.hero, body=body)
        by.character.save()
    return rolls


def treat(
    member: Member, character: Character, way: Way, healer: str | Healer, *, lucky: bool = False, typed: str = ""
) -> LogEntry:
    """`healer` is a character's id, or somebody of the GM's, who brings his own supplies.

    A player treats anybody with his own character, and has his own treated by anybody. Only his own may he burn.
    What a spell does is the GM's to apply.
    """
    healer = Healer("", None, Sum(0)) if way == "magic" else healer
    with tending(member, character), inventory_transaction(member) as desk:
        giver = _healer(member, character, healer) if isinstance(healer, str) else None
        by = None if way == "draught" else giver
        if isinstance(healer, Healer):
            require_gm(member)
        elif not controls(member, character) and (way in BURNING or (by and not controls(member, by.character))):
            raise PermissionDenied
        standing, dice = equipped_character(member.campaign, character), dice_for(member, typed)
        hand = (
            healer
            if isinstance(healer, Healer)
            else Healer.of((by or standing).character.name, (by or standing).profile)
        )
        treatment.check(patient_of(member.campaign, character, standing.profile), hand, way)
        if way in SUPPLIES and giver:
            _use_up(desk, _suppliers(member, character, giver.character), SUPPLIES[way])
        rolls = _rolled(member, by, hand.target(way), way, dice, lucky)
        profile = equipped_character(member.campaign, character).profile
        patient, done = treatment.treat(patient_of(member.campaign, character, profile), hand, way, rolls, dice)
        check_all_used(dice)
        DOWNTIME.keep(character, patient)
        character.hero = with_body(profile, between_fights(patient.body))
        return tell(member, Treated("treated", done, Body(dead=patient.body.dead, doomed=patient.body.doomed)))
