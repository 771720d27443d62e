"""Django's sessions in the database, written under the writers' lock."""

from django.contrib.sessions.backends import db

from campaigns.services.locks import write_lock


# Stored sessions are signed with the class's name.
class SessionStore(db.SessionStore):
    def save(self, must_create: bool = False) -> None:
        with write_lock():
            super().save(must_create)

    def delete(self, session_key: str | None = None) -> None:
        with write_lock():
            super().delete(session_key)
