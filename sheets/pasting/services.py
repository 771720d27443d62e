from collections.abc import Iterable
from typing import Any

from django.http import Http404

from campaigns.access import require_player
from campaigns.models import Campaign, Member
from campaigns.services.writing import writing
from common.errors import Refusal
from common.phrases import phrase
from common.web.languages import LANGUAGES
from economy.rules.dealings import Dealing
from economy.services.transaction import inventory_transaction
from sheets import news
from sheets.games import game_of
from sheets.models import Character
from sheets.pasting.reading import PastedCharacter, Pasting
from sheets.services import changing, create


def pasting_of(campaign: Campaign) -> Pasting[Any]:
    if (pasting := game_of(campaign).pasting) is None:
        raise Http404
    return pasting


def read(member: Member, text: str, accepted: Iterable[tuple[str, str]] = ()) -> list[PastedCharacter]:
    """Reads the characters in a text. `accepted` pairs what was written with the name that the user chose for it."""
    campaign, tongue = member.campaign, LANGUAGES.accepting(accepted)
    found: list[PastedCharacter] = pasting_of(campaign).read(member, tongue, text)
    names = set(map(tongue.folded, campaign.characters.filter(status="active").values_list("name", flat=True)))
    for each in found:
        if tongue.folded(each.draft.name) in names:
            each.draft.remark(phrase("The party has a character of this name already. This will be another."))
        names.add(tongue.folded(each.draft.name))
    return found


def _bring_in(member: Member, pasted: PastedCharacter) -> Character:
    draft, character = pasted.draft, create(member, pasted.draft.name)
    with changing(member, character):
        character.biography, character.notes = draft.stories.get("biography", ""), draft.notes
        told = pasting_of(member.campaign).fill_in(member, character, pasted)
    if pasted.kit.things:
        with inventory_transaction(member) as desk:
            desk[character.inventory_id] = pasted.belongings.packed(desk.own(character.inventory_id))
            desk.enter(Dealing(kind="kit"), quietly=True)
    news.tell(member, told)
    return character


def bring_in(member: Member, text: str, accepted: Iterable[tuple[str, str]] = ()) -> list[Character]:
    """Creates all the characters in the text for this member, or none of them."""
    with writing(require_player(member)):
        found = read(member, text, accepted)
        if any(each.draft.is_faulty for each in found):
            raise Refusal(phrase("Nothing was brought in. Mend the problems first."))
        return [_bring_in(member, each) for each in found]
