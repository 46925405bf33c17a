"""Arithmetic that has no result: a division by zero, and a shift by the width or more."""

from collections.abc import Callable, Sequence
from functools import partial

from padopt.analysis.facts import Kind
from padopt.analysis.frames import MOST_ELEMENTS, Alias, Frame, known_op, width_of
from padopt.analysis.iterations import Loop
from padopt.analysis.operators import all_of, as_unsigned, at_least, equal, less, negation
from padopt.analysis.paths import ALWAYS
from padopt.analysis.state import Culprits, State, Watcher
from padopt.analysis.terms import Counter, Term, atom_of, high, is_hidden, low, term_of
from padopt.analysis.values.constants import spread_from
from padopt.ir import Block, Operation, Value
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I1, RankedType, ShapedType, element_of
from padopt.meaning import sole_step
from padopt.meaning.steps import Broadcast, CountedLoop, Elementwise, Reduce, Structure
from padopt.schema.effects import has_own_effects
from padopt.text.records import Record

_YIELDS = ("scf.yield", "scf.condition", "affine.yield")
_BRANCHES = ("scf.if", "scf.index_switch", "affine.if")
_MOST_POISONS = 4
"""That are followed in one value."""


def numbers_in(frame: Frame, value: Value) -> Sequence[Term]:
    """An integer, or the distinct elements that a tensor or vector is known to have."""
    type_, op = value.type, known_op(value)
    if not width_of(element_of(type_)):
        return ()
    if operand := _input_behind(value):
        numbers = numbers_in(frame, operand)
        return numbers if len(numbers) == 1 else ()  # of several, the maps may skip some
    if not isinstance(type_, ShapedType):
        return [frame.integer(value)]
    if not (op and isinstance(type_, RankedType) and type_.is_static and type_.element_count):
        return ()
    if scalar := spread_from(value):
        return [frame.integer(scalar)]
    if isinstance(constant := constant_of(value), DenseElementsAttr):
        is_small = constant.is_splat or type_.element_count <= MOST_ELEMENTS
        return list(dict.fromkeys(constant.stored_numbers())) if is_small else ()
    return frame.elements(value) or ()


def _input_behind(value: Value) -> Value | None:
    """The input of a structured op whose elements its body calls `value`."""
    parent = value.owner.parent_op if isinstance(value.owner, Block) else None
    structure = sole_step(parent, Structure)
    return next(iter(structure.inputs[value.index :]), None) if structure else None


def require_divisor(state: State, op: Operation, divisor: Term, culprits: Culprits) -> None:
    if low(divisor) <= 0 <= high(divisor) and not is_hidden(divisor):
        state.require(op, Kind.ZERO_DIVISOR, negation(equal(divisor, 0)), culprits)


def check_division(state: State, op: Operation) -> None:
    """It is undefined at once, whatever becomes of the result."""
    for divisor in numbers_in(state.frame, op.operands[1]):
        require_divisor(state, op, divisor, op.operands[1:2])


class _Poison(Record):
    """Under `condition`, a value is poison. `report` takes the condition for that to do harm."""

    report: Callable[[Term], object]
    frame: Frame
    condition: Term
    is_whole: bool  # in every lane


def add_poison(
    state: State,
    value: Value,
    condition: Term,
    report: Callable[[Term], object],
    is_whole: bool = False,
) -> None:
    """It does harm only where it is used."""
    state.watcher(_Poisons).add(
        state.frame, value, _Poison(report, state.frame, condition, is_whole)
    )


def check_shift(state: State, op: Operation) -> None:
    width = width_of(element_of(op.operands[1].type)) or 0

    def report(amount: Term, is_harmful: Term) -> None:
        goal, culprits = negation(is_harmful), op.operands[1:2]
        state.require(op, Kind.SHIFT, goal, culprits, amount=amount, width=width)

    for amount in numbers_in(state.frame, op.operands[1]):
        if (low(amount) < 0 or high(amount) >= width) and not is_hidden(amount):
            is_too_far = at_least(as_unsigned(amount, width), width)
            add_poison(state, op.result, is_too_far, partial(report, amount))


class _Poisons(Watcher):
    def __init__(self) -> None:
        self._held: dict[tuple[Frame, Value], list[_Poison]] = {}

    def add(self, frame: Frame, value: Value, poison: _Poison) -> None:
        held = self._held.setdefault((frame, value), [])
        if poison.condition != 0 and poison not in held and len(held) < _MOST_POISONS:
            held.append(poison)

    def see(self, state: State, op: Operation) -> None:
        frame = state.frame
        for number, operand in enumerate(op.operands):
            for poison in list(self._held.get((frame, operand), ())):
                heirs = _heirs(state, op, number, poison.is_whole)
                if heirs is None:
                    with state.back_in(poison.frame):
                        poison.report(all_of([poison.condition, _is_kept(frame, op, number)]))
                for taken, value, home in heirs or ():
                    passed = poison._replace(condition=all_of([poison.condition, taken]))
                    self.add(home, value, passed)

    def end_loop(self, state: State, loop: Loop) -> None:
        self._held = {
            key: held for key, held in self._held.items() if not loop.holds(key[1], key[0])
        }


def _is_kept(frame: Frame, op: Operation, number: int) -> Term:
    """The condition for an operand to matter. A loop's last round may yield one that doesn't."""
    loop = op.parent_op
    if not (op.name in _YIELDS and loop and sole_step(loop, CountedLoop)):
        return 1
    if number >= len(loop.results):
        return 0
    if loop.results[number].uses:
        return 1
    counter = atom_of(frame.integer(loop.body.arguments[0]))
    if not (isinstance(counter, Counter) and loop.body.arguments[number + 1].uses):
        return 0
    return less(term_of(counter) + counter.step, counter.limit)


def _heirs(state: State, op: Operation, number: int, is_whole: bool) -> list[Alias] | None:
    """The values that an operand's poison passes to, each under a condition. None for a use."""
    frame, parent, dialect = state.frame, op.parent_op, op.name.partition(".")[0]
    if not op.is_understood or (op.successors and (number or op.name == "cf.br")):
        return []
    step = next(iter(frame.steps(op)), None)
    if isinstance(step, Elementwise) and step.function.name == "select" and number:
        if op.operands[0].type is not I1:
            return []
        flag = frame.integer(op.operands[0])
        return [Alias(flag if number == 1 else negation(flag), op.result, frame)]
    if op.name == "func.call" and op not in state.external_calls:
        return []  # the callee may drop it
    if op.name in _YIELDS and parent and parent.name == "scf.while":
        return None if (op.name, number) == ("scf.condition", 0) else []
    if op.name in _YIELDS and parent and parent.name in _BRANCHES:
        if not parent.is_understood or number >= len(parent.results):
            return []
        return [Alias(state.path.since(ALWAYS), parent.results[number], frame)]
    if op.name == "func.return" and frame.call and frame.caller:
        taken = state.path.since(ALWAYS)
        return [Alias(taken, result, frame.caller) for result in frame.call.results[number:][:1]]
    if dialect in ("arith", "index", "math", "vector") and not has_own_effects(op):
        # What picks among lanes may drop the ones that are poison.
        is_lanewise = (
            is_whole or dialect != "vector" or isinstance(step, Broadcast | Reduce | Elementwise)
        )
        return [Alias(1, result, frame) for result in op.results] if is_lanewise else []
    return None
