"""For the few queries that every page makes, which take longer to build than to run."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)

# Values that no query has of its own. They stand in for the arguments.
TEXT, NUMBER, OTHER_NUMBER = "?", 2**31 - 2, 2**31 - 3
DAY, OTHER_DAY = date(1000, 1, 1), date(1000, 1, 2)


class Prepared(Generic[M]):
    """A query set that is compiled once, with stand-ins, and then run with real values."""

    def __init__(self, build: Callable[..., "models.QuerySet[M, Any]"], *stand_ins: object) -> None:
        self._build = build
        self._stand_ins = stand_ins

    def objects(self, *values: object) -> list[M]:
        return list(self._compiled[0]._default_manager.raw(*self._statement(values)))

    def rows(self, *values: object) -> list[tuple[Any, ...]]:
        """As the database's driver gives them."""
        with connection.cursor() as cursor:
            cursor.execute(*self._statement(values))
            return list(cursor.fetchall())

    @cached_property
    def _compiled(self) -> tuple[type[M], str, tuple[Any, ...]]:
        query_set = self._build(*self._stand_ins)
        return query_set.model, *query_set.query.sql_with_params()

    def _statement(self, values: tuple[object, ...]) -> tuple[str, list[Any]]:
        _, sql, parameters = self._compiled
        real = dict(zip(map(str, self._stand_ins), values, strict=True))
        return sql, [real.get(str(parameter), parameter) for parameter in parameters]
