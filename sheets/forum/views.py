from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import signed_in
from campaigns.rules.forum import Heading
from campaigns.rules.phrases import phrase
from campaigns.views.forum import Secrets, copy_page, wants_secrets
from sheets.access import sheet_for
from sheets.forum import la_rochelle, old_world
from sheets.forum.parts import story
from sheets.old_world.standing import standings_of, still_being_made
from sheets.page import SheetFeed

NOTES = Secrets(phrase("With the private notes"), phrase("This copy holds the private notes."))


@signed_in
@require_safe
def copy(request: HttpRequest, character_id: str) -> HttpResponse:
    member, character = sheet_for(request, character_id)
    if not member.campaign.is_old_world:
        figures = la_rochelle.sheet(member.campaign, character)
    elif standing := standings_of(member.campaign, [character]).get(character.pk):
        figures = old_world.sheet(standing)
    else:
        return copy_page(request, member, character, (), empty=still_being_made(character).reason)
    has_notes = SheetFeed.of(member, character).reads_notes and bool(character.notes)
    post = [Heading(character.name), *figures, *story(character, with_notes=has_notes and wants_secrets(request))]
    return copy_page(request, member, character, post, secrets=NOTES if has_notes else None)
