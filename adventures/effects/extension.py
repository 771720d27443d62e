"""Effects in adventures: on NPCs, as a button in a note, and as secrets caught in a fight."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from adventures.games import game_of
from adventures.hooks import AdventureHooks, ButtonKind, Face, Pressed, Target
from adventures.models import FIGHTER, Npc
from adventures.notes.links import Links
from adventures.npcs import fights
from adventures.npcs.services import take_from_fight
from adventures.scenes.buttons import NOBODY, TargetButton
from campaigns.hooks import Extension
from campaigns.models import Member, Note
from campaigns.services.rolls import SecureDice
from combat.games import game_of as combat_game_of
from combat.hooks import FightHooks
from combat.models import Encounter
from combat.rules.protocols import SomeFight
from common.errors import Refusal
from common.phrases import Name
from sheets.effects import services
from sheets.effects.catalogue import Catalogue, catalogue_of
from sheets.effects.games import Bearer
from sheets.hooks import SheetHooks


def _catalogue(member: Member) -> Catalogue:
    return catalogue_of(member.campaign)


class EffectButton(TargetButton):
    """Exposes the whole party to an effect."""

    label, icon, position, can_be_secret = Name("button", "Effect"), "vial", 35, True
    prefix = "page:/campaigns/~/effects/"

    def offered(self, links: Links) -> list[Target]:
        return [each for ref, each in links.pages.items() if ref.startswith(self.prefix)]

    def _key(self, links: Links, stored: str) -> str:
        return self.target(links, stored).ref.removeprefix(self.prefix).strip("/")

    def face(self, links: Links, stored: str) -> Face:
        catalogue = links.once(_catalogue)
        entry = catalogue.entries[self._key(links, stored)]
        return Face(entry.label, catalogue.sentence(entry))

    def press(self, links: Links, note: Note, stored: str, *, secret: bool) -> Pressed:
        gm = links.member
        if not (ids := [each.pk for each in game_of(gm.campaign).party(gm)]):
            raise Refusal(NOBODY)
        return Pressed(services.give(gm, self._key(links, stored), ids, secret=secret))

    def undo(self, links: Links, stored: str, undo: dict[str, Any]) -> None:
        services.take_back(links.member, undo)


def _keep(member: Member, npc: Npc, subject: Any) -> None:
    was = fights.stored_profile(npc)
    hurt = combat_game_of(member.campaign).bestiary.with_subject(was, subject)
    take_from_fight(member, npc, game_of(member.campaign).with_wounds_of(was, hurt), seen=False)


def _bearers(member: Member, npcs: Iterable[Npc]) -> Iterator[Bearer]:
    bestiary = combat_game_of(member.campaign).bestiary
    for npc in npcs:
        subject = npc.stored and bestiary.subject_of(fights.stored_profile(npc), npc.public_name)
        if subject and all(each.stage != "fighting" for each in fights.fights_of(npc)):
            yield Bearer(npc.pk, subject, partial(_keep, member, npc), is_npc=True)


class EffectsInAdventures(Extension, AdventureHooks, SheetHooks, FightHooks):
    def buttons(self) -> Mapping[str, ButtonKind]:
        return {"effect": EffectButton()}

    def effect_bearers(self, member: Member, ids: Collection[str]) -> Iterable[Bearer]:
        return _bearers(member, member.campaign.npcs.filter(pk__in=ids).order_by("name", "pk"))

    def afflicted(self, member: Member, with_secrets: Collection[str]) -> Iterable[Bearer]:
        stored = member.campaign.npcs.values_list("pk", "stored")
        ids = [key for key, its in stored if its and (key in with_secrets or its["value"].get("effects"))]
        return self.effect_bearers(member, ids) if ids else ()

    def spell_targets(self, campaign_id: str) -> Iterable[tuple[str, str]]:
        met = Npc.objects.filter(campaign=campaign_id, met=True, shelved=False).defer("known", "belongings", "words")
        return sorted(((npc.pk, npc.public_name) for npc in met if npc.stored), key=lambda each: each[1])

    def on_step(self, member: Member, encounter: Encounter, before: SomeFight) -> None:
        """Stores the secret effects that a step has given, and drops those that an undo has taken back."""
        old = {each.id: caught for each in before.fighters if (caught := getattr(each, "caught", ()))}
        for fighter in encounter.fight.fighters:
            was, now = old.get(fighter.id, ()), getattr(fighter, "caught", ())
            if was == now:
                continue
            bearer, campaign = fighter.id.removeprefix(FIGHTER), member.campaign
            for row in campaign.secret_effects.filter(bearer=bearer, source=encounter.pk):
                if row.stages not in now:
                    row.delete()
            if campaign.characters.filter(pk=bearer).exists() or campaign.npcs.filter(pk=bearer).exists():
                for stages in (each for each in now if each not in was):
                    services.hide(campaign.pk, bearer, stages, SecureDice(), encounter.pk)


EXTENSION = EffectsInAdventures()
