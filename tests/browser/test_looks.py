"""Each kind of page fits a phone, in both languages, and passes axe in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import DESK, PHONE


def address_of(person, link):
    return person.page.get_by_role("link", name=link).first.get_attribute("href")


def addresses(gm):
    found = ["/", "/accounts/login/", "/accounts/password/", "/accounts/notices/", "/accounts/all/"]
    gm.follow("The Siege of La Rochelle")
    campaign = gm.page.url
    found += [campaign + page for page in ("", "people/", "house-rules/", "weapons/", "weapons/sword/", "bestiary/")]
    found += [campaign + page for page in ("bestiary/knight/", "encounters/new/", "by-post/", "log/")]
    links = ("Renaud the Rider", "The breach", "A duel", "Night raid")
    found += [address_of(gm, name) for name in links]
    gm.page.goto("/")
    gm.follow("The Road to Grünwald")
    campaign, greta = gm.page.url, address_of(gm, "Greta Falkner")
    found += [campaign + page for page in ("party/", "compendium/", "compendium/careers/captain/edit/")]
    found += [campaign + "bestiary/", campaign + "bestiary/orc/", address_of(gm, "Ambush on the forest road")]
    found += [campaign + "journal/", campaign + "journal/notes/new/", greta + "forum/"]
    found += [greta + page for page in ("advance/", "career/", "paths/?goal=captain")]
    return [*found, address_of(gm, "Ilvarin Dawnmere")]


@pytest.mark.parametrize(("device", "theme", "locale"), [(PHONE, "light", "ru-RU"), (DESK, "dark", "en-GB")])
def test_pages_fit_and_can_be_read(visit, device, theme, locale):
    # The policy would stop axe's own script.
    gm = visit("gm", device=device, color_scheme=theme, locale=locale, bypass_csp=True)
    faults = []
    for address in addresses(gm):
        gm.page.goto(address)
        if gm.page.evaluate("document.documentElement.scrollWidth") > device["viewport"]["width"]:
            faults.append((address, "scrolls sideways"))
        for violation in Axe().run(gm.page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults.append((address, violation["id"], violation["nodes"][0]["html"]))
    assert faults == []
