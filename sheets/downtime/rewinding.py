"""What the clock did to a character, kept as differences so that undoing it spares what he has bought since."""

from dataclasses import replace
from typing import Any

from common.codec import Codec
from sheets.downtime.patients import CARE, RECOVERY, AnyPatient, recovery_of
from sheets.la_rochelle.rules import recovery as la_rochelle
from sheets.la_rochelle.rules.wounds import LIMBS
from sheets.models import Character
from sheets.old_world.rules.wounds import MAX_POINTS, Body

BODY = Codec[Body](Body)

Change = dict[str, Any]


def _counts(patient: AnyPatient) -> dict[str, int]:
    """The figures that something else may have added to since: a raise of Health, or Fortune spent."""
    if isinstance(patient, la_rochelle.Convalescent):
        limbs = {limb: getattr(patient.profile, limb) for limb in LIMBS.values()}
        return {"health": patient.health("man"), "horse": patient.health("horse"), **limbs}
    return {"fortune": patient.body.fortune}


def _course(patient: AnyPatient) -> dict[str, Any]:
    """All that must still be as the clock left it."""
    if isinstance(patient, la_rochelle.Convalescent):
        return {"recovery": recovery_of(patient), "missing": [patient.missing(part) for part in la_rochelle.PARTS]}
    return {"recovery": recovery_of(patient), "body": BODY.dump(replace(patient.body, fortune=0, insanity=0))}


def change_between(character: Character, before: AnyPatient, after: AnyPatient) -> Change:
    added = {name: count - _counts(before)[name] for name, count in _counts(after).items()}
    return {"before": _course(before), "after": _course(after), "added": added, "fights": character.fights}


def has_moved_on(character: Character, patient: AnyPatient, change: Change) -> bool:
    return bool(character.scene) or (character.fights, _course(patient)) != (change["fights"], change["after"])


def rewound(patient: AnyPatient, change: Change) -> AnyPatient:
    counts, before = {name: count - change["added"][name] for name, count in _counts(patient).items()}, change["before"]
    if isinstance(patient, la_rochelle.Convalescent):
        horse = patient.profile.horse and replace(patient.profile.horse, health=counts["horse"])
        limbs: dict[str, Any] = {limb: max(0, counts[limb]) for limb in LIMBS.values()}
        profile = replace(patient.profile, health=counts["health"], horse=horse, **limbs)
        return replace(patient, profile=profile, recovery=RECOVERY.load(before["recovery"]))
    fortune = max(0, min(MAX_POINTS, counts["fortune"]))
    body = replace(BODY.load(before["body"]), fortune=fortune, insanity=patient.body.insanity)
    return replace(patient, body=body, care=CARE.load(before["recovery"]))
