"""Makes a pack from a project's TableGen files. The real `llvm-tblgen` evaluates them.

sources -> survey (tblgen, repair) -> catalogue -> contents (operations, values, predicates)
"""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from padopt.learn.contents import contents_of
from padopt.learn.sources import LearnError, Sources
from padopt.learn.survey import Survey
from padopt.learn.tblgen import find_tblgen, installed_headers
from padopt.learn.troubles import Trouble, troubles_of, version_troubles
from padopt.learn.upstream import files_for, prefixes_in, upstream_dialects
from padopt.learn.usage import Usage
from padopt.text.limits import deep_stack

__all__ = ["LearnError", "Lesson", "Request", "learn"]


class Request(NamedTuple):
    """The command line: what to learn from, tblgen and its `-I` and `-D`."""

    paths: Sequence[Path]
    folders: Sequence[Path] = ()
    macros: Sequence[str] = ()
    tblgen: str | None = None
    with_upstream: bool = True

    @property
    def project_folders(self) -> list[Path]:
        """Where its IR is. That may lie beside the folder of the .td files."""
        here, paths = Path.cwd().resolve(), [path.resolve() for path in self.paths]
        is_project = here != Path.home() and here != here.parent
        folders = [here if is_project and path.is_relative_to(here) else path for path in paths]
        return [folder for folder in dict.fromkeys(folders) if folder.is_dir()]


class Lesson(NamedTuple):
    """`contents` are the pack's sections. `upstream` names the dialects from `headers`.
    `skimmed` counts the ops in the project's IR that C++ keeps from being read in full.
    """

    contents: dict[str, Any]
    troubles: list[Trouble]
    upstream: list[str]
    headers: Path
    skimmed: Counter[str]


def learn(request: Request, on_progress: Callable[[int, int], None]) -> Lesson:
    """`on_progress` gets the number of files that are done, and of all. Raises `LearnError`."""
    program = find_tblgen(request.tblgen)
    sources = Sources(request.paths, request.folders, installed_headers(program))
    with ThreadPoolExecutor(os.cpu_count()) as pool, deep_stack():
        survey = Survey(sources, program, request.macros, pool, on_progress)
        try:
            survey.read(sources.own)
            used = _used_upstream(request, sources, survey) if request.with_upstream else {}
            survey.read(files_for(used.values(), sources))
            survey.add_silent_losses()
        finally:
            pool.shutdown(cancel_futures=True)
        contents = contents_of(survey.catalogue, survey.in_doubt, used)
    if not (sources.own or used):
        raise LearnError(
            f"there is no .td file in {', '.join(map(str, request.paths))}; a folder that is "
            "hidden, holds a build or is ignored by git counts only if it is named"
        )
    with deep_stack():
        usage = Usage(
            contents, request.project_folders, used if sources.is_borrowed else (), on_progress
        )
    usage.add_differences(contents)
    troubles = troubles_of(survey, sources) + version_troubles(usage)
    return Lesson(contents, troubles, sorted(used), sources.mlir, usage.skimmed)


def _used_upstream(request: Request, sources: Sources, survey: Survey) -> dict[str, Path]:
    """The dialects that the project's IR names or its .td files include, unless it has its own."""
    catalogue = survey.catalogue
    own = {name for name, dialect in catalogue.dialects.items() if catalogue.is_own(dialect)}
    used = prefixes_in(request.project_folders).union(catalogue.dialects) - own
    return {name: path for name, path in upstream_dialects(sources).items() if name in used}
