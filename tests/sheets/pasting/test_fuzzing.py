"""Whatever is typed or pasted gives a result that can be stored, or a refusal that can be shown."""

import re
from contextlib import contextmanager

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.old_world.rules import OldWorldRules
from common import dice as common_dice
from common import free_rolls
from common.errors import Refusal
from common.web.languages import LANGUAGES
from economy.la_rochelle.rules.weapons import CATALOGUE
from economy.models import CONTENTS
from economy.old_world.rules.catalogue import GOODS
from economy.rules.kit import Contents, Measures
from economy.rules.money import CROWNS, LIVRES, MAX_AMOUNT, read_amount
from sheets.la_rochelle.rules.pasted import SoldierReader
from sheets.la_rochelle.rules.profile import PROFILE
from sheets.old_world.pasting import equipped_from_paste
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.notation import Reader
from sheets.old_world.rules.pasted.careers import read_careers
from sheets.old_world.rules.pasted.characters import AdventurerReader
from sheets.old_world.rules.trappings import side_label
from sheets.old_world.stored import SHEET
from tests.sheets.pasting.effort import EFFORT
from tests.sheets.pasting.samples import FORUM_POST, GRETA, sample

READER = Reader(CORE, LANGUAGES)
VETERANS = AdventurerReader(READER, Measures(GOODS, CROWNS, OldWorldRules()), past_caps=True)
SOLDIERS = SoldierReader(LANGUAGES, CATALOGUE, Measures({}, LIVRES), 10, past_caps=True)

# Digits that `int` cannot read, letters that change length with their case, and what no database stores.
ODD = [
    *"²½٣①İßſKﬁ\0\ud800\u00ad\u200b\u202e\u00a0\t\r\n",
    *"+-—−%/×.,;:()[]{}|*_#\\<>&= ",
    *("[s]", "[/s]", "~~", "\u0336", "[spoiler=", "[url="),
    "&#00;",
    "&#55296;",
    "9" * 25,
]
NUMBERS = ["0", "1", "00", "5", "10", "99", "100", "101", "999", "1,000", "1.500", "99999"]
MONEY = ["gc", "s", "p", "crowns", "крон", "ш", "l", "sou", "d", " and ", " и "]
DICE = ["d", "d10", "к", "д100", "d%", "D"]
WORDS = [
    *("Ride", "Trade", "Smith", "any two", " or ", " или ", " with ", " and ", "best ", "Backpack", "Purse", "Shield"),
    *("Horse", "Bow", "weapon", "jewellery worth ", "Hardy", "Lesser Magic", "+10", "Light Armour", "Human · Soldier"),
]
LABELS = [
    *(
        "Skills",
        "Talents",
        "Trappings",
        "Career Exits",
        "Name",
        "Career",
        "Wounds",
        "Fate",
        "In hand",
        "Armour",
        "Money",
    ),
    *(
        "Здоровье",
        "Full Health",
        "Shield",
        "Horse",
        "Horse Health",
        "Biography",
        "Load",
        "Spells",
        "WS",
        "Taken",
        "Type",
    ),
]


def fuzzed(examples):
    checks = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
    return settings(max_examples=examples * EFFORT, derandomize=True, **checks)


def soup(*words, most=10):
    return st.lists(st.sampled_from([*ODD, *NUMBERS, *words]) | st.text(max_size=2), max_size=most).map("".join)


@st.composite
def damaged(draw, *texts):
    """A good text with some of its words dropped, swapped, doubled or added to."""
    words = re.split(r"(\s+|[,:()])", draw(st.sampled_from(texts)))
    labelled = st.builds("\n{}{}".format, st.sampled_from(LABELS), st.sampled_from([": ", " ", "\n"]))
    for _ in range(draw(st.integers(1, 4))):
        at, length = draw(st.integers(0, len(words))), draw(st.sampled_from([0, 0, 1, 1, 3, 20]))
        added = st.lists(labelled | soup(*WORDS, *MONEY, *DICE, most=4), max_size=2)
        words[at : at + length] = draw(added | st.just(words[at : at + length] * 2))
    return "".join(words)


@contextmanager
def result_or_refusal():
    try:
        yield
    except Refusal as refusal:
        reason = str(refusal.reason)
    else:
        return
    assert 0 < len(reason) < 600


def storable(*texts):
    return all("\0" not in text and text.encode() is not None for text in texts)


@fuzzed(150)
@given(soup(*MONEY), st.sampled_from([CROWNS, LIVRES]))
def test_any_amount_of_money(text, coinage):
    with result_or_refusal():
        coins = read_amount(text, coinage)
        assert 0 < coins.pennies <= MAX_AMOUNT
        assert min(count for _coin, count in coins) >= 0


@fuzzed(100)
@given(soup(*DICE, most=6))
def test_any_roll_face_or_modifier(text):
    with result_or_refusal():
        dice = [term for term in free_rolls.read_formula(text).terms if term.sides]
        assert 0 < sum(term.count for term in dice) <= common_dice.MAX_DICE
        assert all(2 <= term.sides <= free_rolls.MAX_SIDES for term in dice)
    with result_or_refusal():
        assert all(0 <= face <= 9999 for face in common_dice.read_faces(text))
    with result_or_refusal():
        assert abs(common_dice.read_modifier(text, 60)) <= 60


@fuzzed(60)
@given(soup(*WORDS, *DICE, "gc", most=6))
def test_any_list(text):
    for kind in ("skill", "talent"):
        with result_or_refusal():
            assert all(str(CORE.choice_label(kind, each)) for each in READER.choices(kind, text))
        with result_or_refusal():
            assert all(CORE.options(kind, (key,)) == [key] for key in READER.known(kind, text))
    with result_or_refusal():
        assert all(str(side_label(side, GOODS)) for each in READER.trappings(text, GOODS) for side in each)
    with result_or_refusal():
        assert all(each.tests for each in READER.bonuses(text))
    with result_or_refusal():
        assert all(top <= 100 for _key, top in READER.talent_table(text))


@fuzzed(25)
@given(damaged(sample("careers-from-a-pdf"), sample("careers-from-a-forum")))
def test_any_pasted_careers(text):
    records, problems = read_careers(text, READER)
    assert records or any(each.blocks for each in problems)
    assert storable(*map(str, problems), *(cell for each in records for cell in each.cells.values()))


def check_sheet(pasted):
    draft, contents = pasted.draft, Contents(pasted.kit.things, pasted.kit.serial)
    assert storable(draft.name, draft.notes, *draft.stories.values(), *(str(each.problem) for each in draft.doubts))
    if not draft.is_faulty:
        assert 0 < len(draft.name) <= 60
        assert CONTENTS.load(CONTENTS.dump(contents)) == contents
    return not draft.is_faulty


@fuzzed(40)
@given(damaged(GRETA))
def test_any_pasted_old_world_sheet(text):
    with result_or_refusal():
        for veteran in filter(check_sheet, VETERANS.read(text)):
            assert SHEET.load(SHEET.dump(veteran.sheet)) == veteran.sheet
            assert equipped_from_paste(veteran, CORE).profile.wounds_left >= 0


@fuzzed(40)
@given(damaged(FORUM_POST))
def test_any_pasted_la_rochelle_sheet(text):
    with result_or_refusal():
        for soldier in filter(check_sheet, SOLDIERS.read(text)):
            assert PROFILE.load(PROFILE.dump(soldier.profile)) == soldier.profile
            assert soldier.unspent >= 0
