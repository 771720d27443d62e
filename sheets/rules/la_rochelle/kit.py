from campaigns.rules.phrases import Text, joined, phrase
from campaigns.rules.refusal import Refusal
from economy.rules.la_rochelle.weapons import SHIELD, Armoury
from sheets.rules.la_rochelle.profile import Profile


def check_kit(profile: Profile, armoury: Armoury) -> None:
    if SHIELD in (profile.weapon, profile.spare):
        raise Refusal(phrase("A shield goes in the off hand."), "kit")
    for key in sorted(profile.weapon_keys):
        if key not in armoury:
            known = joined(sorted(armoury))
            raise Refusal(phrase("There is no weapon “{key}”. These exist: {known}.", key=key, known=known), "kit")
    held = armoury.get(profile.off_hand or "")
    if held and held.both_hands:
        raise Refusal(phrase("{weapon}: needs both hands, so it cannot go in the off hand.", weapon=held.label), "kit")


def in_off_hand(profile: Profile, armoury: Armoury) -> str | None:
    """A shield or dagger stays slung while the weapon takes both hands."""
    return None if armoury[profile.weapon].both_hands else profile.off_hand


def kit_summary(profile: Profile, armoury: Armoury) -> Text:
    held = in_off_hand(profile, armoury)
    off_hand = phrase("Shield") if held == SHIELD else armoury[held].label if held else ""
    return joined([armoury[profile.weapon].label, off_hand], " + ")
