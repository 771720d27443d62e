"""An Old World encounter, set up through the real services and played through the real views."""

import json
from dataclasses import replace

from combat.old_world.rules.fight_file import replay
from combat.old_world.rules.foes import STARTER_FOES
from combat.old_world.rules.game import ENGINE
from combat.panel_input import PanelInput
from combat.rules.fight_file import parse_fight_file
from combat.services import encounters
from combat.services.playing import play
from tests.support import pressing
from tests.support.la_rochelle.fights import Scene
from tests.support.people import accepted, filled_in


class Ambush(Scene):
    def add(self, name, side="foes", count=1, *, at=None, hidden=False, kind="goblin", **numbers):
        profile = replace(STARTER_FOES[kind].profile, **numbers)
        ids = encounters.add_foes(self.gm.member, self.encounter, name, profile, side, count, hidden=hidden)
        if at:
            self.order("place", fighter=ids[0], to=at)
        return ids

    def order(self, do, die="", **arguments):
        commands = ENGINE.commands.read([self.command(do, **arguments)])
        play(self.gm.member, self.encounter, *commands, given=PanelInput(typed=str(die)))

    def override(self, label, **changes):
        self.order("override", fighter=label, set=changes)

    def start(self, *first):
        """Those named act first, and the rest in the order in which they joined."""
        self.order("start")
        labels = dict.fromkeys([*first, *(each.label for each in self.fight.seen)])
        for place, label in enumerate(labels):
            self.override(label, initiative=90 - place)
        return self

    def afresh(self, label, **changes):
        """Turns are ended until it is his, and he has all of it before him."""
        while self.fight.active != self[label].id:
            self.order("end_turn", by=self.fight.to_act[0].id)
        self.override(label, **{"halves": 2, "attacked": False} | changes)

    def replayed(self):
        result = replay(parse_fight_file(accepted(self.gm.get("export", self)).content))
        assert (result.refusal, result.queue) == (None, [])
        return result.fight


class PagePlayer(pressing.PagePlayer):
    """Somebody at the encounter's page, who uses only the controls that the server rendered."""

    def page(self, actor=None, target=None, **picked):
        """Tapping a fighter or changing a tick fetches the panel, which takes the place of the old one."""
        page = self.person.page("encounter", self.scene)
        taps = [{name: self.scene[label].id} for name, label in {"act_for": actor, "pick": target}.items() if label]
        for tap, typed in [*((tap, {}) for tap in taps), *([({}, picked)] if picked else [])]:
            asker = page.select_one("#reweigh")
            fields = filled_in(page.select_one("#orders"), typed) | tap
            sent = {name: value for name, value in fields.items() if name in asker["hx-params"].split(",")}
            page.select_one("#choices").replace_with(self.fetch(asker, sent | {"more": ""}))
        return page

    def sent(self, kind, response):
        accepted(response)
        step = self.scene.encounter.steps.filter(kind="command").latest("id")
        assert kind in [command.do for command in ENGINE.commands.load(step.commands)]
        self.given.add(kind)
        return response

    def button(self, kinds, page, **having):
        """`kinds` is what it does, such as `aim attack`. Its last command has all of `having`."""
        wanted = self.scene.command(kinds.split()[-1], **having).items()
        for button in page.select("button[name=command]:not([disabled])"):
            given = json.loads(value) if (value := button["value"]).startswith("[") else [{"do": value}]
            if [each["do"] for each in given] == kinds.split() and wanted <= given[-1].items():
                return button
        raise AssertionError(f"no button gives {kinds} with {having}")

    def press(self, kinds, page=None, having=None, **typed):
        button = self.button(kinds, page or self.page(), **having or {})
        return self.sent(kinds.split()[0], self.person.submit(button, **typed))

    def go(self, pace, cell, **typed):
        page = self.page() if pace == "move" else self.page(pace=pace)
        button = page.select_one("#step-here")
        self.sent(pace, self.person.submit(button, cell=cell, **typed))
