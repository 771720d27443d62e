"""Standing orders as people give them and call on them, and dice that fall as a test says."""

import secrets

import pytest

from tests.support.people import accepted, soup, url


def give(person, scene, label=None, **clauses):
    """In the encounter's dialog, for the subject whose entry in the list begins with `label`."""
    dialog = person.page("fight_orders", scene)
    if label and dialog.select_one("#orders-subject"):
        entries = {each.text: each["value"] for each in dialog.select("#orders-subject option")}
        key = entries.get(label) or next(key for text, key in entries.items() if text.startswith(label))
        dialog = person.page("fight_orders", scene, subject=key)
    return accepted(person.submit(dialog.select_one("#standing-orders"), **{"when": "answer"} | clauses))


def button(gm, scene, name, *parts):
    return gm.page("encounter", scene).select_one(f"[hx-post='{url(name, scene, *parts)}']")


def run(scene):
    return soup(accepted(scene.gm.submit(button(scene.gm, scene, "run_foes"))).text)


def play_for(scene, label):
    return accepted(scene.gm.submit(button(scene.gm, scene, "play_for", scene[label].id)))


def last_commands(scene):
    step = scene.encounter.steps.filter(kind="command", undone=False).latest("id")
    return [command.do for command in scene.encounter.engine.commands.load(step.commands)]


@pytest.fixture
def faces(monkeypatch):
    """What the app's own dice will show. Once these are used up, each shows its highest face."""
    coming = []
    monkeypatch.setattr(secrets, "randbelow", lambda sides: (coming.pop(0) if coming else sides) - 1)
    return coming
