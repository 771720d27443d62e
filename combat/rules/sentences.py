"""What the logs of both games say in the same words."""

from campaigns.rules.lines import Tone
from campaigns.rules.phrases import Phrase, phrase

LEFT = {"fled": phrase("fled"), "surrendered": phrase("surrendered")}
# By the kind of event.
IN_BOTH_GAMES: dict[str, tuple[Phrase, Tone]] = {
    "start": (phrase("The fight begins."), "gm"),
    "end_turn": (phrase("{who} ends the turn."), "plain"),
    "take": (phrase("{who} takes the blow."), "plain"),
    "fled": (phrase("{who} flees the field."), "fall"),
    "surrendered": (phrase("{who} surrenders."), "fall"),
    "mount": (phrase("{who} mounts."), "plain"),
    "dismount": (phrase("{who} dismounts."), "plain"),
    "join": (phrase("{who} joins: {side}."), "gm"),
    "remove": (phrase("{who} is taken out of the fight by the GM."), "gm"),
    "place": (phrase("{who} is moved to {to} by the GM."), "gm"),
    "hide": (phrase("{who} slips out of sight."), "gm"),
    "reveal": (phrase("{who} comes into sight!"), "gm"),
    "condition_ends": (phrase("{who}: “{name}” ends."), "gm"),
    "paint": (phrase("The GM paints the map: {brush} ×{cells}."), "gm"),
    "label": (phrase("The GM labels {to}: “{text}”."), "gm"),
}
STATES: dict[str, tuple[Phrase, Tone]] = {
    "up": (phrase("{who} is back in the fight."), "pass"),
    "unconscious": (phrase("{who} falls unconscious."), "fall"),
    "dead": (phrase("{who} dies."), "fall"),
    "down": (phrase("{who} goes down."), "fall"),
}
