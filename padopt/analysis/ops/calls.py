"""Functions and calls. A callee is walked afresh with each call's own facts, within a budget."""

from collections import deque
from collections.abc import Hashable, Sequence

from padopt.analysis.buffers import is_memref
from padopt.analysis.frames import Alias, Fact, Frame, unknown_fact
from padopt.analysis.ops.regions import (
    Exit,
    is_foreign_function,
    pass_unseen,
    receive,
    run_region,
    terminator_of,
)
from padopt.analysis.paths import ALWAYS, Path
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import is_hidden
from padopt.ir import Operation
from padopt.ir.attributes import StringAttr, SymbolRefAttr
from padopt.ir.symbols import Symbols

DEEPEST = 256
"""Blocks open at once, across calls, beyond which a call isn't followed."""

RECURSION = 32
"""Runs of one function that may be open at once."""

SPARE_OPS = 50_000
"""Ops that may be walked again for further calls, beyond twice the size of the module."""


class Calls:
    """Entry points are the public functions, and the private ones that nothing calls."""

    def __init__(self, operations: Sequence[Operation]) -> None:
        self._symbols = Symbols()
        self._functions = [op for op in operations if op.name == "func.func" and _has_body(op)]
        self._foreign_functions = list(filter(is_foreign_function, operations))
        targets = {op: self._target(op) for op in operations if op.name == "func.call"}
        self._called = set(targets.values())
        self.external = {op for op, target in targets.items() if target is None}
        self._may_stop = bool(self.external) or any(op.name == "cf.assert" for op in operations)
        self._most_ops = SPARE_OPS + 2 * len(operations)
        self._entered: set[Operation] = set()
        self._results: dict[Hashable, list[Fact]] = {}
        # Functions that also run in ways that we don't follow, and whether they are sure to.
        self._unfollowed: deque[tuple[Operation, bool]] = deque()

    def handlers(self) -> dict[str, Handler | None]:
        return {"func.func": _skip, "func.call": self._call, "func.constant": self._take_address}

    def run_functions(self, state: State) -> None:
        for function in self._functions:
            if not (_is_private(function) and function in self._called):
                self._run_alone(state, function, ALWAYS, hidden=False)
        for function in self._foreign_functions:
            self._run_alone(state, function, ALWAYS, hidden=True)
        done = set()
        while self._unfollowed:
            function, is_sure = self._unfollowed.popleft()
            if _is_private(function) and function in self._called and function not in done:
                done.add(function)
                self._run_alone(state, function, ALWAYS if is_sure else ALWAYS.perhaps(), True)

    def _run_alone(self, state: State, function: Operation, path: Path, hidden: bool) -> None:
        arguments = [unknown_fact(argument, hidden) for argument in function.body.arguments]
        self._run(state, Frame(function), arguments, path.perhaps() if function.faulty else path)

    def _run(self, state: State, frame: Frame, arguments: list[Fact], path: Path) -> Exit:
        assert frame.function is not None
        self._entered.add(frame.function)
        frame.bind_all(frame.function.body.arguments, arguments)
        outer, state.frame = state.frame, frame
        result = run_region(state, frame.function.regions[0], path)
        state.frame = outer
        return result

    def _target(self, op: Operation, name: str = "callee") -> Operation | None:
        reference = op.optional_attr(name, SymbolRefAttr)
        target = self._symbols.lookup(op, reference) if reference else None
        return target if target and target.name == "func.func" and _has_body(target) else None

    def _take_address(self, state: State, op: Operation) -> None:
        if target := self._target(op, "value"):
            self._unfollowed.append((target, False))

    def _call(self, state: State, op: Operation) -> None:
        callee = self._target(op)
        if callee is None or callee.faulty or len(op.operands) != len(callee.body.arguments):
            pass_unseen(state, op)
            return
        arguments = state.frame.facts(op.operands)
        key = callee, state.path, bool(state.conditions), *arguments
        # What a callee does to its caller's memory differs from call to call.
        is_shared = not any(map(is_memref, op.operands))
        if is_shared and key in self._results:
            state.frame.bind_all(op.results, self._results[key])
        elif self._is_worth_following(state, callee, arguments):
            before, frame = state.path, Frame(callee, op, state.frame)
            unseen = state.unseen_statements
            exit_ = self._run(state, frame, arguments, before)
            state.path = exit_.path
            receive(state, op.results, exit_, frame)
            blocks = callee.regions[0].blocks
            if len(blocks) == 1 and (last := terminator_of(blocks[0])):
                returned = [Alias(1, value, frame) for value in last.operands]
                state.frame.returned.update(zip(op.results, returned, strict=False))
            is_plain = not exit_.passed and unseen == state.unseen_statements
            if is_plain and state.path.since(before) == 1:
                # Two calls needn't agree on what is hidden.
                self._results[key] = [None if _hides(fact) else fact for fact in exit_.facts or ()]
        else:
            self._pass_over(state, op, callee)

    def _is_worth_following(self, state: State, callee: Operation, arguments: list[Fact]) -> bool:
        if state.depth > DEEPEST:
            return False
        if callee not in self._entered:
            return True
        if state.ops_walked > self._most_ops:
            return False
        runs = [frame for frame in state.frame.chain() if frame.function is callee]
        if not runs:
            return True
        # Recursion is followed only while constants change, since only they can end it.
        previous = runs[0].facts(callee.body.arguments)
        changed = [now for now, then in zip(arguments, previous, strict=True) if now != then]
        return len(runs) < RECURSION and bool(changed) and all(map(_is_constant, changed))

    def _pass_over(self, state: State, op: Operation, callee: Operation) -> None:
        self._unfollowed.append((callee, not state.path.guards))
        function = state.frame.function
        is_unconditional = function is not None and op.parent is function.body
        recurs = is_unconditional and any(f.function is callee for f in state.frame.chain())
        state.unseen_statements += 1
        if recurs or self._may_stop:
            state.path = state.path.perhaps()  # the call may never return


def _skip(state: State, op: Operation) -> None:
    """A function doesn't run where it is defined."""


def _has_body(function: Operation) -> bool:
    is_ours = not (function.opaque or (function.definition and function.definition.learned))
    return is_ours and bool(function.regions and function.regions[0].blocks)


def _is_private(function: Operation) -> bool:
    visibility = function.optional_attr("sym_visibility", StringAttr)
    return visibility is not None and visibility.value == "private"


def _hides(fact: Fact) -> bool:
    return fact is not None and any(map(is_hidden, fact if isinstance(fact, tuple) else [fact]))


def _is_constant(fact: Fact) -> bool:
    return all(isinstance(term, int) for term in (fact if isinstance(fact, tuple) else [fact]))
