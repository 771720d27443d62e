"""`muster import`: previews a file of careers, goods or foes, and brings it into a campaign."""

import json
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.utils import translation

from campaigns.imports import files
from common.errors import Refusal
from common.games import FOLDERS
from common.json_files import of_system
from common.phrases import joined, phrase, translate_with
from common.tables.preview import CHANGES, Preview, Problem
from common.tables.schemas import CatalogueSchema
from common.web.languages import LANGUAGES
from config.commands.fights import MALFORMED, REFUSED, printable
from config.commands.startup import start_on_existing
from config.environment import LOCALE

# Where a game keeps each kind of catalogue: the app, and the module of its rules that has `shipped`.
KINDS = {"careers": ("sheets", "career_schema"), "goods": ("economy", "goods_schema"), "foes": ("combat", "foes")}
NO_CATALOGUE = phrase("This game has no catalogue of that kind.")


def shipped_schemas(kind: str) -> dict[str, Callable[[], CatalogueSchema[Any]]]:
    """Maps each game that has this kind of catalogue to a maker of it. The game registered last comes first."""
    app, module = KINDS[kind]
    schemas: dict[str, Callable[[], CatalogueSchema[Any]]] = {}
    for game, folder in reversed(FOLDERS.items()):
        rules = f"{folder.format(app=app)}.rules"
        if find_spec(rules) and find_spec(f"{rules}.{module}"):
            schemas[game] = partial(import_module(f"{rules}.{module}").shipped, LANGUAGES)
    return schemas


def _start_without_data() -> None:
    """Starts only Django's translations, since the usual settings would make a data folder."""
    if not settings.configured:
        settings.configure(LANGUAGES=[("en", ""), ("ru", "")], LANGUAGE_CODE="en", LOCALE_PATHS=[LOCALE])
        django.setup()
    translate_with(translation.gettext)


def _contents(path: Path) -> bytes:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            return file.read(files.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(phrase("The file cannot be read: {reason}", reason=of_system(error))) from None


def _against_shipped(kind: str, game: str | None, data: bytes, accepts: Callable[[str], bool]) -> tuple[str, Preview]:
    """Previews for the game that knows most of the headings, then finds the fewest problems, then comes first."""
    games = {name: make for name, make in shipped_schemas(kind).items() if game in (None, name)}
    if not games:
        raise Refusal(NO_CATALOGUE)
    known = {name: files.headings_known(make(), data) if len(games) > 1 else 0 for name, make in games.items()}
    best = (name for name in games if known[name] == max(known.values()))
    previews = {name: files.preview_of(games[name](), data, accepts) for name in best}
    return min(previews.items(), key=lambda each: len(each[1].problems))


def _into_campaign(
    campaign_id: str, kind: str, contents: bytes, accepts: Callable[[str], bool], *, dry_run: bool
) -> tuple[str, Preview]:
    """Imports as the campaign's GM would, and returns its game and the preview."""
    # These can be loaded only once Django has started.
    from campaigns import hooks
    from campaigns.imports.importers import import_rows
    from campaigns.models import Campaign, Member, Role

    gm = Member.objects.select_related("campaign").filter(campaign=campaign_id, role=Role.GM).first()
    if gm is None:
        known = joined(f"{each.pk} ({each.name})" for each in Campaign.objects.order_by("name")[:50]) or "—"
        raise Refusal(phrase("There is no campaign “{id}”. These exist: {known}.", id=campaign_id, known=known))
    if (importer := hooks.importers(gm.campaign.game).get(kind)) is None:
        raise Refusal(NO_CATALOGUE)
    schema = importer.schema(gm)
    preview = files.preview_of(schema, contents, accepts)
    if not (dry_run or preview.faults):
        import_rows(gm, importer, schema, preview)
    return gm.campaign.game, preview


def _problem(problem: Problem) -> dict[str, Any]:
    place = {"sheet": problem.sheet, "row": problem.row, "column": problem.column, "name": problem.name}
    suggestion = problem.near_miss[1] if problem.near_miss else None
    return place | {"cause": str(problem.cause), "suggestion": suggestion, "blocks": problem.blocks}


def _as_json(kind: str, game: str | None, preview: Preview, imported: bool) -> str:
    records = [
        {
            "name": item.name,
            "sheet": item.sheet,
            "row": item.row,
            "change": item.change,
            "fields": {each.key: each.value for each in item.details},
        }
        for item in preview.items
    ]
    return json.dumps(
        {
            "kind": kind,
            "game": game,
            "imported": imported,
            "records": records,
            "linked": [each.name for each in preview.linked],
            "problems": [*map(_problem, preview.problems)],
            "remarks": [*map(_problem, preview.remarks)],
        }
    )


def _readable(preview: Preview, imported: bool) -> list[object]:
    lines: list[object] = []
    for item in (*preview.items, *preview.linked):
        lines.append(f"{item.name} [{CHANGES[item.change]}]")
        for each in item.details if item.change != "unchanged" else ():
            if each.was is not None:
                lines.append(f"    {each.label}: {each.was or '—'} → {each.value or '—'}")
            elif item.change == "new":
                lines.append(f"    {each.label}: {each.value}")
    for title, listed in preview.troubles:
        lines += ["", f"{title}:", *(f"    {each}" for each in listed)]
    counts = ", ".join(f"{label}: {count}" for label, count in preview.counts)
    return [*lines, "", counts, phrase("Imported") if imported else phrase("Nothing was imported.")]


def run(
    kind: str,
    path: Path,
    *,
    dry_run: bool,
    as_json: bool,
    game: str | None,
    campaign: str | None,
    data: Path | None,
    accept_suggestions: bool,
    language: str,
) -> int:
    if campaign is None and not dry_run:
        print("muster: give --campaign ID to import into a campaign, or --dry-run for a preview.", file=sys.stderr)
        return MALFORMED
    if campaign is None:
        _start_without_data()
    else:
        try:
            start_on_existing(data)
        except SystemExit as stop:
            # Its own status would be that of a file with faults.
            print(stop, file=sys.stderr)
            return MALFORMED
    with translation.override(language):
        imported = False
        try:
            contents, accepts = _contents(path), lambda _written: accept_suggestions
            if campaign is None:
                game, preview = _against_shipped(kind, game, contents, accepts)
            else:
                game, preview = _into_campaign(campaign, kind, contents, accepts, dry_run=dry_run)
                imported = bool(preview.changes or preview.linked) and not (dry_run or preview.faults)
            status = REFUSED if preview.faults else 0
        except Refusal as refusal:
            print(printable(f"{path}: {refusal.reason}"), file=sys.stderr)
            preview, status = Preview(problems=(Problem(refusal.reason),)), MALFORMED
        if as_json:
            print(_as_json(kind, game, preview, imported))
        elif status != MALFORMED:
            print(*(printable(str(line)) for line in _readable(preview, imported)), sep="\n")
    return status
