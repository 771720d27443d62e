"""An encounter, set up through the real services and played through the real views."""

import json
from dataclasses import replace

from combat.la_rochelle.rules.fight_file import replay
from combat.la_rochelle.rules.game import ENGINE
from combat.models import Encounter
from combat.rules.fight_file import parse_fight_file
from combat.services import encounters
from combat.services.playing import play
from sheets.la_rochelle.rules.profile import Profile
from tests.support.people import accepted, fresh, words


class Scene:
    """Fighters are called by the labels that the GM sees."""

    def __init__(self, gm, pk):
        self.gm, self.pk = gm, pk

    @classmethod
    def new(cls, gm, name="A duel", **options):
        return cls(gm, encounters.create(gm.member, name, **options).pk)

    @property
    def encounter(self):
        return Encounter.objects.get(pk=self.pk)

    @property
    def fight(self):
        return self.encounter.fight

    @property
    def labels(self):
        return [fighter.label for fighter in self.fight.fighters]

    def __getitem__(self, label):
        (fighter,) = (each for each in self.fight.fighters if each.label == label)
        return fighter

    def bring(self, character, side="players", at=None):
        encounters.add_characters(self.gm.member, self.encounter, [character.pk], side)
        if at:
            self.order("place", fighter=character.pk, to=at)

    def add(self, name, side="foes", count=1, *, at=None, hidden=False, as_unit=False, **numbers):
        band = {"hidden": hidden, "as_unit": as_unit}
        ids = encounters.add_foes(self.gm.member, self.encounter, name, Profile(**numbers), side, count, **band)
        if at:
            self.order("place", fighter=ids[0], to=at)
        return ids

    def start(self, side="players"):
        self.order("start", side=side)
        return self

    def command(self, do, **arguments):
        ids = {fighter.label: fighter.id for fighter in self.fight.fighters}
        named = ("by", "target", "against", "fighter")
        return {"do": do} | {key: ids.get(value, value) if key in named else value for key, value in arguments.items()}

    def order(self, do, **arguments):
        """The GM's word, with no page in between."""
        play(self.gm.member, self.encounter, *ENGINE.commands.read([self.command(do, **arguments)]))

    def version(self, person):
        return self.encounter.version_for(gm=person.member.is_gm)

    def attempt(self, person, do, *, form=None, **arguments):
        """Posts a button's value from a page that is up to date, with the panel's other fields in `form`."""
        fields = {"command": json.dumps([self.command(do, **arguments)]), "version": self.version(person)}
        return person.post("command", self, **fields | (form or {}))

    def act(self, person, do, *, die="", form=None, **arguments):
        return accepted(self.attempt(person, do, form={"die": die} | (form or {}), **arguments))

    def undo(self, person=None):
        person = person or self.gm
        return person.post("undo", self, version=self.version(person))

    def log(self, person):
        return words(person.page("encounter_log", self).select_one("[role=log]"))

    def replayed(self):
        result = replay(parse_fight_file(accepted(self.gm.get("export", self)).content))
        assert (result.refusal, result.queue) == (None, [])
        return result.fight

    def wound(self, label, zone="body"):
        """Henri strikes, and the blow is taken."""
        self.order("give_turn", side="foes")
        self.act(self.gm, "lunge", by="Henri", target=label, zone=zone, die=1)
        if self.fight.hits_on(self[label]):
            self.act(self.gm, "take", by=label)


def wound(character, health):
    character.refresh_from_db()
    character.sheet = replace(character.sheet, health=health)
    character.save()


def health(character):
    return fresh(character).sheet.health
