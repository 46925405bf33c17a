"""Checks the IR of an edited text against that of the original. No edit is trusted without it."""

from collections.abc import Callable, Iterable, Mapping

from padopt.ir import Attribute, Block, Operation, Value


class Survivors:
    """Pairs each of the original's written `ops` with the op that its text has become.

    `moved` maps an offset to its new place. Raises `ValueError` if an op is lost.
    """

    def __init__(
        self, ops: Iterable[Operation], edited: Operation, moved: Callable[[int], int]
    ) -> None:
        by_offset = {op.offset: op for op in edited.walk() if op.start < op.end}
        self.counterparts: dict[Operation, Operation] = {}
        for op in ops:
            found = by_offset.get(moved(op.offset))
            if found is None or found.name != op.name:
                raise ValueError(f"'{op.name}' would no longer be read as an op of its own")
            self.counterparts[op] = found
        self._kept = set(self.counterparts.values())

    def check_operands(self, op: Operation, meant: list[Value]) -> None:
        """A value that has no owner stands for whichever has its name."""
        got = self.counterparts[op].operands
        if len(got) != len(meant):
            raise ValueError(f"'{op.name}' would have {len(got)} operands, not {len(meant)}")
        for old, new in zip(meant, got, strict=True):
            if not self._is_same(old, new):
                raise ValueError(f"{old.name} would mean another value in '{op.name}'")

    def _is_same(self, old: Value, new: Value) -> bool:
        owner = _owner_of(old)
        if owner is None:
            return new.owner is None or _bare(old) == _bare(new)
        if owner not in self.counterparts:  # new text has taken over its name
            is_inserted = isinstance(new.owner, Block) or new.owner not in self._kept
            return is_inserted and _bare(old) == _bare(new)
        return (
            _owner_of(new) is self.counterparts[owner]
            and type(old.owner) is type(new.owner)
            and old.index == new.index
        )


def _owner_of(value: Value) -> Operation | None:
    return value.owner.parent_op if isinstance(value.owner, Block) else value.owner


def _bare(value: Value) -> str:
    return (value.name or "").removesuffix("#0")


def are_alike(got: Mapping[str, Attribute], meant: Mapping[str, Attribute]) -> bool:
    """If need be by their text, since a `distinct` attribute is a new one on each parse."""
    return got.keys() == meant.keys() and all(
        value is meant[name] or str(value) == str(meant[name]) for name, value in got.items()
    )
