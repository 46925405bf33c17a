"""The configuration, packs and baseline of a document, and whether they have changed on disk."""

import os

from padopt.dialects import built_in_registry
from padopt.linter.rules import RULES
from padopt.project import ConfigError, possible_files
from padopt.project.baseline import Baseline, read_baseline
from padopt.project.config import Configs, Overrides, Settings

_Stamp = tuple[int, int, int] | None


class Project:
    """What applies to one absolute path. For each of its `errors`, a default stands in."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.settings = Settings()
        self.registry = built_in_registry()
        self.baseline: Baseline | None = None
        self.is_excluded = False
        self.errors: list[str] = []
        self._stamps: dict[str, _Stamp] = {}
        for load in (self._load_config, self._load_packs, self._load_baseline):
            try:
                load()
            except ConfigError as error:
                self.errors.append(str(error))

    def is_stale(self) -> bool:
        return any(_stamp(file) != stamp for file, stamp in self._stamps.items())

    def _watch(self, *files: str) -> None:
        """Before they are read, so that no change falls in between."""
        self._stamps.update({file: _stamp(file) for file in files})

    def _load_config(self) -> None:
        folder = os.path.dirname(self.path)
        self._watch(*possible_files(folder))
        config = Configs(rules=RULES).nearest(folder)
        self.is_excluded = config.exclude.covers(self.path)
        self.settings = config.settings(self.path, Overrides())

    def _load_packs(self) -> None:
        self._watch(*self.settings.dialects)
        try:
            self.registry = self.settings.registry()
        except ConfigError:
            self.settings = self.settings._replace(dialects=())
            raise

    def _load_baseline(self) -> None:
        if path := self.settings.baseline:
            self._watch(path)
            self.baseline = read_baseline(path)


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
