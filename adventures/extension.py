from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from django.template.loader import render_to_string
from django.urls import reverse

from adventures import archive_tables, news, play, stage
from adventures.games import game_of
from adventures.hooks import AdventureHooks, ButtonKind, Target
from adventures.models import Npc
from adventures.notes import reading
from adventures.notes.links import Links, audience
from adventures.npcs import fights, pages, services
from adventures.npcs import reading as npc_reading
from adventures.npcs.spreadsheet import NPCS
from adventures.scenes.buttons import BUTTONS
from campaigns.archive.tables import RenderCheck, Table
from campaigns.hooks import Extension, Found, Frame, Narrator, Rollable, Tab, Voice
from campaigns.imports.importers import Importer
from campaigns.models import Campaign, Member
from combat.hooks import FightHooks
from combat.models import Encounter
from combat.portraits import FighterHooks
from combat.rules.protocols import SomeFight, SomeFighter
from common.phrases import Text, phrase
from economy.models import Entry


class AdventuresExtension(Extension, AdventureHooks, FightHooks, FighterHooks):
    tabs = (
        Tab("play", 0, "campaign", phrase("Play")),
        Tab("journal", 1, "notes", phrase("Notes and handouts")),
        Tab("journal", 2, "npcs", phrase("NPCs")),
    )

    def narrators(self) -> dict[str, Narrator]:
        return {news.HANDOUT: news.narrate_handout, news.LEARNT: news.narrate_learnt}

    def campaign_fragments(self, campaign_id: str, *, gm: bool) -> Frame:
        return play.fragments(campaign_id, gm=gm)

    def beside_the_journal(self, campaign: Campaign, *, gm: bool) -> str:
        links = Links(audience(campaign, gm=gm))
        handouts = links.players.of_kind("note:")
        return render_to_string("adventures/notes/shelf.html", {"targets": handouts})

    def findable(self, member: Member) -> Iterable[Found]:
        return (Found(each.name, each.kind, each.url) for each in self.link_targets(member))

    def rollable(self, member: Member, fits: Callable[[Text], bool]) -> Iterator[Rollable]:
        game = game_of(member.campaign)
        tests = {key: label for key, label in game.tests(member.campaign).items() if fits(label)}
        for character, sheet in game.party(member).items() if tests else ():
            for key, label in tests.items() if character.owner_id == member.user_id else ():
                if (chance := game.chance(sheet, key, 0)) is not None:
                    url = reverse(game.roll_page, args=[character.pk])
                    yield Rollable(label, f"{character.name} · {chance}%", url, game.roll_field, key)

    def holding_words(self, member: Member, words: list[str]) -> Iterable[Found]:
        return (Found(each.name, each.kind, each.url) for each in reading.holding(member, words))

    def voices(self, member: Member, encounter_id: str) -> dict[str, Voice]:
        npcs = npc_reading.listed_for(member) if member.is_gm else ()
        return {npc.pk: Voice(npc.public_name, npc.public_portrait) for npc in npcs if not npc.shelved}

    def on_spoken(self, member: Member, voice: str) -> None:
        for npc in member.campaign.npcs.filter(pk=voice, met=False) if member.is_gm else ():
            services.disclose(member, npc, met=True)

    def portraits(self, member: Member) -> Iterable[str]:
        return (npc.public_portrait for npc in npc_reading.listed_for(member))

    def prompts(self, member: Member, page: str) -> Iterable[str]:
        return stage.delivered(member, page)

    def importers(self, game: str) -> Mapping[str, Importer]:
        return {"npcs": NPCS}

    def archive_tables(self) -> list[Table]:
        return archive_tables.TABLES

    def render_checks(self, gm: Member) -> Iterable[RenderCheck]:
        return archive_tables.render_checks(gm)

    def on_imported(self, gm: Member) -> None:
        archive_tables.index_links(gm)

    def link_targets(self, member: Member) -> Iterator[Target]:
        yield from reading.targets(member)
        yield from npc_reading.targets(member)

    def buttons(self) -> Mapping[str, ButtonKind]:
        return BUTTONS

    def shown(self, links: Links, target: Target) -> str:
        kind = target.ref.partition(":")[0]
        render = {"note": reading.shown, "npc": pages.shown, "mask": pages.shown}.get(kind)
        # A GM sees on the stage what the players see.
        reader = links.players if links.member.is_gm else links
        return render(reader, target.id) if render and reader.get(target.ref) else ""

    def gm_panel(self, links: Links) -> str:
        return play.gm_panel(links)

    def play_cards(self, links: Links) -> str:
        return play.leads(links)

    def on_step(self, member: Member, encounter: Encounter, before: SomeFight) -> None:
        if member.is_gm and encounter.stage == "fighting" != before.stage:
            fights.check_in_no_other(encounter)
        for npc, profile, seen in fights.changes_from(encounter, before):
            services.take_from_fight(member, npc, profile, seen=seen)

    def on_restored(self, member: Member, encounter: Encounter, before: SomeFight | None) -> None:
        fights.catch_up(member, encounter, before)

    def parcels(self, encounter: Encounter, fallen: Sequence[SomeFighter]) -> dict[str, str]:
        npcs = fights.npcs_in(encounter.campaign_id, (each.id for each in fallen))
        return {npc.fighter_id: services.parcel_of(npc) for npc in npcs}

    def on_looted(self, encounter: Encounter, fighter_ids: Collection[str], entry: Entry) -> None:
        for npc in fights.npcs_in(encounter.campaign_id, fighter_ids):
            Npc.objects.filter(pk=npc.pk).update(looted=entry)

    def fighter_portraits(self, encounter: Encounter, fighters: Sequence[SomeFighter]) -> dict[str, str]:
        npcs = fights.npcs_in(encounter.campaign_id, (each.id for each in fighters))
        return {npc.fighter_id: npc.public_portrait for npc in npcs}


EXTENSION = AdventuresExtension()
