"""What a lint rule is, and what it is given."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, cast

from padopt.text.diagnostics import Diagnostic
from padopt.text.records import Record
from padopt.text.source import Source

if TYPE_CHECKING:  # a run that the cache answers loads none of these
    from padopt.ir import Operation
    from padopt.linter.directives.checks import UnreadCheck
    from padopt.project.lit import FileCheckRun, LitPart, LitTest
    from padopt.project.lit.filecheck import CheckDirective
    from padopt.project.snippets import HostFile
    from padopt.schema import Registry
    from padopt.text.expectations import Expectation

T = TypeVar("T")

ERROR = "error"
WARNING = "warning"


class Context:
    """One module, read and verified. Offsets in it are offsets in the host file, `source`.

    The module may hold ops that are `opaque` or `faulty`, and in a `fragment` values that have no
    owner. `statistics` maps a label to a count; `--statistics` prints each label's total.
    """

    def __init__(
        self,
        module: "Operation",
        registry: "Registry",
        source: Source,
        document: "HostFile",
        fragment: bool,
        faults: list[Diagnostic],
        statistics: Counter[str],
    ) -> None:
        self.module = module
        self.registry = registry
        self.source = source
        self.document = document
        self.fragment = fragment
        self.statistics = statistics
        self.operations = list(module.walk())
        self._faults = faults
        self._shared: dict[Callable[[Context], Any], Any] = {}

    def faults(self, rule: str) -> list[Diagnostic]:
        """What the parser and the verifier found under this rule."""
        return [fault for fault in self._faults if fault.rule == rule]

    def shared(self, compute: "Callable[[Context], T]") -> T:
        """`compute(self)`, worked out once however many rules ask."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return cast(T, self._shared[compute])


class TestContext:
    """One part of a lit test whose RUN lines we understand. `annotations` are the whole file's."""

    def __init__(
        self,
        test: "LitTest",
        part: "LitPart",
        annotations: "list[Expectation]",
        registry: "Registry",
    ) -> None:
        self.test = test
        self.part = part
        self.text = test.source.text
        self.annotations = annotations
        self.registry = registry

    @property
    def passing_runs(self) -> "list[FileCheckRun]":
        """Those that are meant to succeed. One that reads every part is judged with the first."""
        runs = [] if self.test.script.never_passes else self.part.file_checks
        start = self.part.span.start
        return [run for run in runs if not run.options.may_fail and run.check_file.start == start]

    def directives_if(self, word: str) -> "dict[FileCheckRun, list[CheckDirective]]":
        """None at all unless some run's checks hold the word, which is far quicker to find out."""
        has_word = any(self.text.find(word, *run.check_file) >= 0 for run in self.passing_runs)
        return self.directives if has_word else {}

    @cached_property
    def directives(self) -> "dict[FileCheckRun, list[CheckDirective]]":
        """What each of the passing runs reads."""
        from padopt.project.lit.filecheck import directives

        runs = self.passing_runs
        return {run: list(directives(self.text, run.check_file, run.options)) for run in runs}

    @cached_property
    def unread_checks(self) -> "list[UnreadCheck]":
        from padopt.linter.directives.checks import unread_checks

        return list(unread_checks(self.test, self.part))


class Rule(Record):
    """One rule, with the Markdown that `padopt rules` and docs/rules.md show.

    `example` breaks the rule, and `corrected` is the same code with no finding. The checker
    stamps the rule's name and severity on whatever `check`, `check_test` or `check_host` yields.
    A rule with none of them is reported by the checker itself. `fixes` is the noun for what the
    rule's fixes repair, if it has any. `suffix` is that of a file that holds the examples.
    """

    name: str
    severity: str
    summary: str
    why: str
    example: str = ""
    corrected: str = ""
    check: Callable[[Context], Iterable[Diagnostic]] | None = None
    check_test: Callable[[TestContext], Iterable[Diagnostic]] | None = None
    check_host: "Callable[[HostFile], Iterable[Diagnostic]] | None" = None
    fixes: str = ""
    suffix: str = ".mlir"
    is_default: bool = True
