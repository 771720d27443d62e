"""What Safari on an iPhone cannot do, and what is slow to draw. No browser in the tests would show either."""

import re
from pathlib import Path

import pytest

from config.static import bundle

STYLES = sorted((Path(__file__).parents[1] / "static" / "css").glob("*.css"))
FAULTS = {
    "give `content` first without its spoken form": r'(?:\{|[{;] (?!content)[^;{]*;) content: [^;]* / "";',
    "a change of :empty inside :has() is missed": r":has\([^(){]*(?::not\()?:empty",
    "vh counts the room under the toolbars, so use dvh": r"height: [^;]*\dvh",
    "the style of a line must be in text-decoration-style": r"text-decoration: \w+ \w",
    "it needs -webkit- too": r"(?m)^(?!.*-webkit-).* (?:user-select|hyphens|box-decoration-break):",
}


@pytest.mark.parametrize("advice", FAULTS)
def test_the_styles_avoid_what_safari_lacks(advice):
    assert STYLES
    assert [(file.name, found) for file in STYLES for found in re.findall(FAULTS[advice], file.read_text())] == []


@pytest.mark.parametrize("name", ["page.css", "encounter.css"])
def test_a_rule_under_has_names_a_class_or_an_id(name):
    """Chromium restyles every element that any such rule could end in, whenever anything changes in a fight."""
    selectors = ",".join(re.findall(r"([^{};]+)\{", bundle(name).plain.decode()))
    selectors = re.sub(r"\[[^\]]*\]", lambda found: ".data" if "data-" in found[0] else "", selectors)
    while found := re.search(r":([\w-]+)\(([^()]*)\)|\([^()]*\)", selectors):
        inner = found[2] or ""
        is_named = found[1] == "is" and all(map(ends_in_a_name, inner.split(",")))
        selectors = selectors.replace(found[0], ".named" * is_named + ":has" * (found[1] == "has" or ":has" in inner))
    slow = [
        each
        for each in selectors.split(",")
        if re.search(r":has\S*?(?:>| (?![+~]))", each) and not ends_in_a_name(each)
    ]
    assert (":has" in selectors, slow) == (True, [])


def ends_in_a_name(selector):
    return re.search(r"[.#][^ >+~]*$", selector)
