"""Carries a change in the bestiary into the fights that have not begun."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.models import Member
from campaigns.services.writing import writing
from combat.bestiary import Entry
from combat.games import game_of
from combat.services.steps import AnyDraft, Draft

Entries = dict[str, Entry]


def _edits(before: Entries, after: Entries) -> list[tuple[Entry, Entry]]:
    """Pairs each edited foe with his old entry. A copy of a starter foe under the same name counts as an edit."""
    added = {each.name: each for key, each in after.items() if key not in before}
    pairs = ((old, after[key] if old.own else added.get(old.name, old)) for key, old in before.items())
    return [(old, new) for old, new in pairs if (old.name, old.profile) != (new.name, new.profile)]


@contextmanager
def updating_prepared_fights(gm: Member) -> Iterator[None]:
    """Applies the block's edits of the bestiary to the fights that have not begun, except to overridden foes."""
    with writing(gm) as campaign:
        entries = game_of(campaign).bestiary.entries
        prepared = list(campaign.encounters.filter(stage="muster").order_by("created"))
        before = entries(campaign.pk) if prepared else {}
        yield
        edits = _edits(before, entries(campaign.pk)) if prepared else []
        for encounter in prepared if edits else ():
            draft: AnyDraft = Draft(gm, encounter)
            for fighter in (each for each in draft.before.fighters if each.id not in draft.known):
                for old, new in edits:
                    if fighter.name == old.name:
                        game_of(campaign).service.update_foe(draft, fighter, old, new)
            if draft.commands:
                draft.save()
