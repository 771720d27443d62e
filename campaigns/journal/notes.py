"""Reading notes and handouts."""

from django.db.models import Q, QuerySet

from campaigns.models import Member, Note


def notes_for(member: Member) -> QuerySet[Note]:
    """A player reads the handouts, and can find his own again after putting them away."""
    notes = Note.objects.filter(campaign=member.campaign_id)
    return notes if member.is_gm else notes.filter(Q(shelved=False) | Q(author=member.user_id), shared=True)


def briefly(notes: QuerySet[Note]) -> list[Note]:
    return sorted(notes.only("campaign", "title", "shared", "shelved"), key=lambda note: note.title.casefold())
