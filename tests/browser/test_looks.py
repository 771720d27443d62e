"""Each kind of page fits a phone, in both languages, and passes axe in both themes."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.chromium import DESK, PHONE


def addresses(gm):
    found = ["/", "/accounts/login/", "/accounts/password/", "/accounts/all/"]
    gm.follow("The Siege of La Rochelle")
    campaign = gm.page.url
    found += [campaign + page for page in ("", "people/", "house-rules/", "weapons/", "weapons/sword/", "bestiary/")]
    found += [campaign + page for page in ("bestiary/knight/", "encounters/new/", "log/")]
    links = ("Renaud the Rider", "The breach", "A duel", "Night raid")
    return found + [gm.page.get_by_role("link", name=name).first.get_attribute("href") for name in links]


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
