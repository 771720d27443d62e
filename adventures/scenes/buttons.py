"""The kinds of button that this app puts in notes."""

import re
from math import prod
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from adventures import stage
from adventures.games import game_of
from adventures.hooks import ButtonKind, Face, Pressed, Target
from adventures.models import Clue
from adventures.news import Learnt, take_back, tell
from adventures.notes import services as notes
from adventures.notes.links import PAGE, Links
from adventures.notes.markup import Link
from adventures.npcs import fights
from campaigns.forms import LineField
from campaigns.models import Member, Note
from campaigns.services import rolls
from combat.models import Encounter, state_at
from combat.rules.roster import PLAYERS
from combat.services import encounters
from common.dice import read_modifier
from common.errors import Refusal
from common.exact_odds import as_percent
from common.free_rolls import chance_of, read_formula
from common.ids import new_id
from common.lexicon import Lexicon
from common.phrases import Name, Text, joined, phrase, signed
from common.tables.schemas import vocabulary
from common.web.languages import LANGUAGES, folded
from economy.games import measures_of
from economy.models import Entry
from economy.rules.kit import Measures
from economy.services.parcels import give_parcel, read_parcel, unlisted
from economy.services.transaction import inventory_transaction, undo_if_standing
from sheets.models import Character

MAX_CLUES = 500
MAX_ARGUMENT = 500
NOBODY = phrase("The party has nobody for that yet.")


def form_of(data: QueryDict | None, **fields: forms.Field) -> forms.Form:
    form = forms.Form(data, auto_id="new-%s")
    form.fields.update(fields)
    return form


class TextButton(ButtonKind):
    """A button whose argument is one line of text."""

    help: Text = ""

    def form(self, links: Links, data: QueryDict | None) -> forms.Form:
        return form_of(
            data, argument=LineField(label=str(self.label), help_text=str(self.help), max_length=MAX_ARGUMENT)
        )

    def stored(self, links: Links, typed: str) -> str:
        if not 0 < len(typed) <= MAX_ARGUMENT:
            raise Refusal(phrase("Write from 1 to {limit} characters after the colon.", limit=MAX_ARGUMENT))
        return typed


class TargetButton(ButtonKind):
    """A button whose argument is a record, by its name."""

    # What the refs of its records begin with.
    prefix: str

    def offered(self, links: Links) -> list[Target]:
        return links.of_kind(self.prefix)

    def target(self, links: Links, argument: str) -> Target:
        return links.find(Link.read(argument), self.prefix)

    def form(self, links: Links, data: QueryDict | None) -> forms.Form:
        if not (choices := [(f"@{each.ref}", str(each.name)) for each in self.offered(links)]):
            raise Refusal(phrase("There is none to pick yet. Make one first; your text is kept here."))
        return form_of(data, argument=forms.ChoiceField(label=str(self.label), choices=choices))

    def stored(self, links: Links, typed: str) -> str:
        return f"@{self.target(links, typed).ref}"

    def readable(self, links: Links, stored: str) -> str:
        return links.link_to(self.target(links, stored), self.prefix).inside

    def face(self, links: Links, stored: str) -> Face:
        return Face(self.target(links, stored).name)


def _offered_tests(member: Member) -> dict[str, Text]:
    return game_of(member.campaign).tests(member.campaign)


def tests_of(member: Member) -> dict[str, Text]:
    """Lists the withdrawn tests first, so that a shared name finds the one on offer."""
    return game_of(member.campaign).withdrawn_tests(member.campaign) | _offered_tests(member)


def _test_names(member: Member) -> Lexicon[str]:
    return vocabulary(LANGUAGES, tests_of(member))


def _party(member: Member) -> dict[Any, Any]:
    return dict(game_of(member.campaign).party(member))


def read_test(links: Links, typed: str) -> tuple[str, int]:
    """Reads text such as `Perception +10` into a test's key and a modifier."""
    found = re.fullmatch(r"(.*?)\s*([-+−–]\s*[0-9]+)\s*%?", typed)
    name, modifier = (found[1], "".join(found[2].replace("–", "-").split())) if found else (typed, "")
    key = name if name in links.once(tests_of) else links.once(_test_names).find(name)
    return key, read_modifier(modifier, game_of(links.member.campaign).max_modifier)


def fields_of_a_test(links: Links, keeping: str = "") -> dict[str, forms.Field]:
    game, offered = game_of(links.member.campaign), links.once(_offered_tests)
    named = ((key, str(label)) for key, label in links.once(tests_of).items() if key in offered or key == keeping)
    choices = sorted(named, key=lambda it: folded(it[1]))
    modifier = forms.IntegerField(
        label=_("Modifier"),
        help_text=str(game.modifier_help),
        required=False,
        min_value=-game.max_modifier,
        max_value=game.max_modifier,
    )
    return {
        "test": forms.ChoiceField(label=pgettext_lazy("button", "Test"), choices=choices, initial="perception"),
        "modifier": modifier,
    }


def chances_of(links: Links, test: str, modifier: int) -> dict[Any, int | None]:
    """Returns each living character's chance in percent, or None for one who cannot try."""
    game = game_of(links.member.campaign)
    return {character: game.chance(sheet, test, modifier) for character, sheet in links.once(_party).items()}


class TestButton(ButtonKind):
    label, icon, position, can_be_secret = Name("button", "Test"), "die", 10, True

    def form(self, links: Links, data: QueryDict | None) -> forms.Form:
        return form_of(data, **fields_of_a_test(links))

    def typed(self, links: Links, values: dict[str, Any]) -> str:
        return f"{values['test']} {values['modifier'] or 0:+}"

    def stored(self, links: Links, typed: str) -> str:
        test, modifier = read_test(links, typed)
        return f"{test} {modifier:+}"

    def readable(self, links: Links, stored: str) -> str:
        test, modifier = read_test(links, stored)
        name = str(links.once(tests_of)[test])
        is_clear = links.once(_test_names).get(name) == test and not re.search(r"[\[\]|]|%%|[0-9]%?$", name)
        return str(joined([name if is_clear else test, signed(modifier) if modifier else ""], " "))

    def face(self, links: Links, stored: str) -> Face:
        test, modifier = read_test(links, stored)
        chances = chances_of(links, test, modifier)
        each = [f"{who.name}\u00a0{'–' if chance is None else f'{chance}%'}" for who, chance in chances.items()]
        anybody = as_percent(1 - prod(1 - (chance or 0) / 100 for chance in chances.values()))
        details = joined([*each, phrase("anybody {chance}", chance=anybody) if each[1:] else ""], " · ")
        return Face(joined([links.once(tests_of)[test], signed(modifier) if modifier else ""], " "), details)

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        gm, ids = links.member, [each.pk for each in links.once(_party)]
        if not ids:
            raise Refusal(NOBODY)
        game_of(gm.campaign).call(gm, ids, *read_test(links, stored), secret=secret, call_id=(call_id := new_id()))
        return Pressed({"call": call_id})

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        game_of(links.member.campaign).call_off(links.member, str(undo.get("call")))


class RollButton(TextButton):
    label, icon, position, can_be_secret = Name("button", "Roll"), "die", 20, True
    help = phrase("Such as 2d10+3 damage, or 1d100<=35.")

    def stored(self, links: Links, typed: str) -> str:
        read_formula(typed)
        return typed

    def face(self, links: Links, stored: str) -> Face:
        formula = read_formula(stored)
        chance = chance_of(formula) if formula.comparison else None
        return Face(stored, "" if chance is None else as_percent(chance))

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        rolls.roll(links.member, stored, secret=secret)
        return Pressed()


class HandoutButton(TargetButton):
    label, icon, position, prefix = Name("button", "Handout"), "eye", 40, "note:"

    def offered(self, links: Links) -> list[Target]:
        return sorted(super().offered(links), key=lambda each: each.icon != self.icon)

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        gm, handout = links.member, Note.objects.get(pk=self.target(links, stored).id)
        before = {"shared": handout.shared, "stage": stage.on_stage(gm.campaign_id), "shelved": handout.shelved}
        readers = gm.campaign.members.filter(user__in=handout.readers.all()).values_list("pk", flat=True)
        before["readers"] = list(readers)
        notes.show(gm, handout)
        return Pressed(before)

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        gm, target = links.member, self.target(links, stored)
        handout, seats = Note.objects.get(pk=target.id), gm.campaign.members.values_list("pk", "user")
        if readers := [user_id for key, user_id in seats if key in undo.get("readers", ())]:
            notes.show(gm, handout, readers)
        elif not undo.get("shared"):
            notes.file(gm, handout, shared=False)
        if undo.get("shelved"):
            notes.file(gm, handout, shelved=True)
        if stage.on_stage(gm.campaign_id) == target.ref:
            stage.put_on_stage(gm, str(undo.get("stage", ""))[:60])


class ClueButton(TextButton):
    label, icon, position, once = Name("button", "Clue"), "clue", 50, True
    help = phrase("The players read this when you press the button. It stays among their leads until you close it.")

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        gm = links.member
        if gm.campaign.clues.count() >= MAX_CLUES:
            raise Refusal(phrase("A campaign keeps at most {limit} clues.", limit=MAX_CLUES), "limits")
        clue = gm.campaign.clues.create(text=stored)
        return Pressed({"clue": clue.pk, "told": tell(gm, Learnt("clue", text=stored)).key})

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        campaign = links.member.campaign
        Clue.objects.filter(campaign=campaign, pk=str(undo.get("clue"))).delete()
        take_back(campaign.log.filter(key=str(undo.get("told"))).first())


class FightButton(TargetButton):
    """Brings the party into a prepared fight, and opens it for the GM to place them and start."""

    label, icon, position, prefix = Name("button", "Fight"), "swords", 60, f"{PAGE}:/encounters/"

    def offered(self, links: Links) -> list[Target]:
        prepared = links.member.campaign.encounters.filter(stage="muster", shelved=False).order_by("name")
        return [links.pages[f"{PAGE}:{each.get_absolute_url()}"] for each in prepared]

    def _encounter(self, links: Links, stored: str) -> Encounter:
        return links.member.campaign.encounters.get(pk=self.target(links, stored).url.split("/")[2])

    def face(self, links: Links, stored: str) -> Face:
        encounter = self._encounter(links, stored)
        known = state_at(encounter.version).sheets
        names = [each.name for each in encounter.fight.fighters if each.id not in known]
        counted = (
            name if names.count(name) == 1 else f"{name}\u00a0×{names.count(name)}" for name in dict.fromkeys(names)
        )
        return Face(encounter.name, joined(counted))

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        gm, encounter = links.member, self._encounter(links, stored)
        is_empty = encounter.stage == "muster" and not state_at(encounter.version).sheets
        if ids := [each.pk for each in links.once(_party) if is_empty and not each.encounter_id]:
            encounters.add_characters(gm, encounter, ids, PLAYERS)
        return Pressed({"joined": ids}, encounter.get_absolute_url())

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        encounter = self._encounter(links, stored)
        if encounter.stage == "muster":
            fights.give_orders(links.member, encounter, "remove", undo.get("joined", ()))


def _measures(member: Member) -> Measures:
    return measures_of(member.campaign)


class LootButton(TextButton):
    label, icon, position, once = Name("button", "Loot"), "chest", 70, True
    help = phrase(
        "Coins and things, parted by semicolons. Dice can stand for any number. It goes into the party’s pot."
    )

    def stored(self, links: Links, typed: str) -> str:
        if not read_parcel(super().stored(links, typed), links.once(_measures)):
            raise Refusal(phrase("Write something first."))
        return typed

    def face(self, links: Links, stored: str) -> Face:
        pieces = read_parcel(stored, links.once(_measures))
        return Face(joined(each.label for each in pieces), unlisted(pieces, links.once(_measures)))

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        # It gives no reason, since the note's title may be a secret.
        return Pressed({"entry": give_parcel(links.member, stored).key})

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        with inventory_transaction(links.member) as kits:
            for entry in Entry.objects.filter(campaign=links.member.campaign_id, key=str(undo.get("entry"))):
                undo_if_standing(kits, entry)


class AwardButton(ButtonKind):
    label, icon, position, once = Name("button", "Award"), "star", 80, True

    def form(self, links: Links, data: QueryDict | None) -> forms.Form:
        game = game_of(links.member.campaign)
        amount = forms.IntegerField(label=str(game.award_label), min_value=1, max_value=game.max_award)
        return form_of(data, amount=amount, reason=LineField(label=_("What for"), max_length=200))

    def typed(self, links: Links, values: dict[str, Any]) -> str:
        return f"{values['amount']} {values['reason']}"

    def _read(self, links: Links, typed: str) -> tuple[int, str]:
        found, limit = re.fullmatch(r"\+?([0-9]{1,6}) (.{1,200})", typed), game_of(links.member.campaign).max_award
        if not (found and 0 < int(found[1]) <= limit):
            raise Refusal(phrase("Write a number from 1 to {limit}, and then what it is for.", limit=limit))
        return int(found[1]), found[2]

    def stored(self, links: Links, typed: str) -> str:
        return "{} {}".format(*self._read(links, typed))

    def face(self, links: Links, stored: str) -> Face:
        amount, reason = self._read(links, stored)
        return Face(joined([game_of(links.member.campaign).award_label, signed(amount)], " "), reason)

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        (amount, reason), ids = self._read(links, stored), [each.pk for each in links.once(_party)]
        if not ids:
            raise Refusal(NOBODY)
        game_of(links.member.campaign).award(links.member, ids, amount, reason)
        return Pressed({"ids": ids, "amount": amount})

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        gm, reason = links.member, str(phrase("Taken back"))
        # The game refuses somebody retired, who would otherwise come back with the award.
        awarded = gm.campaign.characters.exclude(status=Character.Status.DELETED).filter(pk__in=undo["ids"])
        if ids := list(awarded.values_list("pk", flat=True)):
            game_of(gm.campaign).award(gm, ids, -int(undo["amount"]), reason)


BUTTONS: dict[str, ButtonKind] = {
    "test": TestButton(),
    "roll": RollButton(),
    "handout": HandoutButton(),
    "clue": ClueButton(),
    "fight": FightButton(),
    "loot": LootButton(),
    "award": AwardButton(),
}
