"""Text that is put into the reader's language only when it is read."""

from common import phrases
from common.phrases import figure, joined, phrase, signed


def test_a_phrase_and_those_inside_it_are_translated_when_read_but_names_are_not(monkeypatch):
    text = phrase("{who} draws: {what}", who="Sword", what=phrase("Sword"))
    monkeypatch.setattr(phrases, "_translate", {"{who} draws: {what}": "{who} tire : {what}", "Sword": "Épée"}.get)
    assert str(text) == "Sword tire : Épée"


def test_braces_in_a_name_are_only_braces():
    assert str(phrase("{who} waves.", who="{who.__class__}")) == "{who.__class__} waves."


def test_joining_leaves_out_empty_text_and_keeps_a_nought():
    assert str(joined(["a", "", joined([""]), 0])) == "a, 0"
    assert not joined([""])


def test_numbers_are_written_with_a_true_minus_and_no_needless_point():
    assert [figure(-2), figure(7.0), figure(8.5), signed(-3), signed(1)] == ["−2", "7", "8.5", "−3", "+1"]
