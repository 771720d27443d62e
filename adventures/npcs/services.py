"""Making NPCs, changing them, and letting the players learn about them."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from django.utils.translation import get_language

from adventures import stage
from adventures.games import game_of
from adventures.models import Npc, PlayersNote, Secret
from adventures.news import Learnt, take_back, tell
from adventures.notes import markup
from adventures.notes.links import Links
from adventures.notes.services import bind_loose_links, bound_text, index_links_to
from adventures.npcs import fights
from adventures.npcs.reading import target_of
from campaigns.access import require_gm, require_player
from campaigns.journal.words import words_in
from campaigns.models import Campaign, Member, Role
from campaigns.services.log import tidy_prose
from campaigns.services.rolls import SecureDice
from campaigns.services.writing import writing
from combat.games import game_of as combat_game_of
from common.dice import Dice
from common.errors import Refusal
from common.phrases import joined, phrase
from economy.games import measures_of
from economy.services.parcels import give_parcel, read_parcel
from sheets.downtime.services import set_status
from sheets.models import Character
from sheets.services import check_out_of_fights

MAX_NPCS = 1000
MAX_SECRETS = 30
MAX_SECRET = 2000
MAX_KNOWN = 20_000
MAX_BELONGINGS = 4000


def index(gm: Member, npc: Npc) -> None:
    """Saves the words by which the GM's search finds an NPC."""
    links = Links(gm)
    npc.words = words_in(npc.name, npc.mask, npc.known, links.plain(npc.known))
    npc.save(update_fields=["words"])
    for secret in npc.secrets.all():
        npc.secrets.filter(pk=secret.pk).update(words=words_in(secret.text, links.plain(secret.text)))


@contextmanager
def changing(gm: Member, npc: Npc) -> Iterator[None]:
    """Reloads an NPC under the campaign's lock. Afterwards it saves them, and updates the log and their fights."""
    with writing(require_gm(gm)):
        npc.refresh_from_db()
        before, names, met = (fights.entry_of(npc), npc.public_name), {npc.name, npc.mask}, npc.met
        yield
        npc.save()
        _update_the_log(gm, npc)
        fights.update_fights(gm, npc, *before)
        index(gm, npc)
        for name in {npc.name, npc.mask} - names - {""}:
            bind_loose_links(gm, name)
        if {npc.name, npc.mask} != names:
            index_links_to(gm.campaign, npc.pk)
        if (npc.public_name, npc.met) != (before[1], met):
            # The log spells out the links in other people's secrets.
            linking = Secret.objects.filter(revealed=True, text__contains=npc.pk).values("npc")
            for other in gm.campaign.npcs.filter(pk__in=linking).exclude(pk=npc.pk):
                _update_the_log(gm, other)


def _update_the_log(gm: Member, npc: Npc) -> None:
    """The players' log tells what they know now. What is hidden again leaves it."""
    if npc.met and (npc.is_masked or not npc.told_met):
        npc.told_met = tell(gm, Learnt("met", npc.public_name), npc.told_met)
    elif not npc.met:
        take_back(npc.told_met)
        npc.told_met = None
    if npc.met and npc.mask and npc.unmasked:
        npc.told_name = tell(gm, Learnt("unmasked", npc.mask, npc.name), npc.told_name)
    else:
        take_back(npc.told_name)
        npc.told_name = None
    npc.save(update_fields=["told_met", "told_name"])
    players = Links(gm).players
    for secret in npc.secrets.select_related("told"):
        if secret.revealed and npc.met:
            secret.told = tell(gm, Learnt("secret", npc.public_name, players.plain(secret.text)), secret.told)
        else:
            take_back(secret.told)
            secret.told = None
        secret.save(update_fields=["told"])


@cache
def _names() -> dict[str, dict[str, dict[str, str]]]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))


def generated_name(campaign: Campaign, race: str, dice: Dice) -> str:
    peoples = _names().get(get_language(), _names()["en"])
    parts = [each.split() for each in peoples.get(race, peoples[game_of(campaign).names]).values()]
    return " ".join(each[dice.roll(len(each), "") - 1] for each in parts)


def check_room(campaign: Campaign, more: int = 1) -> None:
    if campaign.npcs.count() + more > MAX_NPCS:
        raise Refusal(phrase("A campaign keeps at most {limit} NPCs.", limit=MAX_NPCS), "limits")


def create(gm: Member, name: str, profile: Any = None, **details: Any) -> Npc:
    with writing(require_gm(gm)) as campaign:
        check_room(campaign)
        npc = campaign.npcs.create(name=name)
        describe(gm, npc, **details)
        if profile:
            set_figures(gm, npc, profile)
        bind_loose_links(gm, name)
        return npc


def from_foe(gm: Member, key: str, name: str = "", dice: Dice | None = None, **details: Any) -> Npc:
    if (entry := combat_game_of(gm.campaign).bestiary.entries(gm.campaign_id).get(key)) is None:
        raise Refusal(phrase("That is not on offer. Pick another."))
    return create(gm, name or generated_name(gm.campaign, "", dice or SecureDice()), entry.profile, **details)


def from_career(gm: Member, race: str, career: str, name: str = "", dice: Dice | None = None, **details: Any) -> Npc:
    game, campaign, dice = game_of(gm.campaign), gm.campaign, dice or SecureDice()
    profile, belongings, purse = game.generated(campaign, race, career, dice)
    known = str(joined([game.races(campaign)[race], game.careers(campaign)[career]], " · "))
    made = {"known": known, "belongings": belongings, "purse": purse}
    return create(gm, name or generated_name(campaign, race, dice), profile, **made | details)


def from_character(gm: Member, character: Character, **details: Any) -> Npc:
    """Makes an NPC of a GM's character, who leaves the party. The sheet is kept among the deleted ones."""
    with writing(require_gm(gm)) as campaign:
        character.refresh_from_db()
        check_out_of_fights(character)
        profile, _known = combat_game_of(campaign).sheet_sync.read_sheets([character])[character.pk]
        kit = character.inventory.kit(measures_of(campaign))
        things = (each for each in kit.things if not (each.coin or each.is_place or kit.goods(each).weapon))
        listed = (
            joined([each.name or kit.goods(each).label, f"×{each.count}" * (each.count > 1)], " ") for each in things
        )
        notes = f"\n\n%%\n{markup.as_ordinary_markdown(character.notes)}\n%%" if character.notes else ""
        npc = create(gm, character.name, game_of(campaign).as_foe(campaign, profile), **details)
        with changing(gm, npc):
            # These are stored as they are, since the sheet's own limits are not an NPC's.
            npc.known = (markup.as_ordinary_markdown(character.biography) + notes).strip()[:MAX_KNOWN]
            npc.belongings, npc.portrait = str(joined(listed, "; "))[:MAX_BELONGINGS], character.portrait
            npc.purse = str(kit.measures.coinage.coins(kit.coins)) if kit.coins else ""
        for secret in campaign.secret_effects.filter(bearer=character.pk):
            campaign.secret_effects.create(bearer=npc.pk, stored=secret.stored, minutes=secret.minutes)
        set_status(gm, character, Character.Status.DELETED)
        return npc


def describe(gm: Member, npc: Npc, **details: Any) -> None:
    """Sets any of the name, mask, within, known, belongings, purse and shelved."""
    with changing(gm, npc):
        if "known" in details:
            details["known"] = bound_text(Links(gm), details["known"], MAX_KNOWN)
        for key in (parcel := details.keys() & {"belongings", "purse"}):
            details[key] = tidy_prose(details[key], MAX_BELONGINGS)
            read_parcel(details[key], measures_of(gm.campaign))
        if parcel and is_looted(npc):
            # What has been handed over is not theirs any more, so only something new makes another parcel.
            if new := {key: details[key] for key in parcel if details[key] not in ("", getattr(npc, key))}:
                npc.purse, npc.belongings, npc.looted = new.get("purse", ""), new.get("belongings", ""), None
            details = {key: value for key, value in details.items() if key not in parcel}
        if details.get("mask", npc.mask) != npc.mask:
            npc.unmasked = False
        vars(npc).update(details)


def set_figures(gm: Member, npc: Npc, profile: Any) -> None:
    with changing(gm, npc):
        npc.stored = combat_game_of(gm.campaign).bestiary.to_stored(gm.campaign_id, profile)


def take_from_fight(member: Member, npc: Npc, profile: Any, *, seen: bool) -> None:
    """Writes what a step of a fight did to an NPC. The step may be a player's, but it is recorded as a GM's."""
    gm = member if member.is_gm else member.campaign.members.filter(role=Role.GM).select_related("user").first()
    if gm:
        with changing(gm, npc):
            npc.met |= seen
            if profile:
                npc.stored = combat_game_of(gm.campaign).bestiary.profiles.dump(profile)


def set_health(gm: Member, npc: Npc, left: int) -> None:
    with changing(gm, npc):
        fights.check_at_peace(npc)
        set_figures(gm, npc, game_of(gm.campaign).with_health(fights.profile_of(npc), left))


def disclose(gm: Member, npc: Npc, *, met: bool | None = None, unmasked: bool | None = None) -> None:
    """Says whether the players have met them, and whether they know their name."""
    with changing(gm, npc):
        npc.met = npc.met or bool(unmasked) if met is None else met
        npc.unmasked = npc.unmasked if unmasked is None else unmasked


def show(gm: Member, npc: Npc) -> None:
    """Puts an NPC on the stage, so the players have met them."""
    with writing(require_gm(gm)):
        disclose(gm, npc, met=True)
        stage.put_on_stage(gm, target_of(Links(gm).players.member, npc).ref)


def write_secret(gm: Member, npc: Npc, text: str, secret_id: str = "") -> None:
    """Adds a secret or rewords one. With no text, it removes that one."""
    with changing(gm, npc):
        stored, secret = bound_text(Links(gm), text, MAX_SECRET), _secret(npc, secret_id) if secret_id else None
        if secret and not stored:
            take_back(secret.told)
            secret.delete()
        elif secret:
            npc.secrets.filter(pk=secret.pk).update(text=stored)
        elif not stored:
            raise Refusal(phrase("Write something first."))
        elif npc.secrets.count() >= MAX_SECRETS:
            raise Refusal(phrase("An NPC can have at most {limit} secrets.", limit=MAX_SECRETS), "limits")
        else:
            npc.secrets.create(text=stored)


def _secret(npc: Npc, secret_id: str) -> Secret:
    if (secret := npc.secrets.filter(pk=secret_id).first()) is None:
        raise Refusal(phrase("That secret has been removed."), "stale")
    return secret


def reveal(gm: Member, npc: Npc, secret_id: str, *, revealed: bool = True) -> None:
    with changing(gm, npc):
        npc.met = npc.met or revealed
        npc.secrets.filter(pk=_secret(npc, secret_id).pk).update(revealed=revealed)


def is_looted(npc: Npc) -> bool:
    return npc.looted is not None and not npc.looted.latest_in_chain.dealing.reversal


def parcel_of(npc: Npc) -> str:
    return "" if is_looted(npc) else str(joined([npc.purse, npc.belongings], "; "))


def hand_over_belongings(gm: Member, npc: Npc) -> None:
    with changing(gm, npc):
        if not (parcel := parcel_of(npc)):
            raise Refusal(phrase("There is nothing left to take."), "stale")
        npc.looted = give_parcel(gm, parcel, npc.public_name if npc.met else "")


def keep_own_note(member: Member, npc: Npc, text: str) -> None:
    with writing(require_player(member)):
        PlayersNote.objects.update_or_create(npc=npc, user=member.user, defaults={"text": tidy_prose(text)})
