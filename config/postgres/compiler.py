"""JSON is kept as text, so a query that looks inside it must read it as jsonb first."""

from typing import Any

from django.db.backends.postgresql import compiler  # type: ignore[attr-defined]
from django.db.models import JSONField
from django.db.models.expressions import Col
from django.db.models.fields.json import KeyTransform
from django.db.models.lookups import PostgresOperatorLookup
from django.db.models.sql import compiler as usual


class ReadsJson(usual.SQLCompiler):
    _looking_inside = False

    def compile(self, node: Any) -> Any:
        if isinstance(node, KeyTransform | PostgresOperatorLookup) and not self._looking_inside:
            self._looking_inside = True
            try:
                return super().compile(node)
            finally:
                self._looking_inside = False
        sql, params = super().compile(node)
        if self._looking_inside and isinstance(node, Col) and isinstance(node.target, JSONField):
            return rf"replace({sql}, '\u0000', '\ufffd')::jsonb", params
        return sql, params


class SQLCompiler(ReadsJson):
    pass


class SQLDeleteCompiler(ReadsJson, usual.SQLDeleteCompiler):
    pass


class SQLUpdateCompiler(ReadsJson, usual.SQLUpdateCompiler):
    pass


SQLInsertCompiler = compiler.SQLInsertCompiler
SQLAggregateCompiler = usual.SQLAggregateCompiler
