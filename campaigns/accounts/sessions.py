"""Django's sessions in the database, read with a prepared query and written under the writers' lock."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.prepared import first, prepared
from campaigns.services.locks import write_lock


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

    def save(self, must_create: bool = False) -> None:
        with write_lock():
            super().save(must_create)

    def delete(self, session_key: str | None = None) -> None:
        with write_lock():
            super().delete(session_key)
