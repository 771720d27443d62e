"""The host's settings: what is refused, and in what words."""

import re
from pathlib import Path

import pytest

from config import databases, environment

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MUSTER_DATABASE_URL", "DATABASE_URL"),
        ("MUSTER_SECRET_KEY", "MUSTER_SECRET"),
        ("MUSTER_ULR", "MUSTER_URL"),
        ("MUSTER_DATA_DIR", "MUSTER_DATA"),
        ("MUSTER_ALLOWED_HOST", "MUSTER_ALLOWED_HOSTS"),
        ("MUSTER_PROXIES", "MUSTER_PROXY"),
        ("muster_url", "MUSTER_URL"),
    ],
)
def test_a_mistyped_name_is_refused_with_the_right_one(typed, meant):
    with pytest.raises(SystemExit) as stop:
        environment.check_names({typed: "hunter2"})
    assert str(stop.value) == f"muster: {typed} is not a setting. Did you mean {meant}?"


def test_a_name_like_none_of_ours_is_only_warned_of():
    given = dict.fromkeys(["MUSTER_PORT", "MUSTER_SERVICE_HOST", "MUSTER", *environment.SETTINGS], "1")
    environment.check_names(given)
    assert environment.warnings(given) == [
        "MUSTER_PORT is not a setting, and is ignored.",
        "MUSTER_SERVICE_HOST is not a setting, and is ignored.",
    ]


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "mysql://muster:hunter2@db/muster",
        "postgres:/muster:hunter2@db/muster",
        "postgres://muster:hunter2@db",
        "postgres://muster:hunter2@db:port/muster",
        "postgres://muster:1/hunter2@db/muster",
        "postgres://muster:1?hunter2@db/muster",
        "postgres://muster:1#hunter2@db/muster",
        "postgres://muster:hunter2@[db/muster",
    ],
)
def test_a_faulty_database_url_is_refused_without_being_shown(url):
    with pytest.raises(SystemExit, match="DATABASE_URL must look like") as stop:
        databases.chosen({"DATABASE_URL": url}, Path())
    assert "hunter2" not in str(stop.value)


def test_a_database_url_is_read_with_its_options_and_described_without_its_password(monkeypatch):
    given = {"DATABASE_URL": "postgresql://club:hunter%2F2@db:5433/games?sslmode=require&connect_timeout=9"}
    found = databases.chosen(given, Path())
    assert (found["PASSWORD"], found["OPTIONS"]["sslmode"], found["OPTIONS"]["connect_timeout"]) == (
        "hunter/2",
        "require",
        9,
    )
    assert databases.described(found) == "the PostgreSQL database games at db:5433"
    assert databases.chosen({"DATABASE_URL": ""}, Path("data"))["NAME"] == Path("data/muster.sqlite3")
    monkeypatch.setattr(databases, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"pip install '\.\[postgres\]'"):
        databases.chosen(given, Path())


def test_a_weak_secret_and_a_host_with_a_scheme_or_a_port_are_refused():
    for secret in ("hunter2", "ab" * 40):
        with pytest.raises(SystemExit, match="MUSTER_SECRET must be at least 50") as stop:
            environment.secret({"MUSTER_SECRET": secret})
        assert secret not in str(stop.value)
    for hosts in ("https://muster.example.org", "muster.example.org:8000", "*.example.org", ","):
        with pytest.raises(SystemExit, match="MUSTER_ALLOWED_HOSTS must be"):
            environment.allowed_hosts({"MUSTER_ALLOWED_HOSTS": hosts})
    assert environment.allowed_hosts({"MUSTER_ALLOWED_HOSTS": "a.org, .b.org,[::1]"}) == ["a.org", ".b.org", "[::1]"]


def test_every_setting_is_in_the_manual_and_every_name_in_the_code_is_known():
    page = (ROOT / "docs" / "reference" / "settings.md").read_text("utf-8")
    assert [name for name in environment.SETTINGS if name not in page] == []
    files = [
        path
        for app in ("config", "combat", "sheets", "economy", "campaigns", "common")
        for path in (ROOT / app).rglob("*.py")
    ]
    read = {name for path in files for name in re.findall(r'"(MUSTER_[A-Z_]+)"', path.read_text())}
    assert environment.unknown_names(dict.fromkeys(read - {"MUSTER_SMTP"})) == []
