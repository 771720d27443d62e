"""The Russian catalogue, and the two ways in which it reaches a reader."""

import json
import re

import polib
import pytest
from django.urls import reverse
from django.utils import translation

from common import phrases
from config.cli import main
from config.environment import LOCALE

ENTRIES = list(polib.pofile(str(LOCALE / "ru" / "LC_MESSAGES" / "django.po")))


def translations(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def placeholders(text):
    """A stray brace counts as one, since it would break `str.format`."""
    return set(re.findall(r"\{\w+\}|[{}]|%\(\w+\)[sd]|%[sd%]", text))


@pytest.fixture(autouse=True)
def keep_the_language(monkeypatch):
    """A replay installs its own translator and a request activates its language; neither may outlive the test."""
    monkeypatch.setattr(phrases, "_translate", phrases._translate)
    with translation.override("en"):
        yield


def test_every_entry_is_translated():
    assert ENTRIES
    assert [entry.msgid for entry in ENTRIES if not all(map(str.strip, translations(entry)))] == []


def test_no_entry_is_fuzzy_or_obsolete():
    assert [entry.msgid for entry in ENTRIES if entry.fuzzy or entry.obsolete] == []


def test_every_translation_has_the_placeholders_of_its_source():
    unlike = [
        entry.msgid
        for entry in ENTRIES
        for text in translations(entry)
        if placeholders(text) != placeholders(entry.msgid_plural or entry.msgid)
    ]
    assert unlike == []


def test_a_replay_in_russian_prints_a_russian_log(tmp_path, capsys):
    lunge = {"by": "anne", "do": "lunge", "target": "bert", "dice": [1]}
    fighters = [
        {"id": "anne", "name": "Анна", "side": "players", "at": [5, 5], "weapon": "sword"},
        {"id": "bert", "name": "Берт", "side": "foes", "at": [6, 5]},
    ]
    path = tmp_path / "fight.json"
    path.write_text(json.dumps({"format": 1, "rules": "la-rochelle", "fighters": fighters, "commands": [lunge, lunge]}))
    assert main(["replay", "--language", "ru", str(path)]) == 1
    log = capsys.readouterr().out
    assert "Анна → Берт: выпад (Меч, тело) — попадание. к10 1 ≤ 3 (30%)" in log
    assert "Команда 2 отклонена" in log
    assert re.findall(r"[A-Za-z]+", log) == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("accepted", "language", "heading"),
    [("ru-RU,ru;q=0.9,en;q=0.8", "ru", "Войти"), ("en-GB,en;q=0.9,ru;q=0.8", "en", "Sign in"), ("fr", "en", "Sign in")],
)
def test_the_sign_in_page_follows_the_language_of_the_browser(client, accepted, language, heading):
    page = client.get(reverse("login"), headers={"Accept-Language": accepted}).text
    assert f'lang="{language}"' in re.findall(r"<html[^>]*>", page)[0]
    assert f"<h1>{heading}</h1>" in page
