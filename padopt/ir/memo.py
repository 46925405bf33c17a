"""Facts that checks work out once and share, for as long as the IR can't change."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar, cast

T = TypeVar("T")

_TABLES: ContextVar[dict[object, object]] = ContextVar("memo")


class Memo:
    """Within `with Memo():`, `shared(make)` calls each `make` only once."""

    def __enter__(self) -> None:
        self._token = _TABLES.set({})

    def __exit__(self, *details: object) -> None:
        _TABLES.reset(self._token)


def shared(make: Callable[[], T]) -> T:
    tables = _TABLES.get({})
    if make not in tables:
        tables[make] = make()
    return cast(T, tables[make])
