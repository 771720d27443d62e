"""Long work pauses for other threads, but never for ever."""

from itertools import count

import pytest

from common import long_work


@pytest.mark.parametrize(("others_are_busy", "pauses"), [(False, 0), (True, 3 * 4)])
def test_it_pauses_only_beside_other_work_and_in_proportion_to_its_own(monkeypatch, others_are_busy, pauses):
    slept, own, others = [], count(), count(step=others_are_busy)
    monkeypatch.setattr(long_work, "_spent_by_others", others.__next__)
    monkeypatch.setattr(long_work, "PAUSE", 1 / 64)
    monkeypatch.setattr("time.thread_time", lambda: next(own) / 64)
    monkeypatch.setattr("time.sleep", slept.append)
    assert (list(long_work.giving_way("abcd")), len(slept)) == (list("abcd"), pauses)
