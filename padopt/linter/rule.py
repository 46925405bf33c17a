"""What a lint rule is, and what it is given."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Source

if TYPE_CHECKING:  # a run that the cache answers loads none of these
    from padopt.ir import Operation
    from padopt.linter.directives.checks import UnreadCheck
    from padopt.project.lit import LitPart, LitTest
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
        fragment: bool,
        faults: list[Diagnostic],
        statistics: Counter[str],
    ) -> None:
        self.module = module
        self.registry = registry
        self.source = source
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

    def __init__(self, test: "LitTest", part: "LitPart", annotations: "list[Expectation]") -> None:
        self.test = test
        self.part = part
        self.text = test.source.text
        self.annotations = annotations

    @cached_property
    def unread_checks(self) -> "list[UnreadCheck]":
        from padopt.linter.directives.checks import unread_checks

        return list(unread_checks(self.test, self.part))


class Rule(NamedTuple):
    """One rule, with the Markdown that `padopt rules` and docs/rules.md show.

    `example` breaks the rule, and `corrected` is the same code with no finding. The checker
    stamps the rule's name and severity on whatever `check` or `check_test` yields. A rule about
    the file itself has neither: the checker reports it. `fixes` is the noun for what the rule's
    fixes repair, if it has any.
    """

    name: str
    severity: str
    summary: str
    why: str
    example: str = ""
    corrected: str = ""
    check: Callable[[Context], Iterable[Diagnostic]] | None = None
    check_test: Callable[[TestContext], Iterable[Diagnostic]] | None = None
    fixes: str = ""
    is_default: bool = True
