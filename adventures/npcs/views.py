"""The NPCs' pages, and what a GM does on a card."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string, select_template
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adventures.games import Opponent, game_of
from adventures.models import Npc
from adventures.notes.links import Links
from adventures.npcs import fights, pages, services
from adventures.npcs.forms import NewNpcForm, NpcForm, OwnNoteForm, RollForm, SecretsForm
from adventures.npcs.reading import listed_for, name_for, npcs_for
from adventures.responses import drawer, drawer_or_page, in_drawer
from adventures.scenes.buttons import form_of
from campaigns.access import gm_of, member_of, require_gm, require_player, signed_in
from campaigns.editing import editing, merged
from campaigns.log import story_of
from campaigns.models import Member
from campaigns.portraits.views import edit_portrait
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from campaigns.services.rolls import SecureDice, check_all_used, dice_for
from campaigns.services.writing import writing
from combat.bestiary import Entry
from combat.games import game_of as combat_game_of
from common import ids
from common.dice import read_modifier
from common.phrases import Text, joined, phrase


def _npc_for(request: HttpRequest, campaign_id: str, npc_id: str) -> tuple[Member, Npc]:
    member = member_of(request, campaign_id)
    return member, get_object_or_404(npcs_for(member), pk=npc_id)


def _gms_npc(request: HttpRequest, campaign_id: str, npc_id: str) -> tuple[Member, Npc]:
    member, npc = _npc_for(request, campaign_id, npc_id)
    return require_gm(member), npc


def _changed(
    request: HttpRequest, member: Member, npc: Npc, text: Text = "", used: tuple[str, ...] = ()
) -> HttpResponse:
    npc.refresh_from_db()
    return htmx_ok(pages.card(Links(member), npc, in_drawer=in_drawer(request)), text=text, used=used)


@signed_in
@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    faces = [pages.face_for(member, each) for each in listed_for(member)]
    context = {
        "member": member,
        "faces": [each for each in faces if not each.get("shelved")],
        "shelved": [each for each in faces if each.get("shelved")],
    }
    return render(request, "adventures/npcs/index.html", context)


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    member, npc = _npc_for(request, campaign_id, npc_id)
    if "card" in request.GET:
        return HttpResponse(pages.card(Links(member), npc))
    title = name_for(member, npc)
    return drawer_or_page(request, member, title, lambda inside: pages.card(Links(member), npc, in_drawer=inside))


def _made(gm: Member, values: dict[str, Any]) -> Npc:
    (kind, _colon, key), name, within = values["source"].partition(":"), values["name"], values["within"]
    if kind == "foe":
        return services.from_foe(gm, key, name, within=within)
    if kind == "career":
        return services.from_career(gm, values["race"], key, name, within=within)
    if kind == "character":
        return services.from_character(gm, gm.campaign.characters.get(pk=key), within=within)
    return services.create(
        gm, name or services.generated_name(gm.campaign, values.get("race", ""), SecureDice()), within=within
    )


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if request.method != "POST":
        context = {"member": gm, "form": NewNpcForm(gm, initial=request.GET.dict())}
        return drawer_or_page(
            request, gm, _("New NPC"), lambda _drawer: render_to_string("adventures/npcs/new.html", context), live=False
        )
    with idempotent(request), writing(gm):
        npc = _made(gm, cleaned(NewNpcForm(gm, request.POST)))
    if in_drawer(request):
        return drawer(pages.card(Links(gm), npc, in_drawer=True), f"{npc.get_absolute_url()}?drawer")
    return redirect_to(request, npc.get_absolute_url())


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    with editing(request, gm):
        npc.refresh_from_db()
        links = Links(gm)
        initial = {name: getattr(npc, name) for name in NpcForm.base_fields} | {"known": links.to_edit(npc.known)}
        initial |= {"purse": "", "belongings": ""} if services.is_looted(npc) else {}
        texts = {each.pk: links.to_edit(each.text) for each in npc.secrets.all()}
        sent = [name.removeprefix("secret-") for name in request.POST if name.startswith("secret-")]
        # A secret that another GM has removed counts as emptied, so that its new wording is not dropped unasked.
        shown = texts | {key: "" for key in sent[: services.MAX_SECRETS] if key not in texts}
        stored = [NpcForm(gm, initial=initial), SecretsForm(shown)]
        if request.method != "POST":
            context = {"member": gm, "npc": npc, "form": stored[0], "secrets": stored[1], "forms": stored}
            return render(request, "adventures/npcs/edit.html", context)
        data = merged(request, *stored)
        details = cleaned(NpcForm(gm, data, initial=initial))
        # The secrets go first, since their links were typed with the old name.
        for key, text in cleaned(SecretsForm(shown, data)).items():
            if key in sent and text.replace("\r\n", "\n") != shown[key]:
                services.write_secret(gm, npc, text, key if key in texts else "")
        services.describe(gm, npc, **details)
    return redirect_to(request, npc.get_absolute_url())


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def figures(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    """Edits an NPC's figures in the bestiary's own form. Their wounds stay."""
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    game, combat = game_of(gm.campaign), combat_game_of(gm.campaign)
    with editing(request, gm):
        npc.refresh_from_db()
        hurt = npc.stored and fights.profile_of(npc)
        entry = Entry(npc.pk, npc.name, game.with_health(hurt, 10**6), "") if hurt else None
        stored = combat.bestiary.foe_form(campaign_id, entry)
        stored.initial["name"] = npc.name
        if request.method != "POST":
            context = {
                "member": gm,
                "npc": npc,
                "form": stored,
                "forms": stored,
                "foe_page": select_template(combat.ui.template("foe.html")),
            }
            return render(request, "adventures/npcs/figures.html", context)
        form = combat.bestiary.foe_form(campaign_id, entry, merged(request, stored))
        services.describe(gm, npc, name=cleaned(form)["name"])
        services.set_figures(gm, npc, game.with_wounds_of(form.profile, hurt) if hurt else form.profile)
    return redirect_to(request, npc.get_absolute_url())


@signed_in
@require_POST
def change(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    """Does what one of the card's small buttons asks."""
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    asked = {name: request.POST[name] == "yes" for name in ("met", "unmasked", "shelved") if name in request.POST}
    with idempotent(request):
        if "show" in request.POST:
            services.show(gm, npc)
        elif "loot" in request.POST:
            services.hand_over_belongings(gm, npc)
        elif "health" in request.POST:
            health = forms.IntegerField(label=_("Health"), min_value=-99, max_value=9999)
            services.set_health(gm, npc, cleaned(form_of(request.POST, health=health))["health"])
        elif "shelved" in asked:
            services.describe(gm, npc, shelved=asked["shelved"])
        else:
            services.disclose(gm, npc, **asked)
    return _changed(
        request, gm, npc, phrase("It is in the party’s pot.") if "loot" in request.POST else "", ("health",)
    )


@signed_in
@require_POST
def secret(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    key = ids.as_sent(request.POST.get("reveal") or request.POST.get("hide", ""))
    with idempotent(request):
        if "reveal" in request.POST or "hide" in request.POST:
            services.reveal(gm, npc, key, revealed="reveal" in request.POST)
            return _changed(request, gm, npc)
        services.write_secret(gm, npc, request.POST.get("secret", ""))
    return _changed(request, gm, npc, used=("secret",))


@signed_in
@require_POST
def roll(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    """Rolls for an NPC, alone or against a character. The log names them as the players know them."""
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    game = game_of(gm.campaign)
    with idempotent(request), writing(gm) as campaign:
        npc.refresh_from_db()
        profile = fights.profile_of(npc)
        values = cleaned(RollForm(gm, game.abilities(campaign, profile), request.POST))
        modifier, hidden = read_modifier(values["modifier"], game.max_modifier), values["secret"]
        opponent, text = Opponent(npc.public_name, profile, values["test"]), phrase("It is in the log.")
        if not (hidden or npc.met):
            services.disclose(gm, npc, met=True)
        if values["against"]:
            game.oppose(gm, opponent, values["against"], values["their_test"], modifier, secret=hidden)
            return _changed(request, gm, npc, text)
        entry = game.roll_for(gm, opponent, modifier, dice := dice_for(gm, request.POST.get("die", "")), secret=hidden)
        check_all_used(dice)
    return _changed(request, gm, npc, joined(story_of(entry).lines, " "), ("die",))


@signed_in
@require_POST
def join_fight(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    gm, npc = _gms_npc(request, campaign_id, npc_id)
    key = request.POST.get("encounter", "")
    encounter = get_object_or_404(gm.campaign.encounters, pk=ids.as_sent(key)) if key else None
    with idempotent(request):
        encounter = fights.join(gm, npc, encounter, ally="ally" in request.POST, hidden="hidden" in request.POST)
    return redirect_to(request, encounter.get_absolute_url())


@signed_in
@require_POST
def own_note(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    member, npc = _npc_for(request, campaign_id, npc_id)
    with editing(request, require_player(member)):
        values = cleaned(OwnNoteForm(merged(request, pages.own_note_form(member, npc))))
        services.keep_own_note(member, npc, values["text"])
    context = {"member": member, "npc_id": npc.pk, "form": pages.own_note_form(member, npc)}
    return htmx_ok(render_to_string("adventures/npcs/own_note.html", context), text=phrase("Saved."), used=["text"])


@signed_in
@require_http_methods(["GET", "HEAD", "POST"])
def portrait(request: HttpRequest, campaign_id: str, npc_id: str) -> HttpResponse:
    return edit_portrait(request, *_gms_npc(request, campaign_id, npc_id))
