"""A map's page and stream, what is done on it, and the GM's dialogs."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from adventures.maps import fights, services
from adventures.maps.forms import NewMapForm, PictureForm, PinForm, SettingsForm, TokensForm
from adventures.maps.importing import Imported, Squares, read_upload
from adventures.maps.models import Map
from adventures.maps.pages import MapFeed
from adventures.maps.reading import layout_for, map_by_id, maps_for, stored_tile
from adventures.maps.rules import Pin
from adventures.notes.links import Links
from campaigns.access import gm_of, member_of, require_gm, require_player, signed_in
from campaigns.editing import editing, merged
from campaigns.live.feeds import rendering
from campaigns.live.streaming import open_stream
from campaigns.models import Member
from campaigns.responses import cleaned, htmx_ok, idempotent, redirect_to
from combat.maps import pointing
from combat.maps.backdrop import known_cells, tile_response
from combat.maps.strokes import Stroke
from combat.panel_input import UNKNOWN
from combat.rules.battlefield import Battlefield, Fog, cell_name
from common.errors import Refusal
from common.phrases import phrase

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def _map_for(request: HttpRequest, campaign_id: str, map_id: str) -> tuple[Member, Map]:
    member, record = member_of(request, campaign_id), map_by_id(campaign_id, map_id)
    if record is None or not (member.is_gm or record.shown):
        raise Http404
    return member, record


def _map_to_run(request: HttpRequest, campaign_id: str, map_id: str) -> tuple[Member, Map]:
    member, record = _map_for(request, campaign_id, map_id)
    return require_gm(member), record


def _squares(values: dict[str, Any]) -> Squares:
    return Squares(values["side"], values["left"] or 0, values["top"] or 0)


@signed_in
@require_safe
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    member = member_of(request, campaign_id)
    maps = sorted(maps_for(member).defer("stored"), key=lambda it: (member.is_gm and it.shelved, it.name.casefold()))
    return render(request, "maps/index.html", {"member": member, "maps": maps})


@signed_in
@get_or_post
def new(request: HttpRequest, campaign_id: str) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    if request.method != "POST":
        form = NewMapForm(gm=gm)
        main, lining_up = (
            [form[name] for name in names.split()] for names in ("file name within fog width height", "side left top")
        )
        return render(request, "maps/new.html", {"member": gm, "main": main, "lining_up": lining_up})
    values = cleaned(NewMapForm(request.POST, request.FILES, gm=gm))
    if upload := values["file"]:
        ground = read_upload(upload, upload.size, _squares(values), values["width"])
    else:
        ground = Imported(Battlefield(width=values["width"], height=values["height"]), {})
    fog = None if values["fog"] == "off" else Fog(mode=values["fog"])
    with idempotent(request):
        record = services.create(gm, values["name"], ground, within=values["within"], fog=fog)
    return redirect_to(request, record.get_absolute_url())


@signed_in
@get_or_post
def picture(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm, record = _map_to_run(request, campaign_id, map_id)
    if request.method != "POST":
        file, *lining_up = PictureForm()
        return render(request, "maps/new.html", {"member": gm, "map": record, "main": [file], "lining_up": lining_up})
    values, field = cleaned(PictureForm(request.POST, request.FILES)), record.layout.map
    if not (cut := read_upload(values["file"], values["file"].size, _squares(values), field.width, field.height).tiles):
        raise Refusal(phrase("That file has no picture in it."))
    with idempotent(request):
        services.replace_picture(gm, record, cut)
    return redirect_to(request, record.get_absolute_url())


def _feed(request: HttpRequest, member: Member, record: Map) -> MapFeed:
    if member.is_gm and request.GET.get("as") == "player":
        return MapFeed(member.campaign_id, record.pk, as_player=True)
    return MapFeed(member.campaign_id, record.pk, member.is_gm, member.leads)


@signed_in
@require_safe
def page(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    member, record = _map_for(request, campaign_id, map_id)
    feed = _feed(request, member, record)
    with rendering():
        frame = feed.frame()
    context = {"member": member, "map": record, "frame": frame, "leads": feed.leads, "as_player": feed.as_player}
    return render(request, "maps/page.html", context | {"bar": frame["map-bar"]})


@signed_in
@require_safe
def stream(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    member, record = _map_for(request, campaign_id, map_id)
    return open_stream(request, _feed(request, member, record), member)


@signed_in
@require_safe
def tile(request: HttpRequest, campaign_id: str, map_id: str, **address: str) -> HttpResponse:
    member, record = _map_for(request, campaign_id, map_id)
    known = known_cells(record.layout.map, gm=member.is_gm)
    return tile_response(record.backdrop, known, partial(stored_tile, record.pk), lambda: 0, **address)


@signed_in
@require_POST
def stroke(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    member, record = _map_for(request, campaign_id, map_id)
    with idempotent(request):
        text = services.use_tool(require_player(member), record, Stroke(request.POST, member.campaign.game))
    return htmx_ok(text=text)


@signed_in
@require_safe
def measure(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    member, record = _map_for(request, campaign_id, map_id)
    layout = layout_for(record, gm=member.is_gm)
    return pointing.measured(request.GET, member.campaign.game, layout.map, layout.tokens)


@signed_in
@require_POST
def ping(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    services.ping(*_map_for(request, campaign_id, map_id), request.POST)
    return htmx_ok()


@signed_in
@require_POST
def run(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    """Does what one of the buttons over the map says."""
    gm, record = _map_to_run(request, campaign_id, map_id)
    with idempotent(request):
        match do := request.POST.get("do"):
            case "show":
                services.show(gm, record)
                return htmx_ok(text=phrase("The map is on the stage."))
            case "pause" | "resume":
                services.describe(gm, record, paused=do == "pause")
            case "fight" | "prepare":
                return redirect_to(request, fights.start(gm, record, at_once=do == "fight").get_absolute_url())
            case "undo":
                services.undo(gm, record, request.POST.get("change", ""))
            case "release":
                services.describe(gm, record, fight=None)
            case "windows" | "doors":
                services.settle_windows(gm, record, as_doors=do == "doors")
            case "delete":
                services.delete(gm, record)
                return redirect_to(request, reverse("maps", args=[campaign_id]))
            case _:
                raise Refusal(UNKNOWN)
    return htmx_ok()


@signed_in
@get_or_post
def settings(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm, record = _map_to_run(request, campaign_id, map_id)
    if request.method != "POST":
        return render(request, "maps/settings.html", {"map": record, "form": SettingsForm(gm=gm, initial=vars(record))})
    with editing(request, gm):
        record.refresh_from_db()
        data = merged(request, SettingsForm(gm=gm, initial=vars(record)))
        services.describe(gm, record, **cleaned(SettingsForm(data, gm=gm, initial=vars(record))))
    return htmx_ok()


@signed_in
@get_or_post
def tokens(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm, record = _map_to_run(request, campaign_id, map_id)
    at = pointing.cell_in(request.POST or request.GET, record.layout.map)
    if request.method != "POST":
        context = {"form": TokensForm(gm=gm, auto_id="token_%s"), "at": at, "place": cell_name(at)}
        return render(request, "maps/tokens.html", context)
    values = cleaned(TokensForm(request.POST, gm=gm))
    with idempotent(request):
        services.place(gm, record, at=at, **values)
    return htmx_ok()


@signed_in
@get_or_post
def pin(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    gm, record = _map_to_run(request, campaign_id, map_id)
    at = pointing.cell_in(request.POST or request.GET, record.layout.map)
    with editing(request, gm):
        record.refresh_from_db()
        old = next((asdict(each) for each in record.layout.pins if each.at == at), {})
        stored = PinForm(gm=gm, initial=old, auto_id="pin_%s")
        if request.method != "POST":
            return render(request, "maps/pin.html", {"form": stored, "at": at, "place": cell_name(at)})
        values = None if "remove" in request.POST else cleaned(PinForm(merged(request, stored), gm=gm, initial=old))
        services.set_pin(gm, record, at, Pin(at=at, **values) if values else None)
    return htmx_ok()


@signed_in
@require_safe
def open_pin(request: HttpRequest, campaign_id: str, map_id: str) -> HttpResponse:
    """Leads to what a pin opens: into the drawer if it has one, or else to its page."""
    gm, record = _map_to_run(request, campaign_id, map_id)
    at = pointing.cell_in(request.GET, record.layout.map)
    target = Links(gm).records.get(next((each.ref for each in record.layout.pins if each.at == at), ""))
    if target is None:
        raise Refusal(phrase("What this leads to is no longer here."))
    return redirect(f"{target.url}?drawer") if target.has_drawer else redirect_to(request, target.url)
