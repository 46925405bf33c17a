"""Reads a project's own IR with a new pack, to see what goes unread and what is newer than we are.

Unless a project brings its MLIR, nothing states which version it is on. Its tests show it: they
use, again and again, keywords and names that our version of an upstream dialect lacks.
"""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from typing import Any

from padopt.dialects import OUTSIDE_MLIR
from padopt.learn.sources import ir_files
from padopt.packs import registry_of
from padopt.packs.pack import Pack, versioned
from padopt.packs.supplements import SUPPLEMENTED
from padopt.syntax.recovery import Reading, read_tolerantly
from padopt.text.files import read_source
from padopt.text.source import Source, UnreadableInput
from padopt.verify.tolerant import verify_tolerantly

_LARGEST_FILE = 1_000_000  # bytes; a larger one is a model, with little variety
_MOST_BYTES = 50_000_000
_SPLIT_MARKER = "// -----"
_find_meant_error = re.compile(r"expected-error|RUN:\s*not\s").search
_match_placeholder = re.compile(r"[A-Z]+_[A-Z]").match  # in a template, for a script to fill in

Spelling = tuple[str, str]
"""An op, `!type` or `#attribute`, and a keyword in it. An op's name alone has no keyword."""
Breach = tuple[str, str]
"""An op, and the gist of an error that the verifier finds in it."""


class Usage:
    """`borrowed` are the dialects whose headers may be of another version than the project."""

    def __init__(
        self,
        contents: dict[str, Any],
        folders: Iterable[Path],
        borrowed: Container[str],
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._registry = registry_of([Pack("the pack", versioned(contents))])
        self._dialects, self._borrowed = contents["dialects"], borrowed
        self._places: dict[Spelling, list[str]] = {}
        self._in_tests: set[Spelling] = set()
        self._breaches: dict[Breach, str] = {}
        self._of_unregistered: set[Breach] = set()
        self.skimmed: Counter[str] = Counter()
        paths = [path for path in ir_files(folders) if path.stat().st_size <= _LARGEST_FILE]
        stride = 1 + sum(path.stat().st_size for path in paths) // _MOST_BYTES
        for done, path in enumerate(paths := paths[::stride]):
            on_progress(done, len(paths))
            try:
                self._read(read_source(str(path)), path)
            except UnreadableInput:
                continue  # for the linter to report

    def _read(self, source: Source, path: Path) -> None:
        is_test = "RUN:" in source.text
        for chunk in source.chunks(_SPLIT_MARKER):
            reading = read_tolerantly(chunk, self._registry, fragment=False)
            self.skimmed.update(
                op.name for op in reading.module.walk() if op.opaque and not op.faulty
            )
            if _find_meant_error(source.text, chunk.start, chunk.end):
                continue
            errors = {each.offset for each in reading.diagnostics}
            # The innermost subject comes first.
            for offset, spelling in {at: (s, w) for s, w, at in reading.misreadings[::-1]}.items():
                if offset in errors and self._may_be_of_another_version(spelling[0]):
                    line = source.position(offset)[0]
                    self._places.setdefault(spelling, []).append(f"{path}:{line}")
                    self._in_tests.update([spelling] * is_test)
            if is_test:
                self._verify(reading, source, path)

    def _verify(self, reading: Reading, source: Source, path: Path) -> None:
        verify_tolerantly(reading, self._registry)
        for op, gist, offset in reading.breaches:
            if not self._may_be_of_another_version(op.name):
                continue
            self._breaches.setdefault((op.name, gist), f"{path}:{source.position(offset)[0]}")
            dialect = op.name.partition(".")[0]
            if (
                dialect in OUTSIDE_MLIR
                and dialect not in self._dialects
                and source.text[op.offset] == '"'
                and "-allow-unregistered-dialect" in source.text
            ):
                self._of_unregistered.add((op.name, gist))

    def _may_be_of_another_version(self, subject: str) -> bool:
        """Not if its syntax, or the list of its dialect's names, is the project's own."""
        dialect, _, short = subject.lstrip("!#").partition(".")
        if dialect in self._borrowed or dialect not in self._dialects:
            return dialect in self._registry.dialect_names
        section = {"!": "types", "#": "attributes"}.get(subject[0], "ops")
        entry = self._dialects[dialect].get(section, {}).get(short)
        return (
            entry is not None
            and "custom" in entry.get("format", "custom")
            and self._has_ours(dialect)
        )

    def _has_ours(self, dialect: str) -> bool:
        return self._registry.is_built_in(dialect) or dialect in SUPPLEMENTED

    @property
    def other_spellings(self) -> dict[Spelling, list[str]]:
        """With their places. A slip stands alone, so one keyword must recur before any counts."""
        repeated = {
            (subject, word)
            for (subject, word), places in self._places.items()
            if word and len(places) > 1 and not _match_placeholder(word)
        }
        kept = repeated | self._in_tests if repeated else set()
        return {each: self._places[each] for each in kept}

    @property
    def other_rules(self) -> dict[Breach, str]:
        """With a place. A test may be broken, so there must be some other sign that it passes."""
        kept = self._breaches if self.other_spellings else self._of_unregistered
        return {each: self._breaches[each] for each in kept}

    def add_differences(self, contents: dict[str, Any]) -> None:
        for name, gist in sorted(self.other_rules):
            contents.setdefault("other-rules", {}).setdefault(name, []).append(gist)
        for subject, word in sorted(self.other_spellings):
            if word:
                contents.setdefault("other-spellings", {}).setdefault(subject, []).append(word)
            else:
                prefix, _, short = subject.partition(".")
                dialect = contents["dialects"].setdefault(prefix, {})
                dialect["names-only"] = sorted([*dialect.get("names-only", ()), short])
