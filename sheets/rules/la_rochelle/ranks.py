"""What each rank of a skill covers with no test."""

from campaigns.rules.phrases import Phrase, phrase

RANKS: dict[str, tuple[Phrase, ...]] = {
    "riding": (
        phrase("Keeps the saddle at a walk and goes where the horse likes. Up to 6 cells."),
        phrase("Can guide a horse and trot. Up to 9 cells."),
        phrase("Is at home in the saddle. Up to 12 cells."),
        phrase(
            "Makes a horse rear and prance, jumps a ditch or a palisade, and brings a runaway to hand "
            "if that is all he does. Up to 15 cells."
        ),
    ),
    "literacy": (
        phrase("Has no letters, and only a hazy notion of where other lands lie."),
        phrase(
            "Can read, and close a letter with a line of his own. Knows a little politics, geography and philosophy."
        ),
        phrase(
            "Has a good hand, Latin and a foreign tongue or two. Can reckon, rhyme and read a coat of arms, "
            "and has dipped into medicine, astrology and geometry."
        ),
        phrase(
            "Is a calligrapher who has met living scholars, and is grounded in the theory of medicine, "
            "engineering, trade, geometry and astrology."
        ),
    ),
    "piety": (
        phrase("Keeps the feasts and fasts and can cross himself, but the service goes over his head."),
        phrase("Has the Latin prayers by rote, and can tell you of saints and holy places."),
        phrase(
            "Can read, has the Bible by heart, knows the theologians and sound Latin, "
            "and can conduct a defence before a lay or church court."
        ),
        phrase(
            "Can date Easter, preach and carry a disputation. Knows canon law and every sacrament, "
            "can press or meet a church charge, and sees where dogma ends and heresy begins."
        ),
    ),
}
