from campaigns.models import Campaign, Member
from common.lexicon import Languages
from common.phrases import Name, joined, phrase, signed
from economy.games import measures_of
from sheets.models import Character, XpEntry
from sheets.old_world.equipped import EquippedCharacter, equipped_with
from sheets.old_world.pages.compendium import by_name
from sheets.old_world.pages.sheet import profiles_of
from sheets.old_world.rules.advancement import PRICE, step_label
from sheets.old_world.rules.compendium import Compendium
from sheets.old_world.rules.entries import CHARACTERISTICS, KINDS, LABELS
from sheets.old_world.rules.news import Pasted
from sheets.old_world.rules.notation import Reader
from sheets.old_world.rules.pasted.characters import AdventurerReader, PastedAdventurer
from sheets.old_world.stored import compendium_of
from sheets.pasting.reading import Card, Facts, Pasting, common_facts


def equipped_from_paste(veteran: PastedAdventurer, book: Compendium) -> EquippedCharacter | None:
    return equipped_with(Character(), veteran.sheet, book, veteran.kit) if veteran.sheet else None


def _compare(veteran: PastedAdventurer, equipped: EquippedCharacter) -> None:
    """Remarks on each written figure that differs from the sheet's own sum, which counts armour, load and injuries."""
    for key in CHARACTERISTICS:
        written, shown = veteran.current.get(key), equipped.profile.value(key)
        if written not in (None, shown):
            reason = phrase(
                "{name}: the text has {written}, but the advances, armour and load come to {shown}.",
                name=LABELS[key],
                written=written,
                shown=shown,
            )
            veteran.draft.remark(reason)
    for each in veteran.armour:
        if any(equipped.burden.armour[location] != points for location, points in each.points.items()):
            reason = phrase(
                "The armour that is listed does not give these points, so the line goes into the private notes. "
                "Name the pieces, as in “Armour: Leather jack”."
            )
            veteran.draft.remark(reason, each.line.number, each.label)
            veteran.draft.keep(each.line.number, each.label, each.line.text)


class OldWorldPasting(Pasting[PastedAdventurer]):
    example = phrase(
        "Greta Holt\nRace: Human\nCareer: Soldier\nWS BS S T Ag Int WP Fel\n"
        "Starting 31 33 30 32 29 28 30 27\nCurrent 41 33 30 32 34 28 30 27\n"
        "A W M Mag\nStarting 1 11 4 0\nCurrent 1 12 4 0\nWounds: 9/12\nFate: 2\nXP: 150\n"
        "Skills: Dodge Blow, Gossip +10, Speak Language (Reikspiel)\nTalents: Quick Draw, Strike to Stun\n"
        "Trappings: Crossbow with 10 bolts, Leather Jack\nMoney: 3 gc 4 s"
    )

    def read(self, member: Member, tongue: Languages, text: str) -> list[PastedAdventurer]:
        book = compendium_of(member.campaign_id)
        found = list(AdventurerReader(Reader(book, tongue), measures_of(member.campaign), member.is_gm).read(text))
        for veteran in found:
            if equipped := equipped_from_paste(veteran, book):
                _compare(veteran, equipped)
        return found

    def card(self, campaign: Campaign, pasted: PastedAdventurer) -> Card:
        book = compendium_of(campaign.pk)
        if (equipped := equipped_from_paste(pasted, book)) is None:
            return Card(pasted.draft)
        sheet, profile = equipped.sheet, equipped.profile
        figures = [
            (each.short, str(each.current), f"{each.starting} {signed(each.taken)}" if each.taken else "")
            for four in profiles_of(profile)
            for each in four
        ]
        skills, talents = (
            by_name((key, step_label(book, kind, key, sheet.level(kind, key))) for key in sheet.known(kind))
            for kind in KINDS
        )
        facts: Facts = [
            (Name("characteristic", "Wounds"), f"{profile.wounds_left}/{profile.value('wounds')}"),
            (phrase("Fortune"), f"{sheet.body.fortune}/{profile.daily_fortune}"),
            (phrase("Unspent XP"), str(pasted.unspent)),
            (phrase("Skills"), joined(label for _key, label in skills)),
            (phrase("Talents"), joined(label for _key, label in talents)),
            (phrase("In hand"), joined(equipped.burden.held)),
        ]
        careers = joined((book.careers[stint.career].label for stint in sheet.careers), " → ")
        who = joined([book.races[sheet.race].label, careers, phrase("dead") if sheet.body.dead else ""], " · ")
        return Card(pasted.draft, who, figures, facts + common_facts(pasted.kit, pasted.draft))

    def fill_in(self, member: Member, character: Character, pasted: PastedAdventurer) -> Pasted:
        """Nothing that he has was bought here, so his ledger opens with what is unspent."""
        assert pasted.sheet
        character.sheet = pasted.sheet
        if pasted.unspent:
            character.xp_ledger.create(kind=XpEntry.Kind.START, amount=pasted.unspent, author=member.user)
        spent = PRICE * sum(gain.kind == "advance" for gain in pasted.sheet.gains)
        by, pennies = member.user.username, pasted.kit.coins.pennies
        return Pasted("pasted", character.name, by, True, spent, pasted.unspent, pennies)
