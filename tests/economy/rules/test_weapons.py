"""The catalogue of weapons."""

import pytest

from common import phrases
from economy.la_rochelle.rules.weapons import CATALOGUE, weapon_label

DAMAGE = {
    1: "fists dagger knife sickle sling",
    2: "flail hammer mace axe pitchfork boar-spear short-spear longbow",
    3: "war-pick battle-axe sword crossbow",
    4: "pike halberd greatsword",
}


def test_every_weapon_does_the_damage_of_its_class():
    expected = {key: damage for damage, keys in DAMAGE.items() for key in keys.split()}
    assert {key: weapon.damage for key, weapon in CATALOGUE.items()} == expected


@pytest.mark.parametrize(
    ("trait", "value", "keys"),
    [
        ("blocks", True, "dagger knife sword"),
        ("blocks_off_hand", True, "dagger knife"),
        ("shield_factor", 2, "flail hammer mace axe battle-axe war-pick"),
        ("shield_factor", 0.5, "sling longbow crossbow"),
        ("reach", 2, "pike halberd greatsword"),
        ("missile", True, "sling longbow crossbow"),
        ("reloads", True, "crossbow"),
        ("both_hands", True, "pike halberd greatsword sling longbow crossbow"),
    ],
)
def test_just_these_weapons_have_the_trait(trait, value, keys):
    assert {key for key, weapon in CATALOGUE.items() if getattr(weapon, trait) == value} == set(keys.split())


def test_blades_cut():
    assert {CATALOGUE[key].kind for key in ("dagger", "knife", "sword", "greatsword")} == {"cutting"}


@pytest.mark.parametrize(
    ("key", "traits"),
    [
        ("dagger", "damage 1, cutting, blocks from either hand"),
        ("crossbow", "damage 3, piercing, ×0.5 to shields, shoots, takes a lunge to reload, both hands"),
    ],
)
def test_a_weapon_lists_its_traits(key, traits):
    assert str(CATALOGUE[key].traits) == traits


def test_the_catalogues_names_are_translated_and_the_gms_own_are_not(monkeypatch):
    monkeypatch.setattr(phrases, "_translate", str.upper)
    assert [str(weapon_label(name)) for name in ("Sword", "Musket")] == ["SWORD", "Musket"]
