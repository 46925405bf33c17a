"""`--generate-runtime-verification`: asserts what the types of linalg ops and pads leave open."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from padopt.dialects import built_in_registry
from padopt.dialects.linalg.structured import structure_of
from padopt.dialects.shared.padding import SIDES
from padopt.ir import Operation, Region, Value
from padopt.ir.affine import AffineExpr, Dim
from padopt.ir.attributes import StringAttr
from padopt.ir.locations import FileLocation
from padopt.ir.types import DYNAMIC, RankedType, shape_of
from padopt.meaning import sole_step
from padopt.meaning.steps import Pad, Structure
from padopt.options import PrintOptions
from padopt.rewrites import Input
from padopt.rewrites.shared import indexing
from padopt.rewrites.shared.emitter import Condition, Emitter, Index
from padopt.rewrites.shared.pads import padding_of
from padopt.rewrites.shared.replacing import rewrite_ops
from padopt.syntax.printer import Printer
from padopt.syntax.printer.aliases import AliasSpeller
from padopt.syntax.printer.value_names import ValueNames
from padopt.text.source import to_byte_text

_ELIDE_ELEMENTS_ABOVE = 16

Require = Callable[[Condition, str], None]
"""Emits an assertion with this explanation, unless the condition is known to hold."""


class _Outline(Printer):
    """Prints an op on one line, without its regions."""

    def region(self, region: Region, *flags: bool, **named_flags: bool) -> str:
        return "{...}"


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    speller = AliasSpeller(False, _ELIDE_ELEMENTS_ABOVE)
    printer = _Outline(ValueNames(module, False), speller, PrintOptions(local_scope=True), None)

    @cache
    def quoted(op: Operation) -> tuple[str, str]:
        position = origin.source.position(op.offset)
        written = FileLocation(to_byte_text(origin.source.name), *position, *position)
        return " ".join(printer.operation(op).split("\n")), speller[op.location or written]

    def check(b: Emitter, op: Operation) -> None:
        def require(condition: Condition, problem: str) -> None:
            if condition is not True:
                text, location = quoted(op)
                message = (
                    f"ERROR: Runtime op verification failed\n{text}\n"
                    f"^ {problem}\nLocation: {location}"
                )
                b.op("cf.assert", [b.boolean(condition)], attributes={"msg": StringAttr(message)})

        if structure := structure_of(op):
            _check_structured(b, structure, require)
        else:
            _check_pad(b, op, require)
        b.append(op)

    rewrite_ops(module, origin.registry, _is_checked, check)


def _is_checked(op: Operation) -> bool:
    if op.definition and op.definition.learned:  # so that it is refused, and not passed over
        ours = built_in_registry().op(op.name)
        return ours is not None and ours.padding_check is not None
    pad = sole_step(op, Pad)
    return not pad.trims if pad else structure_of(op) is not None


def _check_pad(b: Emitter, op: Operation, require: Require) -> None:
    padding, source = padding_of(op), op.operands[0]
    if padding is None:
        return
    shape = shape_of(op.result.type) if isinstance(source.type, RankedType) else None
    for dim, amounts in enumerate(zip(*padding, strict=False)):
        if op.name == "tosa.pad" and -1 in amounts:  # a placeholder stands for any amount
            continue
        for side, amount in zip(SIDES, amounts, strict=True):
            problem = f"unexpected negative {side} padding on dimension #{dim}"
            require(b.compare("sge", amount, 0), problem)
        if shape and dim < len(shape) and shape[dim] != DYNAMIC:
            problem = f"dimension #{dim} of the result is incompatible with the padded size"
            require(b.compare("eq", b.sum(b.size(source, dim), *amounts), shape[dim]), problem)


def _check_structured(b: Emitter, structure: Structure, require: Require) -> None:
    dims = list(indexing.indexed_dims(structure))
    if not indexing.is_plain([expr for *_, expr in dims]):
        raise b.origin.error("can't be checked: an indexing map divides by zero or less")
    size_of = cache(b.size)
    # As when the op is lowered, a loop takes its size from the first dimension that it indexes.
    firsts = {e.position: (value, dim) for _, value, dim, e in reversed(dims) if isinstance(e, Dim)}
    loops = [size_of(*firsts[loop]) for loop in range(len(structure.iterators))]

    def check_operands() -> None:
        for number, operand, dim, expr in dims:
            place = f"dimension #{dim} of input/output operand #{number}"
            _check_dimension(b, expr, loops, size_of(operand, dim), place, require)

    b.when(b.all_of([b.compare("sgt", size, 0) for size in loops]), check_operands)


def _check_dimension(
    b: Emitter, expr: AffineExpr, loops: Sequence[Index], size: Index, place: str, require: Require
) -> None:
    incompatible = f"{place} is incompatible with inferred dimension size"

    def check_range(lowest: Index, highest: Index) -> None:
        require(b.compare("sge", lowest, 0), f"unexpected negative result on {place}")
        require(b.compare("slt", highest, size), incompatible)

    def check_point(positions: list[int], variables: list[Value]) -> None:
        point = dict(zip(positions, variables, strict=True))
        index = indexing.emit(b, expr, [point.get(loop, 0) for loop in range(len(loops))])
        check_range(index, index)

    if isinstance(expr, Dim):
        require(b.compare("eq", loops[expr.position], size), incompatible)
    elif indexing.has_exact_extremes(expr):
        check_range(*[indexing.extreme(b, expr, loops, highest) for highest in (False, True)])
    else:
        # No formula gives the extremes, and a looser bound could stop a correct program.
        positions = sorted(set(indexing.loops_in(expr)))
        b.loops([loops[loop] for loop in positions], partial(check_point, positions))
