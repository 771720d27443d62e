"""Pasted characters, read with a campaign's own rules and lists."""

from collections.abc import Iterable

from campaigns.models import Member
from common.phrases import phrase
from common.web.languages import LANGUAGES
from economy.la_rochelle.weapons import weapon_list_of
from economy.price_list import measures_of
from sheets.la_rochelle.rules.pasted import Soldier, SoldierReader
from sheets.models import Character
from sheets.old_world.book import compendium_of
from sheets.old_world.equipped import EquippedCharacter, standing_with
from sheets.old_world.rules.characteristics import CHARACTERISTICS, LABELS
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.notation import Reader
from sheets.old_world.rules.pasted.characters import Veteran, VeteranReader

Pasted = Soldier | Veteran


def standing_of(veteran: Veteran, book: Compendium) -> EquippedCharacter | None:
    return standing_with(Character(), veteran.hero, book, veteran.kit) if veteran.hero else None


def _compare(veteran: Veteran, standing: EquippedCharacter) -> None:
    """Armour, load and lasting wounds can part the sheet's own sum from the figure that was written."""
    for key in CHARACTERISTICS:
        written, shown = veteran.current.get(key), standing.profile.value(key)
        if written not in (None, shown):
            reason = phrase(
                "{name}: the text has {written}, but the advances, armour and load come to {shown}.",
                name=LABELS[key],
                written=written,
                shown=shown,
            )
            veteran.draft.remark(reason)
    for each in veteran.armour:
        if any(standing.burden.armour[location] != points for location, points in each.points.items()):
            reason = phrase(
                "The armour that is listed does not give these points, so the line goes into the private notes. "
                "Name the pieces, as in “Armour: Leather jack”."
            )
            veteran.draft.remark(reason, each.line.number, each.label)
            veteran.draft.keep(each.line.number, each.label, each.line.text)


def read(member: Member, text: str, accepted: Iterable[tuple[str, str]] = ()) -> list[Pasted]:
    campaign, tongue = member.campaign, LANGUAGES.accepting(accepted)
    measures, found = measures_of(campaign), list[Pasted]()
    if campaign.is_old_world:
        book = compendium_of(campaign.pk)
        for veteran in VeteranReader(Reader(book, tongue), measures, member.is_gm).read(text):
            found.append(veteran)
            if standing := standing_of(veteran, book):
                _compare(veteran, standing)
    else:
        weapons, points = weapon_list_of(campaign.pk).weapons, campaign.house_rules.starting_points
        found += SoldierReader(tongue, weapons, measures, points, member.is_gm).read(text)
    names = set(map(tongue.folded, campaign.characters.filter(status="active").values_list("name", flat=True)))
    for each in found:
        if tongue.folded(each.draft.name) in names:
            each.draft.remark(phrase("The party has a character of this name already. This will be another."))
        names.add(tongue.folded(each.draft.name))
    return found
