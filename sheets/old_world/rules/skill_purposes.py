"""What each shipped skill is for, in a line. A talent’s line comes from its own figures."""

from common.phrases import Text, phrase
from sheets.old_world.rules.entries import family

PURPOSES = {
    "academic-knowledge": phrase("Recall what scholars know of one subject."),
    "animal-care": phrase("Feed, groom and nurse horses and livestock."),
    "animal-training": phrase("Teach an animal to obey and to do tricks."),
    "blather": phrase("Talk nonsense until the listener loses the thread."),
    "channelling": phrase("Gather magic before a spell, to make it surer."),
    "charm": phrase("Win somebody over by flattery, pleading or lies."),
    "charm-animal": phrase("Calm an animal, or make a friend of it."),
    "command": phrase("Get those under you to do as they are told."),
    "common-knowledge": phrase("Know the customs and famous names of a land or a people."),
    "concealment": phrase("Hide, and stay unseen while you keep still."),
    "consume-alcohol": phrase("Drink a lot and stay on your feet."),
    "disguise": phrase("Pass for somebody else."),
    "dodge-blow": phrase("Avoid one blow a round in close combat."),
    "drive": phrase("Handle a cart or a coach when the going is hard."),
    "evaluate": phrase("Tell what a thing is worth."),
    "follow-trail": phrase("Follow tracks, and tell who left them."),
    "gamble": phrase("Win at cards and dice."),
    "gossip": phrase("Pick up news and rumours by chatting."),
    "haggle": phrase("Get a better price."),
    "heal": phrase("Stop bleeding, and help wounds to mend."),
    "hypnotism": phrase("Put somebody in a trance and question them."),
    "intimidate": phrase("Frighten somebody into giving way."),
    "lip-reading": phrase("Follow talk that you can see but not hear."),
    "magical-sense": phrase("Notice magic on a person, a thing or a place."),
    "navigation": phrase("Find your way by map, stars or landmarks."),
    "outdoor-survival": phrase("Find food, water and shelter in the wild."),
    "perception": phrase("Notice things without looking for them."),
    "performer": phrase("Entertain a crowd with one art."),
    "pick-lock": phrase("Open a lock without its key."),
    "prepare-poison": phrase("Make a poison ready for a cup or a blade."),
    "read-write": phrase("Read and write the languages that you speak."),
    "ride": phrase("Stay in the saddle at a gallop or in a fight."),
    "row": phrase("Handle a rowing boat in rough water."),
    "sail": phrase("Work a ship and read the weather."),
    "scale-sheer-surface": phrase("Climb walls and cliffs."),
    "search": phrase("Go through a place for what is hidden there."),
    "secret-language": phrase("Talk in a trade’s own slang, which outsiders cannot follow."),
    "secret-signs": phrase("Read and leave the marks that one group uses."),
    "set-trap": phrase("Catch game in snares."),
    "shadowing": phrase("Follow somebody without being noticed."),
    "silent-move": phrase("Move without being heard."),
    "sleight-of-hand": phrase("Pick a pocket, or palm a small thing."),
    "speak-arcane-language": phrase("Speak a tongue in which spells are cast."),
    "speak-language": phrase("Speak and understand one language."),
    "swim": phrase("Stay afloat, and cross deep water."),
    "torture": phrase("Force a prisoner to talk."),
    "trade": phrase("Earn a living at one craft."),
    "ventriloquism": phrase("Speak without moving your lips."),
}


def purpose_of(skill: str) -> Text:
    return PURPOSES.get(family(skill), "")
