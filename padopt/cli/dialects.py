"""The registry for a command that works on one file, or on none."""

import os
from collections.abc import Sequence

from padopt.project.config import Configs, Overrides
from padopt.schema import Registry


def registry_for(path: str, packs: Sequence[str]) -> Registry:
    """With the packs that are given, and those that the file's configuration names.

    Raises `ConfigError`.
    """
    path = os.path.abspath(path)
    config = Configs().nearest(os.path.dirname(path))
    return config.settings(path, Overrides(dialects=tuple(packs))).registry()
