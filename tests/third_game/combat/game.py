from django import forms
from django.template import engines
from django.utils.html import format_html

from combat.bestiary import Entry, own_foes
from combat.forms import CountForm, KeepForm, ProfileForm
from combat.games import Bestiary, CombatGame, FightService, FightUI, SheetSync
from combat.pages.parts import status_line
from combat.panel_input import commands_in
from combat.rules.roster import ranks_for
from combat.rules.tactics import Decision
from common.codec import Codec
from tests.third_game.combat.rules import engine
from tests.third_game.combat.rules.engine import Fighter, Join, Profile, punch_by
from tests.third_game.combat.rules.game import ENGINE, TACTIC

PANEL = """
<div id="choices">
  <input type="hidden" name="version" value="{{ version }}">
  <input name="die">
  {% include "combat/handles.html" with encounter_id=encounter.pk undo=viewer.undo %}
  {% for label, value in buttons.items %}<button name="command" value="{{ value }}">{{ label }}</button>{% endfor %}
  {% include "combat/others.html" %}
</div>
"""


class BrawlService(FightService):
    def house_rules(self, campaign):
        return engine.Settings(campaign.house_rules.hide_odds)

    def join(self, draft, side, newcomers, **options):
        taken = {each.at for each in draft.fight.fighters}
        cells = ranks_for(draft.fight.map, taken, side, len(newcomers), hidden=False)
        fighters = (
            Fighter(id=each.id, name=each.name, side=side, at=cell, player=each.player, stamina=each.profile.stamina)
            for each, cell in zip(newcomers, cells, strict=True)
        )
        draft.do(Join(do="join", fighters=tuple(fighters)))


class BrawlSheetSync(SheetSync):
    def read_sheets(self, characters):
        profiles = {each: Profile(**each.sheet) for each in characters}
        dump = BrawlBestiary.profiles.dump
        return {each.pk: (his, {"name": each.name, "profile": dump(his)}) for each, his in profiles.items()}


class FoeForm(ProfileForm):
    stamina = forms.IntegerField(min_value=1, max_value=9, initial=1)

    @property
    def profile(self):
        return Profile(self.cleaned_data["stamina"])


class QuickFoeForm(KeepForm, CountForm, FoeForm):
    pass


class BrawlBestiary(Bestiary):
    profiles = Codec(Profile)

    def entries(self, campaign_id):
        own = own_foes(campaign_id)
        return {foe.pk: Entry(foe.pk, foe.name, self.profiles.load(foe.stored), "fists", foe) for foe in own}

    def foe_form(self, campaign_id, entry, data=None):
        return FoeForm(data, initial=entry and {"name": entry.name, "stamina": entry.profile.stamina})


class BrawlUI(FightUI):
    def board(self, encounter, *, gm, leads):
        fight = encounter.fight_for(gm=gm)
        waiting = {"side": "To punch", "waiting": [each.name for each in fight.up]}
        card = '<p id="card-{}">{}: {}</p>'
        return {
            "status": status_line(encounter, fight.sides_standing, gm=gm, **waiting),
            "tokens": {},
            "fighters": {
                f"card-{each.id}": format_html(card, each.id, each.name, each.stamina) for each in fight.fighters
            },
        }

    def panel(self, viewer, encounter, selection):
        fight = encounter.fight_for(gm=viewer.is_gm)
        commands = {"Punch": punch_by(fight, fight.up[0])} if fight.up else {}
        if viewer.is_gm:
            commands |= {"Start": ENGINE.order("start"), "End": ENGINE.order("end_fight")}
        context = {
            "viewer": viewer,
            "encounter": encounter,
            "version": encounter.version_for(gm=viewer.is_gm),
            "buttons": {label: ENGINE.as_value(command) for label, command in commands.items()},
        }
        return engines["django"].from_string(PANEL).render(context)

    def read_commands(self, data):
        return commands_in(data["command"], ENGINE)

    def quick_form(self, encounter, data=None):
        return QuickFoeForm(data, fight=encounter.fight)


class Brawl(CombatGame):
    service = BrawlService()
    sheet_sync = BrawlSheetSync()
    bestiary = BrawlBestiary()
    ui = BrawlUI()
    tactic = TACTIC

    def decisions(self, fight):
        return [Decision("turn", each.id, fight.round, punch_by(fight, each)) for each in fight.up]

    def unhurt(self, fighter):
        return Profile(fighter.stamina)


GAME = Brawl()
