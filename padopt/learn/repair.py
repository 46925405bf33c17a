"""Evaluates a file that tblgen refuses, by cutting what it stumbles on out of a copy.

Each record that lost a piece, or that is built from one that did, gets a class whose name starts
with `DAMAGED`. A damaged op keeps its name, and nothing else of it is believed. A missing
constraint on an attribute costs less: one that allows anything stands in for it.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from padopt.learn.outline import Outline, Statement
from padopt.learn.sources import Sources
from padopt.learn.tblgen import DAMAGED, UNKNOWN_ATTRIBUTE, Dump, Failed

_MOST_CUTS = 500
_NAMING_FIELDS = ("name", "opName", "opDialect", "mnemonic", "cppNamespace")
_find_places = re.compile(r"(?m)^.*?\b(\d+)\.td:(\d+):(\d+): (?:error|note): (.*)").findall
_find_unknown_name = re.compile(
    r"(?:not defined:|find class|class name, got|find multiclass|undefined record) '(\w+)'"
).search
_find_unknown_attribute = re.compile(r"Variable not defined: '(\w+Attr)'").search
_UNKNOWN_ATTRIBUTE_CLASS = f"""
class {UNKNOWN_ATTRIBUTE} : Attr<CPred<"unknown">, "attribute"> {{
  let storageType = "{UNKNOWN_ATTRIBUTE}";
  let isOptional = 1;
}}
"""
_find_unknown_field = re.compile(r"Value '(\w+)' unknown").search


class Repaired(NamedTuple):
    """`causes` are tblgen's errors. `lost` has the file of each op that couldn't keep its name.

    `gaps` has, for each op, type or attribute that is gone, the words among its classes.
    """

    dump: Dump
    causes: list[str]
    lost: dict[str, Path]
    gaps: list[set[str]]


class _Copy:
    """One file, with other text in place of some tokens."""

    def __init__(self, path: Path, outline: Outline) -> None:
        self.path = path
        self.outline = outline
        self.cuts: dict[int, str] = {}
        self.damaged: set[Statement] = set()
        self.dropped: set[Statement] = set()

    def statement_at(self, place: int) -> Statement | None:
        return next((s for s in self.outline.statements if s.start <= place < s.stop), None)

    def place_of(self, line: int, column: int) -> int:
        offset = sum(len(each) + 1 for each in self.outline.text.split("\n")[: line - 1])
        return bisect_right(self.outline.spans, offset + column - 1, key=lambda span: span[0]) - 1

    def words(self, statement: Statement) -> list[str]:
        return self.outline.tokens[statement.start + 1 : statement.stop]

    def _cut(self, places: range, stand_in: str = "") -> bool:
        before = dict(self.cuts)
        self.cuts.update(dict.fromkeys(places, ""))
        self.cuts.update(dict.fromkeys(places[:1], stand_in))
        return self.cuts != before

    def _cut_listed(self, items: list[range], place: int) -> bool:
        """One item of a list with commas, and the comma that is then too many."""
        kept = [item for item in items if place not in item and item.start not in self.cuts]
        for item in items:
            if place in item:
                self._cut(item)
            if item is not items[-1] and (item not in kept or item is kept[-1]):
                self._cut(range(item.stop, item.stop + 1))
        return True

    def _fields(self, statement: Statement) -> Iterator[range]:
        for item in self.outline.items(statement.body + 1, statement.stop - 1, ";"):
            yield range(item.start, min(item.stop + 1, statement.stop - 1))

    def cut_piece(self, statement: Statement, place: int) -> bool:
        """The smallest piece around a token without which its statement may still stand."""
        outline = self.outline
        if not statement.is_record or place in self.cuts:
            return False
        if place > statement.body:
            return any(self._cut(field) for field in self._fields(statement) if place in field)
        for start in reversed(range(statement.start, place)):
            if outline.tokens[start] == "[" and (stop := outline.after(start)) > place:
                return self._cut_listed(list(outline.items(start + 1, stop - 1, ",")), place)
        parents = list(outline.items(statement.parents + 1, statement.body, ","))
        for parent in (each for each in parents if place in each):
            for argument in outline.items(parent.start + 2, parent.stop - 1, ","):
                if place in argument:
                    return self._cut(argument, "?")
            return parent is not parents[0] and self._cut_listed(parents, place)
        return False

    def with_unset_first(self) -> list[Statement]:
        """The records that lost the first argument of their first class."""
        standing = sorted(self.damaged - self.dropped)
        return [each for each in standing if self.cuts.get(each.parents + 3) == "?"]

    def cut_body(self, statement: Statement) -> bool:
        fields = self._fields(statement) if statement.keyword == "def" else ()
        tokens = self.outline.tokens
        return any([self._cut(f) for f in fields if tokens[f.start + 1] not in _NAMING_FIELDS])

    def drop(self, statement: Statement) -> list[Statement]:
        """Of a `let` around records, only the head goes. Returns the statements that are gone."""
        outline = self.outline
        inside = [each for each in outline.statements if statement.start in each.blocks]
        if statement.keyword == "let":
            self.damaged.update(inside)
            self._cut(range(statement.start, statement.stop))
            inside = []
        else:
            self._cut(range(statement.start, max(each.stop for each in (statement, *inside))))
        if not statement.is_record and outline.tokens[statement.stop - 1] == "{":
            end = outline.after(statement.stop - 1)
            self._cut(range(statement.stop if inside else end - 1, end))
        self.dropped.update([statement, *inside])
        return [statement, *inside]

    def text(self, names: Mapping[str, str], marks: Mapping[Statement, str]) -> str:
        """`names` has the copy of each included file. Lines and columns stay where they were."""
        outline = self.outline
        edits = [
            (span, f'include "{names[name]}"' if name in names else "")
            for name, span in outline.includes
        ]
        edits += [(outline.spans[place], text) for place, text in self.cuts.items()]
        for statement, mark in marks.items():
            at = outline.spans[statement.body][0]
            edits.append(((at, at), f"{',' if statement.parents < statement.body else ':'}{mark}"))
        pieces, done = [], 0
        for (start, stop), text in sorted(edits):
            blank = re.sub(r"[^\n]", " ", outline.text[start:stop])
            pieces += [outline.text[done:start], text, blank[len(text) :] if start >= done else ""]
            done = max(done, stop)
        return "".join([*pieces, outline.text[done:], "\n"])


class _Repair:
    def __init__(self, root: Path, sources: Sources, evaluate: Callable[[Path], bytes]) -> None:
        self._sources = sources
        self._evaluate = evaluate
        paths = [root, *sorted(sources.closure(root) - {root})]
        self._copies = [_Copy(path, sources.outline(path)) for path in paths]
        self._numbers = {path: number for number, path in enumerate(paths)}
        self._unknown: set[str] = set()
        self._stand_ins: list[str] = []
        self.causes: list[str] = []

    def run(self, folder: Path) -> Repaired:
        for _ in range(_MOST_CUTS):
            try:
                dump = self._try(folder, [])
                break
            except Failed as failure:
                self._cut_for(failure)
        else:
            raise Failed(self.causes[0])
        # An op needs only the names of its dialect, and of the types and attributes that it takes.
        whole = {
            each.name for kind in ("Dialect", "AttrOrTypeDef") for each in dump.instances(kind)
        }
        if damaged := self._damaged(whole):
            dump = self._try(folder, damaged)
        dropped = [
            (copy.path, statement, *self._lineage(copy, statement))
            for copy in self._copies
            for statement in sorted(copy.dropped)
            if statement.keyword == "defm" or (statement.keyword == "def" and statement.name)
        ]
        lost: dict[str, Path] = {}
        gaps = []
        for path, statement, classes, words in dropped:
            is_op = "Op" in classes or any("Op" in name for name in classes - self._classes.keys())
            if is_op:
                lost[statement.name] = path
            if is_op or "AttrOrTypeDef" in classes:
                gaps.append(words)
        return Repaired(dump, self.causes, lost, gaps)

    def _try(self, folder: Path, damaged: Sequence[tuple[_Copy, Statement]]) -> Dump:
        # A record may not get one class twice, so each mark is a class of its own.
        marks = {each: f"{DAMAGED}{number}" for number, each in enumerate(damaged)}
        for number, copy in enumerate(self._copies):
            found = self._sources.includes(copy.path).items()
            names = {name: f"{self._numbers[path]}.td" for name, path in found if path}
            own = {statement: mark for (owner, statement), mark in marks.items() if owner is copy}
            (folder / f"{number}.td").write_bytes(copy.text(names, own).encode("latin-1"))
        prelude = "".join(f"class {mark};\n" for mark in marks.values())
        if self._stand_ins:
            prelude += f'include "{self._attribute_base}.td"{_UNKNOWN_ATTRIBUTE_CLASS}'
            prelude += "".join(f"def {name} : {UNKNOWN_ATTRIBUTE};\n" for name in self._stand_ins)
        (folder / "root.td").write_text(f'{prelude}include "0.td"\n')
        return Dump(self._evaluate(folder / "root.td"))

    def _cut_for(self, failure: Failed) -> None:
        """Raises `Failed` if nothing is left to cut."""
        places = [
            (self._copies[int(number)], int(line), int(column), message)
            for number, line, column, message in _find_places(failure.report)
            if int(number) < len(self._copies)
        ]
        if not places:
            # tblgen crashes on a field of an unset argument, such as an op's missing dialect.
            suspects = [(copy, each) for copy in self._copies for each in copy.with_unset_first()]
            for copy, each in suspects:
                self._drop(copy, each)
            if suspects:
                return
            raise failure
        message = places[0][3]
        # A class of MLIR's may object to what a record of the project gives it.
        copy, line, column, _ = min(places, key=lambda each: self._sources.is_mlirs(each[0].path))
        cause = f"{copy.path}:{line}:{column}: {message}"
        place = copy.place_of(line, column)
        statement = copy.statement_at(place)
        name, field = _find_unknown_name(message), _find_unknown_field(message)
        if statement is None or statement in copy.dropped:
            raise Failed(cause)
        # `parser` is how MLIR once said that an op's syntax is C++. No other field matters to us.
        if field and field[1] != "parser" and copy.cut_piece(statement, place):
            return
        if (attribute := _find_unknown_attribute(message)) and self._can_stand_in(attribute[1]):
            self._stand_ins.append(attribute[1])
            self.causes.append(cause)
            return
        if statement not in copy.damaged and not (name and name[1] in self._unknown):
            self.causes.append(cause)
        if name and name[1] not in self._unknown:
            self._cut_uses(name[1])
        elif copy.cut_piece(statement, place) or copy.cut_body(statement):
            copy.damaged.add(statement)
        else:
            self._drop(copy, statement)

    @cached_property
    def _attribute_base(self) -> int | None:
        """The number of MLIR's file that brings the class `Attr`."""
        paths = (path for path in self._numbers if self._sources.is_mlirs(path))
        return next((self._numbers[path] for path in paths if path.name == "OpBase.td"), None)

    def _can_stand_in(self, name: str) -> bool:
        is_defined = name in self._sources.definitions(self._numbers)
        is_tried = name in self._stand_ins or name in self._unknown
        return self._attribute_base is not None and not (is_defined or is_tried)

    def _drop(self, copy: _Copy, statement: Statement) -> None:
        for each in copy.drop(statement):
            if each.name and each.name not in self._unknown:
                self._cut_uses(each.name)

    def _cut_uses(self, name: str) -> None:
        """All at once, which spares a run of tblgen for each."""
        self._unknown.add(name)
        for copy in self._copies:
            tokens = copy.outline.tokens if name in copy.outline.text else []
            for place in [place for place, token in enumerate(tokens) if token == name]:
                statement = copy.statement_at(place)
                if statement and place not in copy.cuts and place != statement.start + 1:
                    copy.damaged.add(statement)
                    if not copy.cut_piece(statement, place):
                        self._drop(copy, statement)

    def _damaged(self, whole: set[str]) -> list[tuple[_Copy, Statement]]:
        found = {(copy, each) for copy in self._copies for each in copy.damaged - copy.dropped}
        pending = list(found)
        while pending:
            copy, statement = pending.pop()
            heads = [each for each in copy.outline.statements if each.start in statement.blocks]
            names = {each.name for each in (statement, *heads)} - whole - {""}
            for user in self._copies:
                if not any(name in user.outline.text for name in names):
                    continue
                for each in user.outline.statements:
                    uses = not names.isdisjoint(user.words(each))
                    if uses and each not in user.dropped and (user, each) not in found:
                        found.add((user, each))
                        pending.append((user, each))
        return [(copy, each) for copy, each in found if each.is_record and each.body < each.stop]

    @cached_property
    def _classes(self) -> dict[str, tuple[_Copy, Statement]]:
        return {
            each.name: (copy, each)
            for copy in self._copies
            for each in copy.outline.statements
            if each.keyword in ("class", "multiclass")
        }

    def _lineage(self, copy: _Copy, statement: Statement) -> tuple[set[str], set[str]]:
        """The classes that a record is built from, and the words in their lists of parents."""
        found: set[str] = set()
        words: set[str] = set()
        pending = [(copy, statement)]
        while pending:
            copy, statement = pending.pop()
            outline = copy.outline
            words.update(outline.tokens[statement.parents : statement.body])
            pending += [(copy, s) for s in outline.statements if statement.start in s.blocks]
            for parent in outline.items(statement.parents + 1, statement.body, ","):
                if (name := outline.tokens[parent.start]) not in found:
                    found.add(name)
                    pending += [self._classes[name]] if name in self._classes else []
        return found, words


def repair(root: Path, sources: Sources, evaluate: Callable[[Path], bytes]) -> Repaired:
    """A missing file is taken to be empty. Raises `Failed`."""
    with TemporaryDirectory() as folder:
        return _Repair(root, sources, evaluate).run(Path(folder))
