from functools import cache

from campaigns.reference.reading import Reading


@cache
def anchors_of(game):
    """Every key that a link can name in this game, the rows of its tables included."""
    return {key for _chapter, rules in Reading(game).whole() for rule in rules for key in rule.anchors}
