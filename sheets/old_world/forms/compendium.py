"""A GM's forms for the compendium. Each shows an entry in his language, and reads it back in either."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaigns import ids
from campaigns.forms import Line
from campaigns.rules.phrases import Name, Text, joined, phrase
from campaigns.rules.refusal import Refusal
from economy.rules.goods import Catalogue
from sheets.old_world.forms.reading import TONGUE, Grouped, Listing, number, one_of
from sheets.old_world.pages.compendium import speciality_label
from sheets.old_world.pages.options import by_name
from sheets.rules.old_world import notation
from sheets.rules.old_world.characteristics import CHARACTERISTICS, LABELS, MAIN, SHORT, step_of
from sheets.rules.old_world.compendium import TABLE_OF, Compendium, Table
from sheets.rules.old_world.entries import Career, Choice, Entry, Main, Race, Skill, Speciality, Spell, Talent
from sheets.rules.old_world.notation import Lexicon, Reader, lines_of

MAX_NAME = 60
MAX_WORDS = 300
MAX_SPECIALITIES = 60


def _rows(texts: Iterable[Text]) -> str:
    return "\n".join(map(str, texts))


def _tick(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _words(label: str, limit: int = MAX_WORDS) -> Line:
    return Line(label=label, max_length=limit, required=False)


def _check_name(name: str) -> str:
    if len(name) > MAX_NAME or notation.RESERVED.search(name) or "," in name:
        reason = phrase(
            "“{text}”: a name has at most {limit} characters, and no brackets, commas, colons, semicolons or “or”.",
            text=name[:MAX_NAME],
            limit=MAX_NAME,
        )
        raise Refusal(reason)
    return name


class EntryForm(Grouped):
    table: Table

    def __init__(
        self, book: Compendium, goods: Catalogue, key: str = "", data: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(data)
        self.book, self.goods, self.key, self.reader = book, goods, key, Reader(book, TONGUE)
        self.old: Any = book.table(self.table).get(key)
        self.group("", "", {"name": Line(label=_("Name"), max_length=MAX_NAME)})
        self.build()
        if self.old:
            self.initial = {"name": str(self.old.label), **self.shown()}

    def build(self) -> None:
        raise NotImplementedError

    def shown(self) -> dict[str, Any]:
        raise NotImplementedError

    def read(self, name: str, values: dict[str, Any]) -> Entry:
        raise NotImplementedError

    def entry(self) -> Entry:
        return self.read(_check_name(self.kept("name", self.table)), self.cleaned_data)

    def kept(self, field: str, context: str = "") -> str:
        """A text that he left as it was shown stays the original, which every language can read."""
        typed: str = self.cleaned_data[field]
        old: str = getattr(self.old, field, "")
        return old if old and typed in TONGUE.spellings(Name(context or field, old)) else typed

    def worded(self, *fields: str) -> dict[str, str]:
        return {field: str(Name(field, text)) if (text := getattr(self.old, field)) else "" for field in fields}

    def lesson_fields(self) -> dict[str, forms.Field]:
        hints = {
            "skill": _(
                "One a line, such as: Drive or Ride; Common Knowledge (any two); Speak Language (Breton / Tilean)."
            ),
            "talent": _("One a line, such as: Savvy or Suave; Specialist Weapon Group (Parrying)."),
        }
        labels = {"skill": _("Skills"), "talent": _("Talents")}
        return {
            name: Listing(labels[kind], partial(self.reader.choices, kind), hints[kind])
            for kind, name in TABLE_OF.items()
        }

    def lessons_shown(self) -> dict[str, str]:
        return {
            name: _rows(notation.choice_labels(self.book, kind, getattr(self.old, name)))
            for kind, name in TABLE_OF.items()
        }

    def specialities(self, text: str) -> dict[str, Speciality]:
        """One that it has or had keeps its key, and so the sheets that know it."""
        had: dict[str, Speciality] = self.old.specialities if self.old else {}
        keys = Lexicon(TONGUE, ((each.label, key) for key, each in had.items()))
        stats = Lexicon[Main](TONGUE, ((names[key], key) for key in MAIN for names in (LABELS, SHORT)))
        found: dict[str, Speciality] = {}
        for name, _colon, on in (line.partition(":") for line in lines_of(text, MAX_SPECIALITIES)):
            name = _check_name(name.strip())
            key = keys.get(name) or f"own-{ids.new_id()}"
            if (
                not name
                or key in found
                or any(TONGUE.folded(each.name) == TONGUE.folded(name) for each in found.values())
            ):
                raise Refusal(phrase("Each speciality needs a name of its own."))
            found[key] = Speciality(
                name=had[key].name if key in had else name, characteristic=stats.find(on) if on.strip() else None
            )
        return found

    def specialities_shown(self) -> str:
        return _rows(speciality_label(each) for each in self.old.specialities.values() if each.offered)


def _figures(
    prefix: str, keys: Iterable[str], least: int, most: int, *, required: bool = False
) -> dict[str, forms.Field]:
    return {f"{prefix}_{key}": number(SHORT[key], least, most, required=required) for key in keys}


def _spread(prefix: str, figures: Mapping[Any, int]) -> dict[str, int]:
    return {f"{prefix}_{key}": amount for key, amount in figures.items()}


def _gathered(prefix: str, values: dict[str, Any], keys: Iterable[Any]) -> dict[Any, int]:
    return {key: amount for key in keys if (amount := values[f"{prefix}_{key}"])}


class SkillForm(EntryForm):
    table = "skills"

    def build(self) -> None:
        main = [(key, LABELS[key]) for key in MAIN]
        fields = {
            "characteristic": one_of(_("Tested on"), main),
            "alternative": one_of(_("Or on"), main, required=False),
            "basic": _tick(_("Basic: the untrained may try it at half")),
        }
        self.group("", "pairs", fields)
        hint = _("One a line, if it has any. One that is tested on something else says so: Smith: S.")
        self.group("", "", {"specialities": Listing(_("Specialities"), self.specialities, hint)})

    def shown(self) -> dict[str, Any]:
        plain = {name: getattr(self.old, name) for name in ("characteristic", "alternative", "basic")}
        return plain | {"specialities": self.specialities_shown()}

    def read(self, name: str, values: dict[str, Any]) -> Skill:
        other = values["alternative"] if values["alternative"] not in ("", values["characteristic"]) else None
        return Skill(**values | {"name": name, "alternative": other})


class TalentForm(EntryForm):
    table = "talents"

    def build(self) -> None:
        groups = [("profile", _("Profile")), ("test", _("Tests")), ("combat", _("Combat")), ("magic", _("Magic"))]
        self.group(
            "", "", {"group": one_of(_("Kind"), groups), "effect": _words(_("What it does besides its figures"))}
        )
        self.group(_("It adds to the profile"), "figures", _figures("profile", CHARACTERISTICS, -50, 50))
        points: dict[str, forms.Field] = {
            "fortune": number(_("More Fortune a day"), 0, 10, required=False),
            "sanity": number(_("More Insanity Points before he tests"), 0, 10, required=False),
        }
        self.group("", "pairs", points)
        bonuses = _(
            "One a line: +10 Haggle. Words after a colon make it a tick on the roll: +10 Charm, Gossip: among nobles."
        )
        lists = {
            "bonuses": Listing(_("Bonuses on tests"), self.reader.bonuses, bonuses),
            "needs": Listing(_("First he needs"), self._needs, _("A talent, or several joined by “or”.")),
            "specialities": Listing(_("Specialities"), self.specialities, _("One a line, if it has any.")),
            "one_ever": _tick(_("Only one of its specialities can ever be had")),
        }
        self.group("", "", lists)

    def _needs(self, text: str) -> Choice:
        lines = self.reader.choices("talent", text)
        if len(lines) > 1:
            raise Refusal(phrase("A talent, or several joined by “or”."))
        return lines[0] if lines else ()

    def shown(self) -> dict[str, Any]:
        old = self.old
        return (
            _spread("profile", old.profile)
            | self.worded("effect")
            | {
                "group": old.group,
                "fortune": old.fortune or None,
                "sanity": old.sanity or None,
                "bonuses": _rows(notation.bonus_label(self.book, bonus) for bonus in old.bonuses),
                "needs": str(self.book.choice_label("talent", old.needs)),
                "specialities": self.specialities_shown(),
                "one_ever": old.one_ever,
            }
        )

    def read(self, name: str, values: dict[str, Any]) -> Talent:
        return Talent(
            name=name,
            effect=self.kept("effect"),
            profile=_gathered("profile", values, CHARACTERISTICS),
            fortune=values["fortune"] or 0,
            sanity=values["sanity"] or 0,
            one_spell_each=bool(self.old and self.old.one_spell_each),
            **{each: values[each] for each in ("group", "bonuses", "needs", "specialities", "one_ever")},
        )


class SpellForm(EntryForm):
    table = "spells"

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
        self.group("", "", {"range": _words(_("Range"), MAX_NAME), "effect": _words(_("What it does"))})
        self.initial = {"halves": 1, "ingredient": 1}

    def shown(self) -> dict[str, Any]:
        plain = ("talent", "casting_number", "halves", "ingredient", "damage")
        return {name: getattr(self.old, name) for name in plain} | self.worded("range", "effect")

    def read(self, name: str, values: dict[str, Any]) -> Spell:
        return Spell(**values | {"name": name, "range": self.kept("range"), "effect": self.kept("effect")})


class RaceForm(EntryForm):
    table = "races"

    def build(self) -> None:
        self.group(_("Added to 2d10"), "figures", _figures("profile", MAIN, 0, 80, required=True))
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
        rows = (joined([self.book.label("talent", key), top], " ") for key, top in old.talent_table)
        return {
            **_spread("profile", old.profile),
            **_spread("wounds", dict(enumerate(old.wounds))),
            **_spread("fate", dict(enumerate(old.fate))),
            **{name: getattr(old, name) for name in ("movement", "load_per_strength", "random_talents")},
            **self.lessons_shown(),
            "talent_table": _rows(rows),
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
        self.group("", "", {"advanced": _tick(_("Advanced: never a first career, and no jump leads to it"))})
        self.group(_("Advance scheme"), "figures", _figures("scheme", CHARACTERISTICS, 0, 100))
        kit = _("One a line, from the price list, such as: Bow + Arrow ×10 or Crossbow + Bolt ×10.")
        exits = _("One a line. A career that the compendium lacks is shown by name.")
        lists: dict[str, forms.Field] = {
            "trappings": Listing(_("Trappings"), lambda text: self.reader.trappings(text, self.goods), kit),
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
        self.group("", "", {"condition": _words(_("Condition")), "note": _words(_("Note"))})

    def _exits(self, text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        careers = self.book.careers
        keys = Lexicon(TONGUE, ((each.label, key) for key, each in careers.items()))
        names = Lexicon(TONGUE, ((Name("careers", name), name) for each in careers.values() for name in each.beyond))
        lines = lines_of(re.sub(",", ";", text))
        beyond = (names.get(line) or _check_name(line) for line in lines if not keys.get(line))
        return tuple(dict.fromkeys(filter(None, map(keys.get, lines)))), tuple(dict.fromkeys(beyond))

    def shown(self) -> dict[str, Any]:
        old, careers = self.old, self.book.careers
        return {
            **_spread("scheme", old.scheme),
            **_spread("fees", old.fees),
            **{name: getattr(old, name) for name in ("advanced", "only", "only_as_first", "barred")},
            **self.lessons_shown(),
            **self.worded("condition", "note"),
            "trappings": _rows(notation.trapping_labels(old.trappings, self.goods)),
            "exits": _rows(
                [*(careers[key].label for key in old.exits), *(Name("careers", each) for each in old.beyond)]
            ),
            "entries": [key for key, each in careers.items() if self.key in each.exits],
        }

    def read(self, name: str, values: dict[str, Any]) -> Career:
        scheme = _gathered("scheme", values, CHARACTERISTICS)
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
            fees=_gathered("fees", values, self.book.races),
            condition=self.kept("condition"),
            note=self.kept("note"),
        )


FORMS: dict[Table, type[EntryForm]] = {
    form.table: form for form in (SkillForm, TalentForm, SpellForm, RaceForm, CareerForm)
}
