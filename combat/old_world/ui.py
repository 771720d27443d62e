"""Old World's forms and panels."""

from dataclasses import asdict, replace
from typing import Any

from django.http import QueryDict

from campaigns.models import Member
from campaigns.old_world.rules import OldWorldFightRules
from campaigns.responses import cleaned
from combat.bestiary import Entry, own_foes
from combat.engines import OLD_WORLD
from combat.forms.encounters import OldWorldRulesForm
from combat.forms.setup import ListedForm
from combat.models import Encounter, Foe
from combat.old_world.forms.fighters import FoeForm, OverrideForm, QuickFoeForm
from combat.old_world.forms.panel import read_commands as read_commands
from combat.old_world.forms.panel import read_selection
from combat.old_world.forms.rulings import RULINGS, ConditionForm
from combat.old_world.pages.cards import card_of, condition_text, figures_of
from combat.old_world.pages.choices import choices
from combat.old_world.pages.offers import orders
from combat.old_world.rules.commands import AddCondition, AnyCommand, EffectOrder, LiftCondition, Override, PlainOrder
from combat.old_world.rules.fighter import Fighter, Profile
from combat.old_world.rules.foes import STARTER_FOES
from combat.old_world.rules.options import Circumstances
from combat.old_world.services.bestiary import PROFILE, Stores, stores_of
from combat.old_world.services.bestiary import save_foe as save_foe
from combat.rules import battlefield
from common.phrases import Text, joined, phrase
from sheets.models import Character
from sheets.old_world.rules.characteristics import CHARACTERISTICS
from sheets.old_world.rules.entries import KINDS

TEMPLATES = "combat/old_world"
# Cover and height change nothing in these rules. They are still there to draw the scene with.
BRUSHES = battlefield.BRUSHES


def panel(member: Member, encounter: Encounter, data: QueryDict, *, rolled: bool = False) -> str:
    selection = read_selection(data, gm=member.is_gm)
    if rolled:
        selection = replace(selection, given=Circumstances(), ticks_for="")
    return choices(member, encounter, selection)


def rules_form(encounter: Encounter, data: QueryDict | None = None) -> OldWorldRulesForm:
    return OldWorldRulesForm(data, initial=asdict(encounter.fight.settings))


def settings_from(values: dict[str, Any]) -> OldWorldFightRules:
    return OldWorldFightRules(**values)


def _talents(stores: Stores, profile: Profile) -> Text:
    """With his skills."""
    known = {"skill": profile.skills, "talent": profile.talents}
    # An import keeps what the compendium lacks as it was written.
    return joined(stores.lessons[kind].get(key, key) for kind in KINDS for key in known[kind])


def _entry(stores: Stores, key: str, name: str, profile: Profile, own: Foe | None = None) -> Entry:
    profile = stores.outfitted(profile)
    keys = dict.fromkeys([*profile.held, *(profile.arms or ()), *filter(None, [profile.natural])])
    kit = joined(profile.weapons[each].label for each in keys) or phrase("no weapon")
    figures = figures_of(profile, "ws", "bs", "s", "t", "ag", "attacks", "wounds", "movement")
    return Entry(key, name, profile, kit, own, figures, _talents(stores, profile))


def entries(campaign_id: str) -> dict[str, Entry]:
    stores = stores_of(campaign_id)
    found = [_entry(stores, foe.pk, foe.name, PROFILE.load(foe.stored), foe) for foe in own_foes(campaign_id)]
    found += [_entry(stores, key, str(foe.label), foe.profile) for key, foe in STARTER_FOES.items()]
    return {entry.key: entry for entry in found}


def foe_form(campaign_id: str, entry: Entry | None, data: QueryDict | None = None) -> FoeForm:
    base, name = (entry.profile, entry.name) if entry else (None, "")
    return FoeForm(data, stores=stores_of(campaign_id), base=base, initial={"name": name})


def listed_form(encounter: Encounter, data: QueryDict | None = None) -> ListedForm:
    return ListedForm(data, fight=encounter.fight, entries=entries(encounter.campaign_id), auto_id="listed_%s")


def quick_form(encounter: Encounter, data: QueryDict | None = None) -> QuickFoeForm:
    return QuickFoeForm(data, fight=encounter.fight, stores=stores_of(encounter.campaign_id), auto_id="quick_%s")


def _override_form(encounter: Encounter, fighter_id: str, data: QueryDict | None = None) -> OverrideForm:
    fight, stores = encounter.fight_in(OLD_WORLD), stores_of(encounter.campaign_id)
    has_sheet = Character.objects.filter(pk=fighter_id).exists()
    return OverrideForm(data, stores=stores, fight=fight, fighter=fight.fighter(fighter_id), has_sheet=has_sheet)


def override(encounter: Encounter, fighter_id: str, data: QueryDict) -> Override:
    form = _override_form(encounter, fighter_id, data)
    cleaned(form)
    return Override(do="override", fighter=fighter_id, set=form.changes)


def condition(encounter: Encounter, fighter_id: str, data: QueryDict) -> AddCondition:
    form = ConditionForm(data)
    cleaned(form)
    return form.command(fighter_id, encounter.round)


def _lifts(who: Fighter, *, has_sheet: bool) -> list[tuple[Text, AnyCommand]]:
    """A character's damaged armour is mended on his kit's page."""
    effects = (each for each in who.effects if not (has_sheet and each.kind == "dented"))
    return [
        *((each.label, EffectOrder(do="lift_effect", fighter=who.id, effect=each)) for each in effects),
        *(
            (condition_text(each), LiftCondition(do="lift_condition", fighter=who.id, name=each.name))
            for each in who.conditions
        ),
    ]


def about(encounter: Encounter, fighter_id: str) -> dict[str, Any]:
    fight, form = encounter.fight_in(OLD_WORLD), _override_form(encounter, fighter_id)
    who = fight.fighter(fighter_id)
    words: dict[Any, Text] = {
        **({} if form.has_sheet else {"hide": phrase("Hide from the players")}),
        "reveal": phrase("Reveal"),
        "reveal_band": phrase("Reveal the whole band"),
        "fear": phrase("Test for Fear"),
        "terror": phrase("Test for Terror"),
        "kill": phrase("Kill outright"),
        "remove": phrase("Remove from the fight"),
    }
    on_hold = {"ride": not who.mounted} | dict.fromkeys(("hurt", "fall"), fight.stage != "fighting")
    return {
        "encounter": encounter,
        "card": card_of(fight, who),
        "figures": figures_of(who, *CHARACTERISTICS),
        "talents": _talents(form.stores, who),
        "orders": orders(fight, *((label, PlainOrder(do=do, fighter=who.id)) for do, label in words.items())),
        "lifts": orders(fight, *_lifts(who, has_sheet=form.has_sheet)),
        "rulings": {kind: each(auto_id=f"{kind}_%s") for kind, each in RULINGS.items() if not on_hold.get(kind)},
        "override": form,
        "condition": ConditionForm(auto_id="condition_%s"),
    }
