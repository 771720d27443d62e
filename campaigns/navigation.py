"""A campaign's sections, the tabs in each, and which of them a page belongs to."""

from typing import NamedTuple

from django.urls import reverse

from campaigns import hooks
from campaigns.games import game_of
from campaigns.models import Member
from common.phrases import Text, phrase

# The label and icon of each.
SECTIONS = {
    "play": (phrase("Play"), "die"),
    "party": (phrase("Party"), "party"),
    "journal": (phrase("Journal"), "journal"),
    "library": (phrase("Library"), "library"),
    "market": (phrase("Market"), "market"),
    "settings": (phrase("Settings"), "settings"),
}
# Pages whose addresses are not under their campaign's, by the first part of the address.
ELSEWHERE = {"characters": "party", "inventories": "party", "entries": "journal", "shops": "market"}


class Link(NamedTuple):
    label: Text
    url: str
    current: bool = False
    icon: str = ""


class Navigation(NamedTuple):
    sections: list[Link]
    settings: Link
    # Those of the current section.
    tabs: list[Link]
    title: Text


def tabs_of(member: Member) -> dict[hooks.Tab, str]:
    """Returns the address of each tab that the member may open."""
    offered = [*game_of(member.campaign).tabs, *(tab for each in hooks.extensions() for tab in each.tabs)]
    allowed = (tab for tab in sorted(offered, key=lambda tab: tab.position) if member.is_gm or not tab.gm_only)
    return {tab: reverse(tab.page, args=[member.campaign_id]) for tab in allowed}


def navigation(member: Member, path: str) -> Navigation:
    tabs = tabs_of(member)
    above = [tab for tab, url in tabs.items() if path == url or (tab.section != "play" and path.startswith(url))]
    here = max(above, key=lambda tab: len(tabs[tab]), default=None)
    section = here.section if here else ELSEWHERE.get(path.split("/")[1])
    *sections, settings = (
        Link(label, next(url for tab, url in tabs.items() if tab.section == key), key == section, icon)
        for key, (label, icon) in SECTIONS.items()
    )
    beside = [Link(tab.label, url, tab == here) for tab, url in tabs.items() if tab.section == section]
    return Navigation(sections, settings, beside if len(beside) > 1 else [], here.label if here else "")
