import re
from functools import cache

from campaigns.reference.pages import Reading


def anchors_in(rule):
    return [rule.key, *re.findall(r' id="rule-([^"]+)"', rule.html)]


@cache
def anchors_of(game):
    """Every key that a link can name in this game, the rows of its tables included."""
    return {key for _chapter, rules in Reading(game).topic("all") for rule in rules for key in anchors_in(rule)}
