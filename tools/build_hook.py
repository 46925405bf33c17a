"""Puts the grammar and its parse tables into the wheel, so that no run has to build them."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GrammarHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # It reads the checkout's grammar, and rebuilds the tables when that changes.
        sys.path.insert(0, self.root)
        from padopt.syntax.lalr.tables import write_tables

        grammar = Path(self.root, "grammar")
        self._scratch = TemporaryDirectory()
        tables = Path(self._scratch.name, "tables.generated")
        write_tables(grammar, tables)
        included = build_data["force_include"]
        included[str(tables)] = f"padopt/grammar/{tables.name}"
        for path in grammar.rglob("*.lark"):
            included[str(path)] = f"padopt/grammar/{path.relative_to(grammar).as_posix()}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version != "editable":
            self._scratch.cleanup()
