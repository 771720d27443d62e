"""The news of Old World sheets in words. Names are inserted unchanged."""

from collections.abc import Iterator

from common.log_lines import Line, Story
from common.phrases import Name, Text, joined, phrase, signed
from sheets.old_world import news
from sheets.old_world.fields import FIELDS
from sheets.old_world.rules import harm_lines
from sheets.old_world.rules.compendium import titled
from sheets.old_world.rules.entries import SHORT
from sheets.old_world.rules.rolls import difficulty
from sheets.old_world.rules.wounds import BLEEDS_TO_DEATH

# What somebody with no sheet tests.
OPPOSED = Name("rule", "opposed test")

MOVES = {
    "asked": phrase("{who} asks for a new career: {career}."),
    "condition": phrase("{who}, the GM’s condition for the career “{career}”:"),
    "declined": phrase("{who}, the career “{career}”: not yet, says the GM."),
    "entered": phrase("{who} enters a new career: {career}."),
    "went_back": phrase("{who} takes back the change of career: {career}."),
    "made": phrase("{who} joins the party. Career: {career}."),
    "copied": phrase("{who} joins the party from a paper sheet. Career: {career}."),
}
DRAWS = {
    "talents": phrase("{who}, random talents: {results}."),
    "careers": phrase("{who}, careers to choose between: {results}."),
    "trappings": phrase("{who}, dice for trappings: {results}."),
}
CONTESTS = {
    "who": phrase("{who} against {against}: the winner is {who}."),
    "against": phrase("{who} against {against}: the winner is {against}."),
    "neither": phrase("{who} against {against}: nobody wins."),
}


def name_of_test(names: news.Names) -> Text:
    return titled(names[0], joined(names[1:]))


def at_difficulty(names: news.Names, modifier: int) -> Text:
    return joined([name_of_test(names), difficulty(modifier) if modifier else ""])


def _tested(item: news.Tested) -> Iterator[Line]:
    who, roll, test = item.who, item.roll, name_of_test(item.names)
    if roll is None:
        yield Line(phrase("{who} is untrained and cannot try: {test}.", who=who, test=test), "fail")
        return
    if item.rerolled:
        yield Line(phrase("{who} spends a Fortune point and rolls again.", who=who), "gm")
    if item.ordeal and item.ordeal.at_risk:
        yield harm_lines.save_line(who, item.ordeal.at_risk, roll)
    elif item.ordeal and item.ordeal.kind == "sanity":
        yield harm_lines.sanity_line(who, roll)
    else:
        text = phrase("{who} tests {stat}: {outcome}.", who=who, stat=test, outcome=roll.outcome)
        if item.names == (OPPOSED,):
            text = phrase("{who} rolls to oppose: {outcome}.", who=who, outcome=roll.outcome)
        yield Line.of_test(text, "pass" if roll.passed else "fail", roll)
    for tick in item.unticked:
        yield Line(phrase("Not counted: {bonus}, {when}.", bonus=tick.term, when=tick.when), "gm")


def _called(item: news.Called) -> Line:
    test, who = at_difficulty(item.names, item.modifier), joined(item.who)
    text = phrase("The GM calls for a test from {who}: {test}.", test=test, who=who)
    against = phrase("Opposed by: {who}.", who=item.against) if item.against else ""
    return Line(joined([text, against, item.reason], " "), "turn")


def _awaited(item: news.Called) -> Line:
    if len(item.awaited) == len(item.who) > 1:
        return Line(phrase("Nobody has rolled yet."), "gm")
    return Line(phrase("Not rolled yet: {who}.", who=joined(item.awaited)), "gm")


def _born(item: news.Born) -> Line:
    throws = item.throws
    dice: list[Text] = [joined([SHORT[key], total], "\N{NO-BREAK SPACE}") for key, total in throws.profile.items()]
    rest = {"wounds": throws.wounds, "fate": throws.fate, "crowns": throws.crowns}
    dice.append(phrase("d10 for Wounds {wounds}, d10 for Fate {fate}, crowns {crowns}", **rest))
    return Line(phrase("{who}, dice for a new character:", who=item.who), "plain", joined(dice), item.typed)


def _fated(item: news.Fated) -> Iterator[Line]:
    before, after = item.before.insanity, item.after.insanity
    if item.reason:
        yield Line(joined([item.who, item.reason], ": "), "gm")
    if after != before:
        yield Line(phrase("{who}, Insanity Points {was} → {now}.", who=item.who, was=before, now=after), "wound")
    yield from harm_lines.doom_lines(item.who, item.before, item.after)


def _amended(item: news.Amended) -> Line:
    if item.field == "dead":
        return Line((phrase("{who} dies.") if item.new else phrase("{who} lives.")).of(who=item.who), "gm")
    # Older sheets kept a mount's Wounds.
    label = phrase("Wounds lost by the mount") if item.field == "mount_lost" else FIELDS[item.field].label
    change = joined([label, item.old, "→", item.new], " ")
    return Line(phrase("{who}, on the sheet: {change}.", who=item.who, change=change), "gm")


def _lines(item: news.Item | news.CalledOff | news.Dawned) -> Iterator[Line]:
    match item:
        case news.Tested():
            yield from _tested(item)
        case news.Called():
            yield _called(item)
        case news.CalledOff(_, everybody):
            yield Line(phrase("The GM calls the test off. Not rolled: {who}.", who=joined(everybody)), "gm")
        case news.Contest(_, who, against, winner):
            yield Line(CONTESTS[winner].of(who=who, against=against), "turn")
        case news.Awarded(_, everybody, amount, reason):
            text = phrase("{who}, XP {amount}: {reason}", who=joined(everybody), amount=signed(amount), reason=reason)
            yield Line(text, "gm")
        case news.Moved(kind, who, career, said):
            yield Line(joined([MOVES[kind].of(who=who, career=career), said], " "), "gm")
        case news.Born():
            yield _born(item)
        case news.Drawn(kind, who, results, typed):
            drawn = joined(titled(name, "" if number is None else str(number)) for name, number in results)
            yield Line(DRAWS[kind].of(who=who, results=drawn), typed=typed)
        case news.Struck(_, who, harm, reason):
            yield from [Line(joined([who, reason], ": "), "gm")] if reason else []
            yield from harm_lines.harm_lines(who, harm)
        case news.Maimed(_, who, critical):
            yield harm_lines.critical_line(who, critical)
        case news.Cast(_, who, casting):
            yield from harm_lines.casting_lines(who, casting)
        case news.Unruled(_, spell, on, effect):
            left = phrase("Left to the GM: “{spell}”, on {who}.") if on else phrase("Left to the GM: “{spell}”.")
            yield Line(joined([left.of(spell=spell, who=joined(on)), effect and Name("effect", effect)], " "), "gm")
        case news.Bled(_, who, face, typed):
            working = joined([phrase("d100"), face, "≤" if face <= BLEEDS_TO_DEATH else ">", BLEEDS_TO_DEATH], " ")
            yield Line(phrase("{who} bleeds.", who=who), "wound", working, typed)
        case news.Fated():
            yield from _fated(item)
        case news.Lifted(_, who, effect):
            yield Line(phrase("{who}, at an end: {effect}.", who=who, effect=effect.label), "gm")
        case news.Amended():
            yield _amended(item)
        case news.Dawned():
            yield Line(phrase("A new day: everybody’s Fortune is back."), "gm")


def narrate(data: object) -> Story:
    items = news.NEWS.load(data)
    lines = [line for item in items for line in _lines(item)]
    return Story((*lines, *(_awaited(item) for item in items if isinstance(item, news.Called) and item.awaited)))
