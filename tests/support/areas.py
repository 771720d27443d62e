"""The areas of `tests.access`: each furnishes a campaign, and says who may use each of its URLs."""

import pkgutil
from importlib import import_module

import pytest
from django.urls import URLResolver, reverse

from config import urls
from tests import access
from tests.access import la_rochelle
from tests.support.factories import CampaignFactory

AREAS = {
    found.name: import_module(f"tests.access.{found.name}")
    for found in pkgutil.iter_modules(access.__path__)
    if found.name != "kinds"
}


only_la_rochelle = pytest.mark.parametrize("area", [la_rochelle], ids=["la_rochelle"])


def routes(patterns, outer=()):
    """The name of each URL, with the names of its parts."""
    for each in patterns:
        parts = (*outer, *each.pattern.regex.groupindex)
        yield from routes(each.url_patterns, parts) if isinstance(each, URLResolver) else [(each.name, parts)]


ROUTES = list(routes(urls.urlpatterns))


@pytest.fixture(params=AREAS)
def area(request):
    return AREAS[request.param]


@pytest.fixture
def campaign(database, area):
    return CampaignFactory(game=area.GAME)


@pytest.fixture
def world(area, gm, player, other_player):
    return area.furnish(gm, player, other_player) | {"table": area.TABLE}


def part_of(name, part, world):
    return world.get((name, part)) or world[part]


def address(name, world):
    return reverse(name, kwargs={part: part_of(name, part, world) for part in dict(ROUTES)[name]})


def fields_for(name, world):
    fields = world["table"][name].fields
    return fields(world) if callable(fields) else fields
