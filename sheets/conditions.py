"""The conditions that a fight has left on a sheet, in either game."""

from dataclasses import replace

from campaigns.access import require_gm
from campaigns.models import LogEntry, Member
from campaigns.services.log import record
from common.errors import Refusal
from common.phrases import phrase
from sheets.la_rochelle.narration import NEWS, SHEET_NEWS, Lifted
from sheets.models import Character
from sheets.old_world.rules.adventurer import Adventurer
from sheets.services import changing


def lift(gm: Member, character: Character, name: str) -> LogEntry:
    with changing(require_gm(gm), character):
        before = character.stored
        if not gm.campaign.is_old_world:
            profile = character.profile
            character.profile = replace(profile, conditions=tuple(it for it in profile.conditions if it.name != name))
        elif isinstance(hero := character.hero, Adventurer):
            body = replace(hero.body, conditions=tuple(it for it in hero.body.conditions if it.name != name))
            character.hero = replace(hero, body=body)
        if character.stored == before:
            raise Refusal(phrase("That effect has already ended."), "stale")
        return record(gm, SHEET_NEWS, NEWS.dump(Lifted("lifted", character.name, name)))
