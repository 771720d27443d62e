from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from common.frozen import changed, quick


@quick
@dataclass(frozen=True)
class Purse:
    owner: str
    coins: int = 0
    notes: list = field(default_factory=list, kw_only=True)

    def __post_init__(self):
        object.__setattr__(self, "coins", max(0, self.coins))


def test_a_quick_dataclass_is_made_as_any_other():
    assert vars(Purse("Greta", -3)) == {"owner": "Greta", "coins": 0, "notes": []}
    assert Purse("Greta").notes is not Purse("Greta").notes
    with pytest.raises(FrozenInstanceError):
        Purse("Greta").coins = 1


@pytest.mark.parametrize(("by_place", "by_name"), [((), {}), (("Greta", 1, []), {}), (("Greta",), {"gold": 1})])
def test_wrong_arguments_are_refused_by_the_classes_name(by_place, by_name):
    with pytest.raises(TypeError, match="Purse"):
        Purse(*by_place, **by_name)


def test_a_changed_copy_is_what_replace_would_give():
    purse = Purse("Greta", 5)
    assert [changed(purse, coins=n) for n in (7, -1)] == [replace(purse, coins=n) for n in (7, -1)]
    assert purse.coins == 5
    with pytest.raises(TypeError, match="gold"):
        changed(purse, gold=1)
