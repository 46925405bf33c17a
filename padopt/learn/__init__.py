"""Makes a pack from a project's TableGen files. The real `llvm-tblgen` evaluates them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from padopt.learn.catalogue import Catalogue
from padopt.learn.operations import OpEntry
from padopt.learn.sources import LearnError, Sources
from padopt.learn.tblgen import Dump, Failed, Record, evaluate, find_tblgen, installed_headers
from padopt.learn.values import Entry, Values, without_blanks
from padopt.text.limits import deep_stack

__all__ = ["LearnError", "Lesson", "contents_of", "learn"]


class Lesson(NamedTuple):
    """`contents` are the pack's sections. `failures` gives tblgen's first error for each file.
    `disputed` names what is left out because it is declared in two ways.
    """

    contents: dict[str, Any]
    failures: dict[Path, str]
    disputed: list[str]


def learn(
    paths: Sequence[Path],
    folders: Sequence[Path],
    tblgen: str | None,
    on_progress: Callable[[int, int], None],
) -> Lesson:
    """`on_progress` gets the number of files that are done, and of all. Raises `LearnError`."""
    program = find_tblgen(tblgen)
    sources = Sources(paths, folders, installed_headers(program))
    own, roots = set(sources.own), sources.roots()
    catalogue, failures, read = Catalogue(), {}, set()
    with ThreadPoolExecutor(os.cpu_count()) as pool, deep_stack():
        queue: dict[Path, Future[bytes] | None] = {}

        def start(path: Path) -> None:
            queue[path] = pool.submit(evaluate, program, path, sources.folders_for(path))

        try:
            for path in roots:
                start(path)
            while waiting := [(path, job) for path, job in queue.items() if job]:
                (path, job), queue[waiting[0][0]] = waiting[0], None
                closure = sources.closure(path)
                try:
                    catalogue.add(Dump(job.result()), sources.definitions(closure - own))
                    read |= closure
                except Failed as failure:
                    failures[path] = str(failure)
                    # What it includes may stand alone.
                    for each in sources.includes(path):
                        if each in own and each not in queue and sources.is_about_ops(each):
                            start(each)
                on_progress(len(queue) - len(waiting) + 1, len(queue))
        finally:
            pool.shutdown(cancel_futures=True)
        unread = [sources.closure(path) for path in failures if path not in read]
        contents = contents_of(catalogue, sources.definitions(set().union(*unread)))
    disputed = [
        sigil + name
        for sigil, table in (
            ("", catalogue.ops),
            ("!", catalogue.types),
            ("#", catalogue.attributes),
        )
        for name, record in sorted(table.items())
        if record in catalogue.disputed
    ]
    named = {path: error for path, error in failures.items() if path in roots}
    return Lesson(contents, named, disputed)


def contents_of(catalogue: Catalogue, in_doubt: set[str]) -> dict[str, Any]:
    """`in_doubt` names the records that a file which failed could see, and so could add to."""
    values = Values(catalogue)
    dialects: dict[str, Entry] = {}
    with_disputed_ops = {op["opDialect"]["name"] for op in catalogue.disputed if op["opDialect"]}

    def section(dialect: Record, name: str) -> Entry:
        if dialect["name"] not in dialects:
            is_whole = catalogue.is_own(dialect) and dialect.name not in in_doubt
            is_whole &= dialect["name"] not in with_disputed_ops
            dialects[dialect["name"]] = without_blanks(incomplete=_gaps(dialect, is_whole))
        entries: Entry = dialects[dialect["name"]].setdefault(name, {})
        return entries

    for op in catalogue.ops.values():
        if catalogue.is_own(op) and op not in catalogue.disputed:
            section(op["opDialect"], "ops")[op["opName"]] = OpEntry(op, values).entry()
    for name, nodes in (("types", catalogue.types), ("attributes", catalogue.attributes)):
        for node in nodes.values():
            # The syntax of MLIR's own may be that of another version, so they stay text.
            if catalogue.is_own(node):
                entry = {} if node in catalogue.disputed else values.node(node)
                section(node["dialect"], name)[node["mnemonic"]] = entry
    for entry in dialects.values():
        gaps = {noun for noun in ("op", "type", "attribute") if f"{noun}s" not in entry}
        entry.update(without_blanks(incomplete=sorted(gaps.union(entry.get("incomplete", ())))))
    return {"constraints": values.constraints, "dialects": dialects, "enums": values.enums}


def _gaps(dialect: Record, is_whole: bool) -> list[str]:
    """What the dialect may have more of than the pack holds."""
    is_extended = "Extension" in dialect.text("extraClassDeclaration")
    is_scratch = dialect["name"] == "test"  # where every project's tests make up their ops
    is_open = not is_whole or is_scratch or dialect["isExtensible"] or is_extended
    gaps = {
        "op": is_open,
        "type": is_open or not dialect["useDefaultTypePrinterParser"],
        "attribute": is_open or not dialect["useDefaultAttributePrinterParser"],
    }
    return [noun for noun, has_gap in gaps.items() if has_gap]
