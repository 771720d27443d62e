"""Django's PostgreSQL backend, made to keep values as SQLite does.

Forms and rules hold the limits. So whatever one database has stored fits the other, and no code needs to know which
it is on.
"""

import json
import selectors
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown

INTEGERS = [f"{sign}{size}IntegerField" for sign in ("", "Positive") for size in ("Small", "", "Big")]


class WithoutNul(StrDumperUnknown):
    """PostgreSQL's text cannot hold NUL. Forms refuse it, but an id or a search with one must simply find nothing."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: type[json.JSONEncoder] | None) -> str:
        return json.dumps(value, cls=encoder)

    def integer_field_range(self, internal_type: str) -> tuple[int, int]:
        return 0 if internal_type.startswith("Positive") else -(2**63), 2**63 - 1


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    data_types = {
        **base.DatabaseWrapper.data_types,
        **dict.fromkeys(INTEGERS, "bigint"),
        "CharField": "text",
        # jsonb would reorder an object's keys, and refuse \u0000. So no query may look inside JSON.
        "JSONField": "text",
    }

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, WithoutNul)
        return connection

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # Or a machine that vanished in mid-write would keep its locks for two hours.
        self.connection.execute(
            "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
        )

    def close_if_health_check_failed(self) -> None:
        """Django checks only once a request, and threads that serve none must outlive a restart of the database too."""
        if self.connection is not None and not self.in_atomic_block and self.autocommit and self._hung_up():
            self.close()
        super().close_if_health_check_failed()

    def _hung_up(self) -> bool:
        """A server speaks to an idle connection only to end it."""
        if self.connection.closed:
            return True
        with selectors.DefaultSelector() as selector:
            selector.register(self.connection.fileno(), selectors.EVENT_READ)
            return bool(selector.select(0))
