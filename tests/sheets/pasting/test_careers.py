import random
import re

import pytest
from django.utils import translation

from common.errors import Refusal
from common.lexicon import Unknown
from common.phrases import Name
from common.web.languages import LANGUAGES
from economy.old_world.rules.catalogue import GOODS
from sheets.old_world.rules import notation
from sheets.old_world.rules.compendium import CORE
from sheets.old_world.rules.entries import CHARACTERISTICS, MAIN, SHORT
from sheets.old_world.rules.pasted.careers import MAX_CAREERS, looks_pasted, read_careers
from sheets.rules.pasted.lines import MAX_LINES, MAX_TEXT
from tests.sheets.pasting.effort import EFFORT
from tests.sheets.pasting.samples import sample

READER = notation.Reader(CORE, LANGUAGES)
HEADS = "WS BS S T Ag Int WP Fel"
SCHEME = {"ws": 5, "t": 10, "fel": 5}


def meant(record):
    cells = record.cells
    return {
        "name": cells["name"],
        "scheme": {key: int(n) for key in CHARACTERISTICS if (n := re.sub(r"\D", "", cells.get(key, "")))},
        "skills": READER.choices("skill", cells.get("skills", "")),
        "talents": READER.choices("talent", cells.get("talents", "")),
        "trappings": READER.trappings(cells.get("trappings", ""), GOODS),
        "exits": cells.get("exits", "").splitlines(),
    }


def read(text):
    records, problems = read_careers(text, READER)
    assert not [str(each) for each in problems if each.blocks]
    return [meant(each) for each in records]


def test_careers_copied_from_a_pdf_are_read_across_hyphens_and_pages():
    records, problems = read_careers(sample("careers-from-a-pdf"), READER)
    lamplighter, warden = map(meant, records)
    assert lamplighter == {
        "name": "Lamplighter",
        "scheme": {"ws": 5, "t": 5, "ag": 10, "int": 5, "fel": 5, "wounds": 2},
        "skills": (
            ("common-knowledge:the-empire",),
            ("concealment",),
            ("gossip", "haggle"),
            ("perception",),
            ("scale-sheer-surface",),
            ("speak-language:breton", "speak-language:kislevian", "speak-language:tilean"),
            ("trade:*",),
            ("trade:*",),
        ),
        "talents": (
            ("alley-cat", "night-vision"),
            ("fleet-footed",),
            ("specialist-weapon-group:two-handed",),
            ("trapfinder",),
        ),
        "trappings": (
            ("leather-jack + leather-skullcap",),
            ("storm-lantern",),
            ("crossbow + 10 bolt",),
            ("10 rope",),
            ("1d10 gc",),
        ),
        "exits": ["Barber-Surgeon", "Night Warden", "Thief", "Troll Slayer"],
    }
    assert warden["name"] == "Night Warden"
    assert warden["trappings"] == (("best hand-weapon",), ("riding-horse + saddle + harness",), ("full-mail",))
    assert [each.cells["advanced"] for each in records] == ["no", "yes"]
    assert (records[1].cells["entries"], records[0].lines["talents"]) == ("Lamplighter\nWatchman", 20)
    assert [(each.row, each.blocks) for each in problems] == [(4, False), (21, False), (34, False)]
    assert "41 Chapter III: Careers" in str(problems[1])


def test_a_russian_forum_post_is_read_through_its_markup():
    records, _problems = read_careers(sample("careers-from-a-forum"), READER)
    first, second = map(meant, records)
    assert (first["name"], first["scheme"]) == (
        "Фонарщик",
        {"ws": 5, "t": 5, "ag": 10, "int": 5, "fel": 5, "wounds": 2},
    )
    assert first["talents"] == (("alley-cat", "night-vision"), ("fleet-footed",))
    assert first["trappings"] == (("leather-jack",), ("crossbow + 10 bolt",), ("sleeved-mail-shirt",), ("1d10 gc",))
    assert (second["name"], second["scheme"]["wounds"], second["exits"]) == ("Ночной страж", 4, [])
    assert (records[1].cells["advanced"], records[1].cells["note"]) == ("yes", "Одноручное оружие (меч).")


@pytest.mark.parametrize(
    "figures",
    [
        f"{HEADS}\n+5% — — +10% — — — +5%",
        f"{HEADS.lower()}\n+ 5 % ‒ − +10 -- ― - +5",
        f"{HEADS}\n+5%——+10%———+5%",
        f"{HEADS}\n\n17\n\n+5% — — +10%\n— — — +5%",
        "\n".join(f"{HEADS} +5% — — +10% — — — +5%".split()),
        "WS\n+5%\nBS\n—\nT\n+10%\nFel\n+5%",
        HEADS.replace(" ", "\t") + "\n+5%\t\t\t+10%\t\t\t\t+5%",
        "WS   BS   S    T    Ag   Int  WP   Fel\n+5%            +10%                +5%",
        f"Main Profile {HEADS} +5% — — +10% — — — +5% Secondary Profile A W SB TB M Mag IP FP — — — — — — — —",
        "Fel T WS\n+5 +10 +5",
        "НР НС С Ст Пр Инт СВ Об\n+5% — — +10% — — — +5%",
        "Advance Scheme: WS +5%, T +10%, Fel +5%",
        "Weapon Skill: +5 Toughness: +10 Fellowship: +5",
    ],
)
def test_figures_are_read_however_they_are_laid_out(figures):
    (career,) = read(f"Pedlar\n{figures}\nSkills: Haggle")
    assert (career["name"], career["scheme"], career["skills"]) == ("Pedlar", SCHEME, (("haggle",),))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Pedlar\n{HEADS}\n+5% +10% +5%\nSkills: Haggle", 3, "Headings: 8, but figures: 3"),
        (f"Pedlar\n{HEADS}\nSkills: Haggle", 2, "no figures under them"),
        (f"{HEADS}\n+5% — — +10% — — — +5%", 1, "has no name"),
        ("Nothing but talk.", None, "No career was found"),
    ],
)
def test_a_fault_of_layout_names_its_line(text, line, cause):
    (fault,) = (each for each in read_careers(text, READER)[1] if each.blocks)
    assert fault.row == line
    assert cause in str(fault)


@pytest.mark.parametrize(
    ("text", "limit"),
    [("x" * (MAX_TEXT + 1), MAX_TEXT), ("\n" * MAX_LINES, MAX_LINES), ("A\nSkills: Row\n" * 301, MAX_CAREERS)],
    ids=["characters", "lines", "careers"],
)
def test_text_past_a_limit_is_refused_with_the_limit(text, limit):
    with pytest.raises(Refusal, match=str(limit)):
        read_careers(text, READER)


@pytest.mark.parametrize(
    "after", ["A pedlar walks from town to town\nand sells.", "Thanks for reading!", "44 The Big Book", "Source: mine"]
)
def test_what_follows_a_list_is_reported_and_is_no_item_of_it(after):
    (record,), (problem,) = read_careers(f"Pedlar:\nCareer Exits: Rogue, Thief\n{after}", READER)
    assert record.cells == {"name": "Pedlar", "exits": "Rogue\nThief"}
    assert (problem.row, problem.blocks, " ".join(after.split()) in str(problem)) == (3, False, True)


def test_a_page_that_was_copied_as_one_line_is_read():
    (career,) = read(f"Pedlar Main Profile {HEADS} +5% — — +10% — — — +5% Skills: Haggle Talents: Luck")
    assert (career["name"], career["scheme"], career["talents"]) == ("Pedlar", SCHEME, (("luck",),))


def test_pasted_text_is_told_from_a_table():
    assert looks_pasted(sample("careers-from-a-pdf"))
    assert looks_pasted(sample("careers-from-a-forum"))
    assert not looks_pasted("Name,WS,Skills\nPedlar,5,Haggle")


def test_a_near_miss_is_read_once_its_suggestion_is_accepted():
    with pytest.raises(Unknown) as unknown:
        READER.choices("skill", "Row or Speak Language (Bretton)")
    assert (unknown.value.text, unknown.value.suggestion) == ("Bretton", "Breton")
    reader = notation.Reader(CORE, LANGUAGES.accepting([("Bretton", "Breton")]))
    assert reader.choices("skill", "Row or Speak Language (Bretton)") == (("row", "speak-language:breton"),)


@pytest.mark.parametrize(
    ("written", "choices"),
    [
        ("AK (Genealogy/Heraldry/Law)", [["academic-knowledge:genealogy-heraldry", "academic-knowledge:law"]]),
        ("Read / Write", [["read-write"]]),
        ("Gossip/Haggle", [["gossip", "haggle"]]),
        ("Speak Languages (Breton and Tilean)", [["speak-language:breton"], ["speak-language:tilean"]]),
        ("Common Knowledge(Empire)", [["common-knowledge:the-empire"]]),
        ("Secret Language (Thieves Tongue)", [["secret-language:thieves-tongue"]]),
    ],
)
def test_skills_are_known_by_the_spellings_that_people_use(written, choices):
    assert [list(each) for each in READER.choices("skill", written)] == choices


def printed(career, language):
    lists = {
        ("Skills", "Навыки"): notation.choice_labels(CORE, "skill", career.skills),
        ("Talents", "Таланты"): notation.choice_labels(CORE, "talent", career.talents),
        ("Trappings", "Снаряжение"): notation.trapping_labels(career.trappings, GOODS),
        ("Career Exits", "Выходы"): exits_of(career),
    }
    second = [key for key in CHARACTERISTICS if key not in MAIN]
    rows = []
    for keys in (MAIN, second):
        rows.append(" ".join(str(SHORT[key]) for key in keys))
        rows.append(" ".join(f"+{career.scheme[key]}" if key in career.scheme else "—" for key in keys))
    return rows, [f"{label[language == 'ru']}: {', '.join(map(str, items))}" for label, items in lists.items()]


def exits_of(career):
    return [*(str(CORE.careers[key].label) for key in career.exits), *(str(Name("careers", x)) for x in career.beyond)]


def wrapped(text, chance):
    """Broken at spaces and inside words, now and then by a page's number."""
    lines, width = [""], chance.randint(12, 70)
    for word in text.split(" "):
        cut = chance.randint(2, 5)
        if len(lines[-1]) + len(word) <= width or not lines[-1]:
            lines[-1] = f"{lines[-1]} {word}".strip()
        elif re.match(r"[^\W\d]{8}", word) and chance.random() < 0.5:
            lines[-1:] = [f"{lines[-1]} {word[:cut]}-", word[cut:]]
        else:
            lines += [*(["", "37", ""] if chance.random() < 0.1 else []), word]
    return lines


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("seed", range(EFFORT * 2))
def test_every_core_career_comes_back_from_one_paste_wrapped_anywhere(language, seed):
    chance, lines, expected = random.Random(seed), [], []
    with translation.override(language):
        for career in CORE.careers.values():
            rows, lists = printed(career, language)
            story = wrapped("They walk the roads in all weathers, and are seldom thanked for it.", chance)
            lines += [*[""] * chance.randint(0, 1), str(career.label), *story * chance.randint(0, 1), *rows]
            lines += [line for each in lists for line in wrapped(each, chance)]
            own = {name: getattr(career, name) for name in ("scheme", "skills", "talents", "trappings")}
            expected.append({"name": str(career.label), "exits": exits_of(career), **own})
    for found, career in zip(read("\n".join(lines)), expected, strict=True):
        assert found == career
