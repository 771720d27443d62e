import pytest

from campaigns.guards import pace, tries


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(tries, "time", clock)
    monkeypatch.setattr(pace, "monotonic", clock)
    monkeypatch.setattr(pace, "_full_at", {})
    return clock
