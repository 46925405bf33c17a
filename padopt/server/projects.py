"""The configuration and the baseline of a document, and whether they have changed on disk."""

import os

from padopt.lint.rules import RULES
from padopt.project import ConfigError
from padopt.project.baseline import Baseline, read_baseline
from padopt.project.config import Configs, Overrides, Settings, possible_files

_Stamp = tuple[int, int, int] | None


class Project:
    """What applies to one absolute path. With an `error`, the defaults stand in for what failed."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.settings = Settings()
        self.baseline: Baseline | None = None
        self.is_excluded = False
        self.error: str | None = None
        folder = os.path.dirname(path)
        self._stamps = {file: _stamp(file) for file in possible_files(folder)}
        try:
            config = Configs(rules=RULES).nearest(folder)
            self.is_excluded = config.exclude.covers(path)
            self.settings = settings = config.settings(path, Overrides())
            if settings.baseline:
                self._stamps[settings.baseline] = _stamp(settings.baseline)
                self.baseline = read_baseline(settings.baseline)
        except ConfigError as error:
            self.error = str(error)

    def is_stale(self) -> bool:
        return any(_stamp(file) != stamp for file, stamp in self._stamps.items())


def _stamp(path: str) -> _Stamp:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
