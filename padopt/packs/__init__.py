"""Packs: the dialects of a project, as `padopt learn` found them in its TableGen files.

A pack is data. Each op, type and attribute in it becomes a row when it is first met.
"""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from functools import lru_cache, partial
from typing import TypeVar

from padopt.dialects import built_in_registry
from padopt.packs.configured import Configured
from padopt.packs.operations import broken_op, learned_op, settle_syntax
from padopt.packs.pack import Corrupt, Pack, PackError, read_pack
from padopt.packs.values import Values, broken_node
from padopt.packs.versions import added_keywords, node_version, op_version
from padopt.schema import Dialect, NodeDef, OpDef, Registry

__all__ = ["PackError", "load_registry", "registry_of"]

T = TypeVar("T")


class _Rows(Mapping[str, T]):
    """`make` has a row for each name in either mapping. Ours load only as far as they must."""

    def __init__(
        self, ours: Mapping[str, object], theirs: Mapping[str, object], make: Callable[[str], T]
    ) -> None:
        self._ours, self._theirs = ours, theirs
        self._made: dict[str, T] = {}
        self._make = make

    def __getitem__(self, name: str) -> T:
        row = self._made.get(name)
        if row is None:
            if name not in self:
                raise KeyError(name)
            row = self._made.setdefault(name, self._make(name))
        return row

    def __contains__(self, name: object) -> bool:
        return name in self._theirs or name in self._ours

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._ours, *self._theirs]))

    def __len__(self) -> int:
        return len({*self._ours, *self._theirs})


class _Loader:
    def __init__(self, packs: Sequence[Pack], configured: Configured) -> None:
        self._packs = packs
        self._configured = configured
        self._built_in = built_in = built_in_registry()
        names = {*built_in.dialect_names, *[name for pack in packs for name in pack.dialects]}
        self.registry = Registry(
            dict.fromkeys(sorted(names)).keys(),
            self._dialect,
            built_in.legacy,
            names.difference(built_in.dialect_names),
        )
        for pack in packs:
            for subject, words in pack.other_spellings.items():
                self.registry.other_spellings.setdefault(subject, set()).update(words)
            for name, gists in pack.other_rules.items():
                self.registry.other_rules.setdefault(name, set()).update(gists)
        self._values: dict[Pack, Values] = {}

    def _dialect(self, name: str) -> Dialect:
        ours = self._built_in.dialect(name)
        packs = [pack for pack in self._packs if name in pack.dialects]
        if ours and not packs:
            return ours
        dialect = copy(ours) if ours else Dialect([])
        gaps = [set(pack.dialects[name].strings("incomplete")) for pack in packs]
        dialect.incomplete = {
            noun for noun in set.intersection(*gaps) if not (ours and ours.lists_all(noun))
        }
        dialect.names_only, dialect.whole_groups = (
            {f"{name}.{short}" for pack in packs for short in pack.dialects[name].strings(key)}
            for key in ("names-only", "whole-groups")
        )
        ops, types, attributes = (
            {short: pack for pack in packs for short in pack.dialects[name].section(key).fields}
            for key in ("ops", "types", "attributes")
        )
        by_name = {f"{name}.{short}": pack for short, pack in ops.items()}
        dialect.ops = _Rows(dialect.ops, by_name, partial(self._op, by_name, dialect.ops))
        dialect.types = _Rows(
            dialect.types, types, partial(self._node, name, "types", types, dialect.types)
        )
        dialect.attributes = _Rows(
            dialect.attributes,
            attributes,
            partial(self._node, name, "attributes", attributes, dialect.attributes),
        )
        return dialect

    def _values_of(self, pack: Pack) -> Values:
        return self._values.get(pack) or self._values.setdefault(
            pack, Values(pack, self.registry, self._configured)
        )

    def _op(self, packs: Mapping[str, Pack], ours: Mapping[str, OpDef], name: str) -> OpDef:
        if name not in packs:
            return ours[name]
        pack, (prefix, _, short) = packs[name], name.partition(".")
        try:
            entry = pack.dialects[prefix].section("ops").entry(short)
            theirs = learned_op(name, entry, self._values_of(pack))
        except Corrupt as problem:
            return broken_op(name, problem.complaint(pack.path))
        if name in ours and (merged := op_version(ours[name], theirs)) is not theirs:
            words = added_keywords(ours[name], theirs)
            self.registry.other_spellings.setdefault(name, set()).update(words)
            settle_syntax(theirs, Configured())
            return settle_syntax(merged, self._configured)
        return settle_syntax(theirs, self._configured)

    def _node(
        self,
        prefix: str,
        key: str,
        packs: Mapping[str, Pack],
        ours: Mapping[str, NodeDef],
        mnemonic: str,
    ) -> NodeDef:
        if mnemonic not in packs:
            return ours[mnemonic]
        pack, name = packs[mnemonic], f"{prefix}.{mnemonic}"
        try:
            entry = pack.dialects[prefix].section(key).entry(mnemonic)
            theirs = self._values_of(pack).node(name, entry, key == "types")
        except Corrupt as problem:
            return broken_node(name, problem.complaint(pack.path), key == "types")
        return node_version(ours[mnemonic], theirs) if mnemonic in ours else theirs


def registry_of(
    packs: Sequence[Pack], formats: Mapping[str, str] = {}, directives: Mapping[str, str] = {}
) -> Registry:
    """The built-in dialects and those of the packs, of which a later one wins."""
    return _Loader(packs, Configured(formats, directives)).registry


def load_registry(
    paths: Sequence[str], formats: Mapping[str, str] = {}, directives: Mapping[str, str] = {}
) -> Registry:
    """Raises `PackError`. The same files, unchanged, give the same registry."""
    if not paths:
        return built_in_registry()
    files = tuple(zip(paths, map(_stamp, paths), strict=True))
    return _load(files, tuple(formats.items()), tuple(directives.items()))


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@lru_cache(maxsize=8)
def _load(files: tuple[tuple[str, object], ...], *tables: tuple[tuple[str, str], ...]) -> Registry:
    return registry_of([read_pack(path) for path, _ in files], *map(dict, tables))
