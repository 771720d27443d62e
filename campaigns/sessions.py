"""Django's sessions in the database, read with a prepared query."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.prepared import first, prepared


@prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


# Stored sessions are signed with the class's name.
class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = first(_sessions(key)) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
