import pytest

from campaigns.accounts import rate_limits, throttle


class Clock:
    now = 1_800_000_000.0

    def __call__(self):
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still until a test moves it."""
    clock = Clock()
    monkeypatch.setattr(rate_limits, "time", clock)
    monkeypatch.setattr(throttle, "monotonic", clock)
    monkeypatch.setattr(throttle, "_full_at", {})
    return clock
