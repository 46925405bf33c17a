"""Has tblgen evaluate each file that adds something, and keeps count of what went wrong."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from pathlib import Path

from padopt.learn.catalogue import Catalogue
from padopt.learn.repair import Repaired, repair
from padopt.learn.sources import Sources
from padopt.learn.strays import strays
from padopt.learn.tblgen import Dump, Failed, evaluate

_MOST_OPTIONS = 8  # of one file that are tried singly
_UTF_16_MARKS = ("\xff\xfe", "\xfe\xff")


class Survey:
    """`failures` has the errors of each file that nothing could be made of. `lost` has the
    file of each op that is gone, and `causes` what was missing or had to be cut in each file.
    `in_doubt` names the records that such a file could see, and so could add to.
    """

    def __init__(
        self,
        sources: Sources,
        tblgen: Path,
        macros: Sequence[str],
        pool: Executor,
        on_progress: Callable[[int, int], None],
    ) -> None:
        self._sources, self._tblgen, self._macros = sources, tblgen, macros
        self._pool, self._on_progress = pool, on_progress
        self._tried: set[Path] = set()
        self._seen: set[str] = set()
        self._started = self._done = 0
        self.catalogue = Catalogue()
        self.failures: dict[Path, list[str]] = {}
        self.lost: dict[str, Path] = {}
        self.causes: dict[Path, list[str]] = {}
        self.in_doubt: set[str] = set()

    def read(self, paths: Sequence[Path]) -> None:
        """An included file may have been skipped, by a macro or an error. It then goes alone."""
        while roots := self._sources.roots(filter(self._is_unread, paths)):
            self._tried.update(roots)
            self._run([(path, []) for path in roots])
            self._run([(path, macros) for path in roots for macros in self._variants(path)])
        self.lost = {name: path for name, path in self.lost.items() if name not in self._seen}

    def add_silent_losses(self) -> None:
        """Those that tblgen had no occasion to complain of."""
        failed = {each for path in self.failures for each in self._sources.closure(path)}
        for stray in strays(self._sources, self.catalogue, self._seen):
            self.in_doubt |= stray.dialects
            if stray.path not in failed:
                self.lost.setdefault(stray.name, stray.path)
        for path in self._sources.own:
            if self._sources.outline(path).text.startswith(_UTF_16_MARKS):
                self.failures[path] = [f"{path}: it is in UTF-16, which tblgen can't read"]
                self._doubt(self._sources.own)

    def _is_unread(self, path: Path) -> bool:
        if path in self._tried:
            return False
        is_included = any(path in self._sources.closure(each) for each in self._tried)
        names = self._sources.outline(path).definitions
        return not is_included or (bool(names) and self._seen.isdisjoint(names))

    def _variants(self, path: Path) -> list[list[str]]:
        """Sets of macros that a build might add."""
        options = [each for each in self._sources.options(path) if each not in self._macros]
        singly = [[each] for each in options[:_MOST_OPTIONS]]
        return singly + [options] * (len(options) > 1)

    def _evaluate(self, job: tuple[Path, list[str]]) -> bytes | Repaired | Failed:
        path, macros = job[0], [*self._macros, *job[1]]
        try:
            return evaluate(self._tblgen, path, self._sources.folders_for(path), macros)
        except Failed as failure:
            if not failure.report:
                return failure
            first = failure
        try:
            return repair(
                path,
                self._sources,
                lambda copy: evaluate(self._tblgen, copy, [copy.parent], macros),
            )
        except Failed as failure:
            return failure if "could not find include" in str(first).lower() else first

    def _run(self, jobs: Sequence[tuple[Path, list[str]]]) -> None:
        self._started += len(jobs)
        own = set(self._sources.own)
        for (path, options), outcome in zip(
            jobs, self._pool.map(self._evaluate, jobs), strict=True
        ):
            closure = self._sources.closure(path)
            try:
                if isinstance(outcome, Failed):
                    raise outcome
                dump = outcome.dump if isinstance(outcome, Repaired) else Dump(outcome)
                # Once the user has said which macros hold, the others only add names.
                disputes = not (options and self._macros)
                foreign = self._sources.definitions(closure - own)
                if path not in own:
                    foreign.update(dump.names())
                self.catalogue.add(dump, foreign, disputes)
                self._seen.update(dump.names())
            except Failed as failure:
                self._doubt(closure)
                if not options:
                    self.failures[path] = [*self._missing_from(path), str(failure)]
            if isinstance(outcome, Repaired):
                self._note(path, outcome, is_wanted=not options)
            self._done += 1
            self._on_progress(self._done, self._started)

    def _note(self, path: Path, repaired: Repaired, is_wanted: bool) -> None:
        sources, closure = self._sources, self._sources.closure(path)
        dialects = {each.name for each in self.catalogue.dialects.values()}
        for words in repaired.gaps:
            self.in_doubt |= words & dialects or sources.definitions(closure)
        for name, includer in sources.missing(path):
            if sources.may_hold_ops(name, includer):
                self._doubt(sources.closure(includer))
        if is_wanted:
            self.lost.update(repaired.lost)
            self.causes[path] = self._missing_from(path) + repaired.causes

    def _missing_from(self, path: Path) -> list[str]:
        missing = self._sources.missing(path)
        return [f"{includer}: could not find include file '{name}'" for name, includer in missing]

    def _doubt(self, paths: Iterable[Path]) -> None:
        self.in_doubt |= self._sources.definitions(paths)
