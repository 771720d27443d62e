from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from campaigns.access import player_of, signed_in
from campaigns.models import Member
from campaigns.responses import error_response, htmx_ok, idempotent, redirect_to
from common.phrases import phrase
from sheets.fields import mark_of
from sheets.pasting import services
from sheets.pasting.reading import Card
from sheets.rules.pasted.draft import MAX_CHARACTERS, MAX_TEXT

MAX_ACCEPTED = 300
# Between what was written and the name that is accepted for it. No line that has been read holds one.
TAB = "\t"


def _preview(member: Member, text: str, accepted: dict[str, str]) -> tuple[str, str]:
    """Returns the preview's HTML, and a hash of the text and choices, so that only what was previewed is brought in."""
    pasting, found = services.pasting_of(member.campaign), services.read(member, text, accepted.items())
    cards = [Card(each.draft) if each.draft.is_faulty else pasting.card(member.campaign, each) for each in found]
    mark = mark_of(ascii([text, sorted(accepted.items())]))
    context = {
        "cards": cards,
        "faulty": any(card.draft.is_faulty for card in cards),
        "accepted": accepted,
        "mark": mark,
        "tab": TAB,
    }
    return render_to_string("sheets/pasting/preview.html", context), mark


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = player_of(request, campaign_id)
    if request.method != "POST":
        example = services.pasting_of(member.campaign).example
        context = {"member": member, "characters": MAX_CHARACTERS, "limit": MAX_TEXT, "example": example}
        return render(request, "sheets/pasting/page.html", context)
    text = request.POST.get("text", "").replace("\r\n", "\n")
    choices = [*request.POST.getlist("accepted"), *request.POST.getlist("accept")]
    pairs = (each[:200].partition(TAB) for each in choices[-MAX_ACCEPTED:])
    accepted = {} if "afresh" in request.POST else {written: name for written, _tab, name in pairs}
    preview, mark = _preview(member, text, accepted)
    if "apply" not in request.POST:
        return htmx_ok(preview)
    if request.POST["apply"] != mark:
        return error_response(
            request, phrase("The text has changed since the preview. Look at it again."), 409, preview
        )
    with idempotent(request):
        first, *others = services.bring_in(member, text, accepted.items())
    return redirect_to(request, (member.campaign if others else first).get_absolute_url(), used=["text"])
