"""The registry for a command that works on one file, or on none."""

import os
from collections.abc import Sequence

from padopt.dialects import built_in_registry
from padopt.project import possible_files
from padopt.schema import Registry


def registry_for(path: str, packs: Sequence[str]) -> Registry:
    """With the packs that are given, and those that the file's configuration names.

    Raises `ConfigError`.
    """
    path = os.path.abspath(path)
    if not packs and not any(map(os.path.isfile, possible_files(os.path.dirname(path)))):
        return built_in_registry()  # a round trip's start-up counts

    from padopt.project.config import Configs, Overrides

    config = Configs().nearest(os.path.dirname(path))
    return config.settings(path, Overrides(dialects=tuple(packs))).registry()
