"""Words what learning couldn't get, and what the user can do about it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from padopt.learn.catalogue import is_malformed
from padopt.learn.sources import Sources
from padopt.learn.survey import Survey
from padopt.learn.usage import Usage

_MOST_LISTED = 5
_FIND_IT = "name a missing file's folder with -I; if it is generated, build first"
_USE_ITS_MLIR = (
    "if the project is on another MLIR, name that one's headers with -I and its llvm-tblgen with "
    "--tblgen; otherwise correct the file"
)
_INCLUDE_IT = (
    "no file that was learned includes them, under any macros that were tried; give this file "
    "the includes that it needs, or name the build's macros with -D"
)


class Trouble(NamedTuple):
    """It `is_loss` if a file's ops are gone, or none of them is checked."""

    message: str
    notes: list[str]
    is_loss: bool


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return ", ".join(names[:_MOST_LISTED]) + f" and {more} more" * (more > 0)


def _with_remedy(causes: list[str]) -> list[str]:
    """Names are unknown for want of the missing files, if there are any."""
    missing = [cause for cause in causes if "could not find include" in cause.lower()]
    return [*(missing or causes)[:_MOST_LISTED], _FIND_IT if missing else _USE_ITS_MLIR]


def troubles_of(survey: Survey, sources: Sources) -> list[Trouble]:
    troubles = [
        Trouble(
            f"tblgen failed on {path}", [*dict.fromkeys([causes[-1], *_with_remedy(causes)])], True
        )
        for path, causes in sorted(survey.failures.items())
    ]
    told: set[str] = set()
    repaired = {each for root in survey.causes for each in sources.closure(root)}
    for path in sorted(repaired.union(survey.lost.values())):
        if trouble := _damage_in(path, survey, sources):
            troubles.append(trouble)
            told.update(each for root in _roots_of(path, survey, sources) for each in root)
    if untold := sorted({each for causes in survey.causes.values() for each in causes} - told):
        troubles.append(
            Trouble("some .td files were read only in part", _with_remedy(untold), False)
        )
    catalogue = survey.catalogue
    tables = {"": catalogue.ops, "!": catalogue.types, "#": catalogue.attributes}
    records = [(sigil + n, r) for sigil, table in tables.items() for n, r in sorted(table.items())]
    if malformed := [n for n, record in records if is_malformed(record) and not record.is_damaged]:
        message = (
            f"these have a malformed list of parts, so they stay unchecked: {', '.join(malformed)}"
        )
        troubles.append(Trouble(message, ["mlir-tblgen tells what is wrong with each"], False))
    if disputed := [name for name, record in records if record in catalogue.disputed]:
        message = f"these are declared in two ways, so they stay unchecked: {', '.join(disputed)}"
        remedy = "to choose one, name the folders to learn from, or the build's macros with -D"
        troubles.append(Trouble(message, [remedy], False))
    return troubles


def version_troubles(usage: Usage) -> list[Trouble]:
    notes = [
        f"{places[0]}: {f'{word!r} in ' * bool(word)}{subject}"
        for (subject, word), places in sorted(usage.other_spellings.items())
    ]
    notes += [
        f"{place}: {name}: {gist}" for (name, gist), place in sorted(usage.other_rules.items())
    ]
    message = (
        "the project seems to be on another version of these dialects, so the following goes "
        "unchecked; if one is a mistake, correct it and learn again"
    )
    remedy = "to check them, name that version's headers with -I"
    return [Trouble(message, [*notes, remedy], False)] if notes else []


def _roots_of(path: Path, survey: Survey, sources: Sources) -> list[list[str]]:
    """The causes of each evaluation that took in this file, the narrowest first."""
    roots = [root for root in survey.causes if path in sources.closure(root)]
    return [survey.causes[root] for root in sorted(roots, key=lambda r: len(sources.closure(r)))]


def _damage_in(path: Path, survey: Survey, sources: Sources) -> Trouble | None:
    defined = sources.outline(path).definitions
    ops = {name: op for name, op in survey.catalogue.ops.items() if op.name in defined}
    damaged = sorted(name for name, op in ops.items() if op.is_damaged)
    lost = sorted(name or "a def" for name, file in survey.lost.items() if file == path)
    if not (damaged or lost):
        return None
    parts = [f"{some_of(lost)} could not be learned"] * bool(lost)
    parts += [f"{len(damaged)} of {len(ops)} ops stay unchecked: {some_of(damaged)}"] * bool(
        damaged
    )
    roots = _roots_of(path, survey, sources)
    notes = _with_remedy(roots[0]) if roots else [_INCLUDE_IT]
    return Trouble(f"in {path}, {'; '.join(parts)}", notes, bool(lost) or len(damaged) == len(ops))
