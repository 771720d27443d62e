"""A GM's forms for skills, talents and spells."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.errors import Refusal
from common.phrases import phrase
from sheets.old_world.forms.entry import MAX_NAME, EntryForm, figure_fields, gathered, rows, spread, tick, words
from sheets.old_world.forms.reading import Listing, number, one_of
from sheets.old_world.pages.options import by_name
from sheets.old_world.rules import notation
from sheets.old_world.rules.characteristics import CHARACTERISTICS, LABELS, MAIN
from sheets.old_world.rules.entries import Choice, Skill, Spell, Talent


class SkillForm(EntryForm):
    table = "skills"

    def build(self) -> None:
        main = [(key, LABELS[key]) for key in MAIN]
        fields = {
            "characteristic": one_of(_("Tested on"), main),
            "alternative": one_of(_("Or on"), main, required=False),
            "basic": tick(_("Basic: the untrained may try it at half")),
        }
        self.group("", "pairs", fields)
        hint = _("One a line, if it has any. One that is tested on something else says so: Smith: S.")
        self.group("", "", {"specialities": Listing(_("Specialities"), self.specialities, hint)})

    def shown(self) -> dict[str, Any]:
        plain = {name: getattr(self.old, name) for name in ("characteristic", "alternative", "basic")}
        return plain | {"specialities": self.specialities_shown()}

    def read(self, name: str, values: dict[str, Any]) -> Skill:
        other = values["alternative"] if values["alternative"] not in ("", values["characteristic"]) else None
        plain = {each: values[each] for each in ("characteristic", "basic", "specialities")}
        return Skill(name=name, alternative=other, **plain)


class TalentForm(EntryForm):
    table = "talents"

    def build(self) -> None:
        groups = [("profile", _("Profile")), ("test", _("Tests")), ("combat", _("Combat")), ("magic", _("Magic"))]
        self.group("", "", {"group": one_of(_("Kind"), groups), "effect": words(_("What it does besides its figures"))})
        self.group(_("It adds to the profile"), "figures", figure_fields("profile", CHARACTERISTICS, -50, 50))
        points: dict[str, forms.Field] = {
            "fortune": number(_("More Fortune a day"), 0, 10, required=False),
            "sanity": number(_("More Insanity Points before a test"), 0, 10, required=False),
        }
        self.group("", "pairs", points)
        bonuses = _(
            "One a line: +10 Haggle. Words after a colon make it a tick on the roll: +10 Charm, Gossip: among nobles."
        )
        lists = {
            "bonuses": Listing(_("Bonuses on tests"), self.reader.bonuses, bonuses),
            "needs": Listing(_("Needed first"), self._needs, _("A talent, or several joined by “or”.")),
            "specialities": Listing(_("Specialities"), self.specialities, _("One a line, if it has any.")),
            "one_ever": tick(_("Only one of its specialities can ever be had")),
        }
        self.group("", "", lists)

    def _needs(self, text: str) -> Choice:
        lines = self.reader.listed("talent", text)
        if len(lines) > 1:
            raise Refusal(phrase("A talent, or several joined by “or”."))
        return lines[0] if lines else ()

    def shown(self) -> dict[str, Any]:
        old = self.old
        return (
            spread("profile", old.profile)
            | self.worded("effect")
            | {
                "group": old.group,
                "fortune": old.fortune or None,
                "sanity": old.sanity or None,
                "bonuses": rows(notation.bonus_label(self.book, bonus) for bonus in old.bonuses),
                "needs": str(self.book.choice_label("talent", old.needs)),
                "specialities": self.specialities_shown(),
                "one_ever": old.one_ever,
            }
        )

    def read(self, name: str, values: dict[str, Any]) -> Talent:
        return Talent(
            name=name,
            effect=self.kept("effect"),
            profile=gathered("profile", values, CHARACTERISTICS),
            fortune=values["fortune"] or 0,
            sanity=values["sanity"] or 0,
            one_spell_each=bool(self.old and self.old.one_spell_each),
            **{each: values[each] for each in ("group", "bonuses", "needs", "specialities", "one_ever")},
        )


class SpellForm(EntryForm):
    table = "spells"
    PLAIN = ("talent", "casting_number", "halves", "ingredient", "damage")

    def build(self) -> None:
        book, keys = self.book, [self.old.talent] if self.old else []
        for key, talent in book.talents.items():
            if talent.group == "magic" and (talent.specialities or talent.one_spell_each or key.startswith("own-")):
                keys += [f"{key}:{each}" for each in talent.specialities] or [key]
        openers = by_name((key, book.label("talent", key)) for key in dict.fromkeys(keys))
        self.group("", "", {"talent": one_of(_("Opened by"), openers)})
        figures: dict[str, forms.Field] = {
            "casting_number": number(_("Casting number"), 1, 100),
            "halves": number(_("Half actions to cast"), 1, 20),
            "ingredient": number(_("An ingredient adds"), 0, 3),
            "damage": number(_("Damage, if it is a missile"), 0, 100, required=False),
        }
        self.group("", "pairs", figures)
        self.group("", "", {"range": words(_("Range"), MAX_NAME), "effect": words(_("What it does"))})
        self.initial = {"halves": 1, "ingredient": 1}

    def shown(self) -> dict[str, Any]:
        return {name: getattr(self.old, name) for name in self.PLAIN} | self.worded("range", "effect")

    def read(self, name: str, values: dict[str, Any]) -> Spell:
        plain = {each: values[each] for each in self.PLAIN}
        return Spell(name=name, range=self.kept("range"), effect=self.kept("effect"), **plain)
