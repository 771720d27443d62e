"""A GM's forms for races and careers."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from common.errors import Refusal
from common.lexicon import Lexicon
from common.phrases import Name, joined, phrase
from common.web.languages import LANGUAGES
from sheets.old_world.forms.entry import EntryForm, check_name, figure_fields, gathered, rows, spread, tick, words
from sheets.old_world.forms.reading import Listing, number
from sheets.old_world.pages.options import by_name
from sheets.old_world.rules import notation
from sheets.old_world.rules.characteristics import CHARACTERISTICS, LABELS, MAIN, step_of
from sheets.old_world.rules.compendium import Table
from sheets.old_world.rules.entries import Career, Choice, Race
from sheets.old_world.rules.notation import lines_of


class RaceForm(EntryForm):
    table = "races"

    def build(self) -> None:
        self.group(_("Added to 2d10"), "figures", figure_fields("profile", MAIN, 0, 80, required=True))
        for name, heading, bands, least in (
            ("wounds", _("Wounds, by d10"), ("1–3", "4–6", "7–9", "10"), 1),
            ("fate", _("Fate, by d10"), ("1–4", "5–7", "8–10"), 0),
        ):
            self.group(heading, "figures", {f"{name}_{at}": number(band, least, 50) for at, band in enumerate(bands)})
        figures: dict[str, forms.Field] = {
            "movement": number(LABELS["movement"], 0, 20),
            "load_per_strength": number(_("Load for each point of Strength"), 1, 100),
            "random_talents": number(_("Random talents"), 0, 5),
        }
        self.group("", "dense", figures)
        hint = _("One a line, each with the highest d100 that gives it: Acute Hearing 4. The last ends in 100.")
        table = Listing(_("Table of random talents"), self.reader.talent_table, hint)
        self.group("", "", self.lesson_fields() | {"talent_table": table})
        self.initial = {"movement": 4, "load_per_strength": 10, "random_talents": 0}

    def shown(self) -> dict[str, Any]:
        old = self.old
        table = (joined([self.book.label("talent", key), top], " ") for key, top in old.talent_table)
        return {
            **spread("profile", old.profile),
            **spread("wounds", dict(enumerate(old.wounds))),
            **spread("fate", dict(enumerate(old.fate))),
            **{name: getattr(old, name) for name in ("movement", "load_per_strength", "random_talents")},
            **self.lessons_shown(),
            "talent_table": rows(table),
        }

    def read(self, name: str, values: dict[str, Any]) -> Race:
        if values["random_talents"] and not values["talent_table"]:
            raise Refusal(phrase("Random talents need a table to be rolled on."))
        plain = ("movement", "load_per_strength", "random_talents", "skills", "talents", "talent_table")
        return Race(
            name=name,
            profile={key: values[f"profile_{key}"] for key in MAIN},
            wounds=tuple(values[f"wounds_{at}"] for at in range(4)),
            fate=tuple(values[f"fate_{at}"] for at in range(3)),
            **{each: values[each] for each in plain},
        )


class CareerForm(EntryForm):
    table = "careers"

    def _many(self, label: str, table: Table) -> forms.Field:
        options = by_name((key, each.label) for key, each in self.book.table(table).items() if key != self.key)
        return forms.MultipleChoiceField(
            label=label, choices=options, required=False, widget=forms.CheckboxSelectMultiple
        )

    def build(self) -> None:
        self.group("", "", {"advanced": tick(_("Advanced: never a first career, and no jump leads to it"))})
        self.group(_("Advance scheme"), "figures", figure_fields("scheme", CHARACTERISTICS, 0, 100))
        kit = _("One a line, from the price list, such as: Bow + Arrow ×10 or Crossbow + Bolt ×10.")
        exits = _("One a line. A career that the compendium lacks is shown by name.")
        lists: dict[str, forms.Field] = {
            "trappings": Listing(_("Trappings"), self._trappings, kit),
            "exits": Listing(_("Exits"), self._exits, exits),
            "entries": self._many(_("Entered from"), "careers"),
        }
        self.group("", "", self.lesson_fields() | lists)
        races = {"only": _("Only for"), "only_as_first": _("As a first career, only for"), "barred": _("Closed to")}
        self.group(_("Races"), "", {name: self._many(label, "races") for name, label in races.items()})
        fees: dict[str, forms.Field] = {
            f"fees_{key}": number(race.label, 0, 10_000, required=False) for key, race in self.book.races.items()
        }
        self.group(_("Fee on entry, in crowns"), "dense", fees)
        self.group("", "", {"condition": words(_("Condition")), "note": words(_("Note"))})

    def _trappings(self, text: str) -> tuple[Choice, ...]:
        return self.reader.trappings(notation.one_a_line(text, self.reader.outfitter(self.goods).names), self.goods)

    def _exits(self, text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        careers = self.book.careers
        keys = Lexicon(LANGUAGES, ((each.label, key) for key, each in careers.items()))
        names = Lexicon(LANGUAGES, ((Name("careers", name), name) for each in careers.values() for name in each.beyond))
        whole = (line if keys.get(line) or names.get(line) else line.replace(",", ";") for line in lines_of(text))
        lines = lines_of(";".join(whole))
        beyond = (names.get(line) or check_name(line) for line in lines if not keys.get(line))
        return tuple(dict.fromkeys(filter(None, map(keys.get, lines)))), tuple(dict.fromkeys(beyond))

    def shown(self) -> dict[str, Any]:
        old, careers = self.old, self.book.careers
        return {
            **spread("scheme", old.scheme),
            **spread("fees", old.fees),
            **{name: getattr(old, name) for name in ("advanced", "only", "only_as_first", "barred")},
            **self.lessons_shown(),
            **self.worded("condition", "note"),
            "trappings": rows(notation.trapping_labels(old.trappings, self.goods)),
            "exits": rows(
                [*(careers[key].label for key in old.exits), *(Name("careers", each) for each in old.beyond)]
            ),
            "entries": [key for key, each in careers.items() if self.key in each.exits],
        }

    def read(self, name: str, values: dict[str, Any]) -> Career:
        scheme = gathered("scheme", values, CHARACTERISTICS)
        for key in (key for key, amount in scheme.items() if amount % step_of(key)):
            raise Refusal(phrase("{name}: advances come in steps of {step}.", name=LABELS[key], step=step_of(key)))
        return Career(
            name=name,
            advanced=values["advanced"],
            scheme=scheme,
            skills=values["skills"],
            talents=values["talents"],
            trappings=values["trappings"],
            exits=values["exits"][0],
            beyond=values["exits"][1],
            only=tuple(sorted(values["only"])),
            only_as_first=tuple(sorted(values["only_as_first"])),
            barred=tuple(sorted(values["barred"])),
            fees=gathered("fees", values, self.book.races),
            condition=self.kept("condition"),
            note=self.kept("note"),
        )
