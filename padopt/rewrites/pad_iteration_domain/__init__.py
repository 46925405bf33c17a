"""`--pad-iteration-domain`: rounds the loops of structured ops on tensors up to multiples.

An added iteration must change nothing that is kept. Either it writes to the padding of an output,
which is sliced off, or it adds a neutral value to a reduction. It must not trap either.
"""

from collections.abc import Sequence

from padopt.dialects.linalg.attributes import ITERATOR_TYPE
from padopt.dialects.linalg.structured import structure_of
from padopt.ir import Attribute, Block, Operation, Type, Value
from padopt.ir.affine import ADD, MOD, AffineExpr, Binary, Constant, Dim
from padopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from padopt.ir.elements import DenseElementsAttr, scalar_of
from padopt.ir.types import (
    DYNAMIC,
    INDEX,
    ComplexType,
    RankedType,
    TensorType,
    VectorType,
    element_of,
)
from padopt.meaning.steps import Structure
from padopt.rewrites import Input
from padopt.rewrites.pad_iteration_domain.pad_values import choose_pad_values, number, refusal
from padopt.rewrites.shared import indexing
from padopt.rewrites.shared.emitter import Emitter, Index
from padopt.rewrites.shared.pads import LARGEST_SIZE
from padopt.rewrites.shared.replacing import rewrite_ops


def rewrite(module: Operation, multiples: tuple[int, ...], origin: Input) -> None:
    def wanted(op: Operation) -> bool:
        structure = structure_of(op) if op.results else None
        return structure is not None and bool(_loops_to_pad(structure, multiples))

    rewrite_ops(module, origin.registry, wanted, lambda b, op: _pad(b, op, multiples))


def _sizing_dims(structure: Structure) -> list[list[tuple[Value, int]]]:
    """For each loop, the operand dimensions that it indexes directly, static ones first."""
    found: list[list[tuple[Value, int]]] = [[] for _ in structure.iterators]
    for _, operand, dim, expr in indexing.indexed_dims(structure):
        if isinstance(expr, Dim):
            found[expr.position].append((operand, dim))
    return [sorted(dims, key=lambda place: _static_size(*place) == DYNAMIC) for dims in found]


def _static_size(operand: Value, dim: int) -> int:
    return operand.type_as(RankedType).shape[dim]


def _loops_to_pad(structure: Structure, multiples: tuple[int, ...]) -> list[int]:
    """There are none if the op has another number of loops, or no iteration."""
    if len(structure.iterators) != len(multiples):
        return []
    sizes = [_static_size(*dims[0]) for dims in _sizing_dims(structure)]
    return [
        loop
        for loop, (size, multiple) in enumerate(zip(sizes, multiples, strict=True))
        if multiple > 1 and (size == DYNAMIC or size % multiple) and 0 not in sizes
    ]


def _pad(b: Emitter, op: Operation, multiples: tuple[int, ...]) -> list[Value]:
    structure = structure_of(op)
    assert structure is not None
    loops = _loops_to_pad(structure, multiples)
    _check_operands(op, structure, loops)
    values, masks = choose_pad_values(op, structure, loops)
    sizes = [b.size(*dims[0]) for dims in _sizing_dims(structure)]
    rounded = list(sizes)
    for loop in loops:
        steps = b.compute("ceildivsi", sizes[loop], multiples[loop])
        rounded[loop] = b.compute("muli", steps, multiples[loop])
    added = {loop: b.compute("subi", rounded[loop], sizes[loop]) for loop in loops}

    operands = [*structure.inputs, *structure.outputs]
    padded = [
        _pad_operand(b, operand, map_.results, rounded, added, values.get(position))
        for position, (operand, map_) in enumerate(zip(operands, structure.maps, strict=True))
    ]
    inputs, outputs = padded[: len(structure.inputs)], padded[len(structure.inputs) :]
    types = [output.type for output in outputs]
    if masks:
        _mask(b, op, masks, sizes)
    if masks and op.name != "linalg.generic":
        larger = _as_generic(b, op, structure, types)
        larger.set_operand_groups(inputs, outputs)
    else:
        larger = b.op(op.name, padded, types, op.regions, op.attributes)
    return [
        result if new is old else _slice_back(b, result, old)
        for result, old, new in zip(larger.results, structure.outputs, outputs, strict=True)
    ]


def _slice_back(b: Emitter, result: Value, output: Value) -> Value:
    sizes = b.sizes(output)
    return b.slice("tensor.extract_slice", [result], output.type, [0] * len(sizes), sizes)


def _check_operands(op: Operation, structure: Structure, loops: list[int]) -> None:
    for position, operand, dim, expr in indexing.indexed_dims(structure):
        place = f"dimension {dim} of operand #{position}"
        if not isinstance(operand.type, TensorType):
            raise refusal(op, f"operand #{position} isn't a tensor")
        is_output = position >= len(structure.inputs)
        if is_output and operand.type.shape[dim] == 0:
            raise refusal(op, f"{place} is empty, but no loop is")
        if isinstance(expr, Dim) or set(loops).isdisjoint(indexing.loops_in(expr)):
            continue
        if is_output:
            raise refusal(op, f"the added iterations could overwrite results through '{expr}'")
        if not indexing.is_plain([expr]):
            raise refusal(op, f"the index '{expr}' of {place} divides by zero or less")
    for loop, dims in enumerate(_sizing_dims(structure)):
        sizes = sorted({_static_size(*place) for place in dims} - {DYNAMIC})
        if len(sizes) > 1:
            raise refusal(op, f"its operands give loop d{loop} the sizes {sizes[0]} and {sizes[1]}")


def _pad_operand(
    b: Emitter,
    operand: Value,
    exprs: Sequence[AffineExpr],
    rounded: list[Index],
    added: dict[int, Index],
    value: Attribute | None,
) -> Value:
    if not exprs:
        return operand
    type_ = operand.type_as(TensorType)
    high: list[Index] = [0] * type_.rank
    shape = list(type_.shape)
    for dim, expr in enumerate(exprs):
        size: Index | None
        if isinstance(expr, Dim) and expr.position in added:
            high[dim], size = added[expr.position], rounded[expr.position]
        elif not added.keys().isdisjoint(indexing.loops_in(expr)):
            high[dim], size = _room_for(b, expr, b.size(operand, dim), rounded, set(added))
        else:
            continue
        if isinstance(size, int) and size > LARGEST_SIZE:
            raise refusal(b.origin, "a padded size overflows 64 bits")
        shape[dim] = size if isinstance(size, int) else DYNAMIC
    if all(amount == 0 for amount in high):
        return operand
    scalar = _scalar(b, type_.element, value)
    return b.pad(operand, type_.with_shape(shape), [0] * type_.rank, high, scalar)


def _room_for(
    b: Emitter, expr: AffineExpr, size: Index, rounded: list[Index], loops: set[int]
) -> tuple[Index, Index | None]:
    """The padding that makes a dimension hold the largest index, and its size if that is static."""
    if not _never_falls(expr, loops):
        lowest = indexing.extreme(b, expr, rounded, highest=False)
        if not (isinstance(lowest, int) and lowest >= 0):
            raise refusal(b.origin, f"the added iterations could take the index '{expr}' below 0")
    needed = b.sum(indexing.extreme(b, expr, rounded, highest=True), 1)
    amount = b.compute("maxsi", b.compute("subi", needed, size), 0)
    return amount, size + amount if isinstance(size, int) and isinstance(amount, int) else None


def _never_falls(expr: AffineExpr, loops: set[int], sign: int = 1) -> bool:
    """Whether `sign * expr` never falls as these loops go on."""
    if isinstance(expr, Dim):
        return sign > 0 or expr.position not in loops
    if not isinstance(expr, Binary):
        return True
    if expr.kind == ADD:
        return _never_falls(expr.lhs, loops, sign) and _never_falls(expr.rhs, loops, sign)
    if expr.kind == MOD:
        return loops.isdisjoint(indexing.loops_in(expr))
    assert isinstance(expr.rhs, Constant)
    return _never_falls(expr.lhs, loops, sign if expr.rhs.value > 0 else -sign)


def _scalar(b: Emitter, element: Type, value: Attribute | None) -> Value:
    """The pad value; zero where any will do."""
    value = value or number(0, element)
    if isinstance(value, IntegerAttr | FloatAttr):
        return b.constant(value, element)
    is_vector = isinstance(element, VectorType)
    if scalar_of(element_of(element)) is None:
        raise refusal(b.origin, f"no constant of type '{element}' is known to pad with")
    # `arith.constant` has no unsigned or complex scalars, but it has tensors of them.
    holder = element if isinstance(element, VectorType) else TensorType(element, ())
    zeros = DenseElementsAttr.of(holder, [0] * (2 if isinstance(element, ComplexType) else 1))
    constant = b.constant(zeros, holder)
    return constant if is_vector else b.op("tensor.extract", [constant], [element]).result


def _mask(b: Emitter, op: Operation, masks: dict[int, list[int]], sizes: list[Index]) -> None:
    """Make the body yield each accumulator unchanged once one of its loops is in the padding."""
    body = op.body
    terminator = body.operations.pop()
    accumulators = body.arguments[-len(terminator.operands) :]
    with b.inside(Block()) as tail:
        for output, loops in masks.items():
            indices = [
                b.op("linalg.index", types=[INDEX], attributes={"dim": IntegerAttr(n)}).result
                for n in loops
            ]
            tests = [b.compare("slt", i, sizes[n]) for i, n in zip(indices, loops, strict=True)]
            kept = b.select(b.all_of(tests), terminator.operands[output], accumulators[output])
            terminator.operands[output] = kept
    for emitted in [*tail.blocks[0].operations, terminator]:
        body.append(emitted)


def _as_generic(b: Emitter, op: Operation, structure: Structure, types: list[Type]) -> Operation:
    """A named op's body is fixed, so a mask needs `linalg.generic`. Its operands come later."""
    assert op.definition is not None
    iterators = [ITERATOR_TYPE(kind) for kind in structure.iterators]
    attributes = {
        name: value
        for name, value in op.attributes.items()
        if not (op.definition.is_inherent(name) or name.startswith("linalg."))
    }
    attributes["indexing_maps"] = ArrayAttr(tuple(structure.maps))
    attributes["iterator_types"] = ArrayAttr(tuple(iterators))
    return b.op("linalg.generic", (), types, op.regions, attributes)
