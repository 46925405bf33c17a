"""The registry for a command that works on one file, or on none."""

import os
from collections.abc import Sequence

from padopt.dialects import built_in_registry
from padopt.project import FILE_NAMES
from padopt.schema import Registry


def registry_for(path: str, packs: Sequence[str]) -> Registry:
    """With the packs that are given, and those that the file's configuration names.

    Raises `ConfigError`.
    """
    folder = os.path.dirname(os.path.abspath(path))
    if not (packs or _may_name_packs(folder)):
        return built_in_registry()

    from padopt.project.config import Configs, Overrides

    config = Configs().nearest(folder)
    return config.settings(os.path.abspath(path), Overrides(dialects=tuple(packs))).registry()


def _may_name_packs(folder: str) -> bool:
    """Reading TOML takes longer than a small round trip, so look for the key first."""
    for name in FILE_NAMES:
        try:
            with open(os.path.join(folder, name), "rb") as file:
                if b"dialects" in file.read().replace(b"\0", b""):
                    return True
        except OSError:
            continue
    parent = os.path.dirname(folder)
    return parent != folder and _may_name_packs(parent)
