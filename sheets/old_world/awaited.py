"""What Old World sheets wait for: called tests, ordeals, Fate, and the GM's word on a career."""

from collections.abc import Iterator
from dataclasses import replace

from django.urls import reverse

from campaigns.hooks import Awaited, Question
from campaigns.models import Campaign, Member, Wait
from common.errors import Refusal
from common.phrases import phrase
from sheets.awaited import played_in
from sheets.models import Character, SkillTest
from sheets.old_world.rules.adventurer import Adventurer
from sheets.old_world.rules.ordeals import ordeals_due
from sheets.old_world.rules.profile import Profile, can_try, names_of
from sheets.old_world.services import harm, rolls
from sheets.old_world.stored import compendium_of


def awaited(campaign: Campaign) -> Iterator[Awaited]:
    called: dict[str, list[SkillTest]] = {}
    for test in SkillTest.objects.filter(character__campaign=campaign, stored__isnull=True):
        called.setdefault(test.character_id, []).append(test)
    party = ((each, each.sheet) for each in campaign.characters.in_the_party().briefly())
    busy = [
        (each, sheet) for each, sheet in party if isinstance(sheet, Adventurer) and _is_busy(sheet, each.pk in called)
    ]
    if busy:
        book, players = compendium_of(campaign.pk), played_in(campaign.pk)
        for character, sheet in busy:
            yield from _on_sheet(
                character, Profile(sheet, book), called.get(character.pk, []), players.get(character.pk)
            )


def _is_busy(sheet: Adventurer, called: bool) -> bool:
    asks = bool(sheet.plan and sheet.plan.asked)
    return not sheet.body.dead and (called or asks or sheet.body.doomed or bool(ordeals_due(sheet)))


def _on_sheet(character: Character, profile: Profile, tests: list[SkillTest], player: int | None) -> Iterator[Awaited]:
    """Lists what his sheet prompts for. In a fight, Fate is asked there, and ordeals wait for its end."""
    sheet, book = profile.sheet, profile.book
    his = Awaited(kind="", subject=character.pk, who=character.name, player=player, path=character.get_absolute_url())
    if sheet.plan and sheet.plan.asked:
        request = replace(his, kind="career", player=None, path=reverse("career", args=[character.pk]))
        yield replace(request, occasion=sheet.plan.career, about=(book.careers[sheet.plan.career].label,))
    if sheet.body.doomed:
        yield from [] if character.encounter_id else [replace(his, kind="doom")]
        return
    for test in tests:
        if can_try(profile, test.test):
            yield replace(his, kind="test", occasion=test.pk, about=names_of(book, test.test))
    for ordeal in [] if character.encounter_id else ordeals_due(sheet):
        yield replace(his, kind=ordeal.kind, occasion=ordeal.id)


def _roll_test(gm: Member, wait: Wait) -> None:
    rolls.answer(gm, Character.objects.get(pk=wait.subject), wait.occasion)


def _roll_ordeal(gm: Member, wait: Wait) -> None:
    character = Character.objects.get(pk=wait.subject)
    due = ordeals_due(sheet) if isinstance(sheet := character.sheet, Adventurer) else []
    if (ordeal := next((each for each in due if each.id == wait.occasion), None)) is None:
        raise Refusal(rolls.OVER, "tests")
    rolls.face(gm, character, ordeal)


def _spend_fate(gm: Member, wait: Wait) -> None:
    harm.meet_fate(gm, Character.objects.get(pk=wait.subject), spend=True)


QUESTIONS = {
    "test": Question(phrase("a test to roll"), phrase("The app rolls it."), _roll_test),
    "sanity": Question(phrase("a test of sanity"), phrase("The app rolls it."), _roll_ordeal),
    "limb": Question(phrase("a test to save a limb"), phrase("The app rolls it."), _roll_ordeal),
    "doom": Question(phrase("whether to spend Fate"), phrase("A Fate point is spent."), _spend_fate),
    "career": Question(phrase("a request for a new career")),
}
