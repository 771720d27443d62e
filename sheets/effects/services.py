"""Puts effects on characters and NPCs outside a fight's commands, and takes them off."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import QuerySet

from campaigns.access import require_gm
from campaigns.hooks import implementing
from campaigns.models import LogEntry, Member
from campaigns.services.rolls import SecureDice
from campaigns.services.writing import writing
from common.dice import Dice
from common.errors import Refusal
from common.phrases import Name, phrase
from economy.rules.ledger import Dealing
from economy.services.transaction import inventory_transaction
from sheets import news
from sheets.access import require_control
from sheets.effects.catalogue import catalogue_of
from sheets.effects.games import Bearer
from sheets.effects.models import STAGES, SecretEffect
from sheets.effects.undoing import Change, change_between, changes_codec, undone
from sheets.games import game_of
from sheets.hooks import SheetHooks
from sheets.models import Character
from sheets.rules import amounts
from sheets.rules.courses import Progress
from sheets.rules.effects import OWN, RULE, EffectType, Stages, with_effect
from sheets.rules.effects_in_time import minutes_in
from sheets.services import announce_changes, check_in_the_party

MAX_SECRETS = 20
ENDED = phrase("That effect has already ended.")
# What `take_back` needs, as JSON. It is empty if nothing happened.
Given = dict[str, Any]


def _keep(member: Member, character: Character, patient: Any, subject: Any) -> None:
    recovery = character.recovery
    character.game.downtime.keep(character, patient.with_subject(subject))
    if character.encounter_id:
        # A fight counts its own blows there.
        character.recovery = recovery
    character.save(update_fields=["stored", "recovery"])
    announce_changes(member, [character.pk])


def find_bearers(member: Member, ids: Collection[str]) -> list[Bearer]:
    """Returns those of these characters and NPCs who can bear an effect now. Call it under the lock to write."""
    campaign = member.campaign
    characters = {each.pk: each for each in campaign.characters.in_the_party().briefly().filter(pk__in=ids)}
    patients = game_of(campaign).downtime.patients(campaign, characters.values()) if characters else {}
    found = [Bearer(key, it.subject, partial(_keep, member, characters[key], it)) for key, it in patients.items()]
    others = set(ids) - characters.keys()
    return found + [it for app in implementing(SheetHooks) if others for it in app.effect_bearers(member, others)]


def bearers(member: Member, ids: Collection[str]) -> list[Bearer]:
    if not ids:
        raise Refusal(phrase("Tick at least one character."))
    if len(found := find_bearers(member, ids)) < len(set(ids)):
        reason = phrase("An effect needs a finished character of the party, or an NPC with figures who is in no fight.")
        raise Refusal(reason, RULE)
    return found


def tell(member: Member, courses: Sequence[Any], *, secret: bool = False, heading: str = "") -> LogEntry:
    return news.log_sheet_event(member, news.Affected("affected", tuple(courses), heading), secret=secret)


def secret_named(campaign_id: str, bearer_id: str, name: str) -> QuerySet[SecretEffect]:
    """A name outlasts the row, which is deleted as the effect shows and made anew if that is undone."""
    rows = SecretEffect.objects.filter(campaign=campaign_id, bearer=bearer_id)
    return rows.filter(pk__in=[each.pk for each in rows if each.stages[0].name == name])


def hide(campaign_id: str, bearer_id: str, stages: Stages, dice: Dice, source: str = "") -> SecretEffect | None:
    """Stores a secret effect, unless the bearer has that one already, or the most that they can."""
    others = [each.stages[0].name for each in SecretEffect.objects.filter(campaign=campaign_id, bearer=bearer_id)]
    if stages[0].name in others or len(others) >= MAX_SECRETS:
        return None
    span = stages[0].incubation
    minutes = max(1, minutes_in(amounts.rolled(span, dice, phrase("incubation")))) if span else None
    return SecretEffect.objects.create(
        campaign_id=campaign_id, bearer=bearer_id, stored=STAGES.dump(stages), minutes=minutes, source=source
    )


class Exposure:
    """Exposes bearers to effects. `tell` then logs what happened, each part to those who may read it."""

    def __init__(self, member: Member, dice: Dice | None = None) -> None:
        self.member, self.dice = member, dice or SecureDice()
        self.public, self.secret, self.changes = list[Any](), list[Any](), list[Change[Any]]()

    def of_subject(self, bearer_id: str, subject: Any, effects: Iterable[Stages], *, secret: bool = False) -> Progress:
        """Works on a subject that the caller stores. What is secret is stored at once."""
        progress = Progress(subject, self.dice)
        for stages in effects if not subject.fate else ():
            if not (secret or stages[0].incubation):
                progress.expose(stages)
            elif row := hide(self.member.campaign_id, bearer_id, stages, self.dice):
                rounds = (row.minutes or 0) * amounts.ROUNDS_A_MINUTE
                self.secret.append(subject.course_class("incubates", subject.name, stages[0].label, rounds=rounds))
                self.changes.append(Change(bearer=bearer_id, secret=stages[0].name))
        return progress

    def keep(self, bearer: Bearer, progress: Progress, *, seen: bool = False) -> None:
        """Stores a bearer. The players read of an NPC only what is `seen`, and then without figures."""
        if progress.subject != bearer.subject:
            bearer.keep(progress.subject)
            self.changes.append(change_between(bearer.id, bearer.subject, progress.subject))
        (self.secret if bearer.is_npc else self.public).extend(progress.courses)
        self.public += [each.without_numbers for each in progress.courses if bearer.is_npc and seen]

    def tell(self, heading: str = "") -> list[LogEntry]:
        told = [tell(self.member, self.public, heading=heading)] if self.public or heading else []
        return told + ([tell(self.member, self.secret, secret=True)] if self.secret else [])

    def given(self) -> Given:
        told = [each.key for each in self.tell()]
        return {"told": told, "changes": changes_codec(self.member.campaign).dump(tuple(self.changes))} if told else {}


def give(gm: Member, key: str, ids: Collection[str], *, secret: bool = False, dice: Dice | None = None) -> Given:
    """Exposes characters and NPCs to an effect of the catalogue. One that incubates is secret by itself."""
    with writing(require_gm(gm)) as campaign:
        exposure, effects = Exposure(gm, dice), [catalogue_of(campaign).stages(key)]
        for bearer in bearers(gm, ids):
            exposure.keep(bearer, exposure.of_subject(bearer.id, bearer.subject, effects, secret=secret))
        return exposure.given()


def take_back(gm: Member, given: Given) -> None:
    with writing(require_gm(gm)) as campaign:
        for change in reversed(changes_codec(campaign).load(given["changes"])) if given else ():
            was_hidden, _rows = secret_named(campaign.pk, change.bearer, change.secret).delete()
            for bearer in find_bearers(gm, [] if was_hidden else [change.bearer]):
                # A secret effect may have shown since.
                shown = tuple(it for it in bearer.subject.effects if it.stages and it.name.text == change.secret)
                bearer.keep(undone(bearer.subject, replace(change, began=shown) if change.secret else change))
        campaign.log.filter(key__in=given.get("told", ())).update(undone=True)


def add_condition(gm: Member, ids: Collection[str], name: str, modifier: int) -> LogEntry:
    """Puts a bare modifier on all the tests of each, until it is lifted. It replaces one of the same name."""
    with writing(require_gm(gm)):
        found = bearers(gm, ids)
        for _id, subject, keep, _is_npc in found:
            effect = replace(subject.made(EffectType(name=name, state=OWN), power=0), title=name, amount=modifier)
            keep(subject.with_effects(with_effect(subject.effects, effect, subject.name)))
        told = news.Conditioned("conditioned", tuple(each.subject.name for each in found), name, modifier)
        return news.log_sheet_event(gm, told, secret=any(each.is_npc for each in found))


def lift(gm: Member, bearer_id: str, name: str) -> LogEntry:
    """Ends the GM's or the catalogue's effect of that name."""
    with writing(require_gm(gm)):
        (bearer,), exposure = bearers(gm, [bearer_id]), Exposure(gm)
        named = [each for each in bearer.subject.effects if (each.title or each.stages) and each.name.text == name]
        if not named:
            raise Refusal(ENDED, "stale")
        (progress := Progress(bearer.subject, exposure.dice)).end(named[0])
        exposure.keep(bearer, progress)
        return exposure.tell()[0]


def settle_secret(gm: Member, secret_id: str, *, reveal: bool, dice: Dice | None = None) -> LogEntry:
    """Ends a secret effect unseen, or lets it show now. The players hear nothing of one that is then resisted."""
    with writing(require_gm(gm)) as campaign:
        if (row := campaign.secret_effects.filter(pk=secret_id).first()) is None:
            raise Refusal(ENDED, "stale")
        (bearer,), exposure = bearers(gm, [row.bearer]), Exposure(gm, dice)
        progress, stages = Progress(bearer.subject, exposure.dice), row.stages
        row.delete()
        if not reveal:
            progress.tell("ends", stages[0].label)
        elif progress.expose(stages):
            exposure.keep(bearer, progress)
            return (exposure.tell() or [tell(gm, (), heading=stages[0].name, secret=True)])[0]
        return tell(gm, progress.courses, secret=True)


def use(member: Member, character: Character, mark: str, *, dice: Dice | None = None) -> LogEntry:
    """Uses up one of a thing in the character's kit, and gives them its effect."""
    with writing(member) as campaign, inventory_transaction(member, in_a_fight=member.is_gm) as kits:
        character.refresh_from_db()
        require_control(member, character)
        check_in_the_party(character)
        if character.encounter_id and not member.is_gm:
            raise Refusal(phrase("In a fight, ask the GM to use it for you. It takes an action."), "in_a_fight")
        kit, catalogue = kits[character.inventory_id], catalogue_of(campaign)
        thing = next((each for each in kit.at_hand if each.mark == mark), None)
        entry = thing and catalogue.of_thing(kit, thing)
        if not (thing and entry) or (entry.incubation and not member.is_gm):
            raise Refusal(phrase("That is not on offer. Pick another."), "stale")
        (bearer,), exposure = bearers(member, [character.pk]), Exposure(member, dice)
        if bearer.subject.fate:
            raise Refusal(phrase("{name} is dead, or at death’s door.", name=character.name), "fate")
        kits[character.inventory_id] = kit.without(thing, 1)
        kits.enter(Dealing(kind="discard", reason=Name("dealing", "Used up")))
        exposure.keep(bearer, exposure.of_subject(bearer.id, bearer.subject, [catalogue.chain(entry)]))
        return (exposure.tell() or [tell(member, (), heading=entry.name, secret=bool(entry.incubation))])[0]
