"""What makes a named op a contraction or a convolution.

The custom forms meet most of this by construction; the generic form can spell any body or maps.
"""

from functools import lru_cache

from padopt.dialects.linalg.structured import (
    CACHE_SIZE,
    PARALLEL,
    REDUCTION,
    Indexing,
    family_of,
    is_projected_permutation,
    plain_dims,
    split_operands,
)
from padopt.ir import Block, Operation, Value
from padopt.ir.affine import ADD, MUL, AffineExpr, Binary, Dim
from padopt.schema.effects import has_own_effects

_MULTIPLY_AND_ADD = {
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("arith.andi", "arith.ori"),
    ("complex.mul", "complex.add"),
}


def _indexing(op: Operation, most_inputs: int) -> Indexing:
    inputs, outputs = split_operands(op)
    if not 2 <= len(inputs) <= most_inputs or len(outputs) != 1:
        raise op.plain_error("expected op with 2 inputs and 1 output")
    family = family_of(op)
    assert family is not None
    return family.indexing(op)


def check_contraction(op: Operation) -> None:
    maps = _indexing(op, 2)[0]
    if not all(map(is_projected_permutation, maps)):
        raise op.plain_error("expected indexing maps to be projected permutations")
    is_known = not any(inner.doubts for inner in op.body.operations)
    if is_known and not _multiplies_and_adds(op.body):
        raise op.plain_error("expected add/mul op in the body")


def _before_casts(value: Value) -> Value:
    seen = set()  # dominance isn't checked yet, so there may be a cycle
    while (op := value.defining_op) and len(op.operands) == 1 and op not in seen:
        if has_own_effects(op):
            break
        seen.add(op)
        value = op.operands[0]
    return value


def _as_binary(value: Value) -> tuple[str, list[Value]]:
    op = _before_casts(value).defining_op
    if op is None or len(op.operands) != 2:
        return "", []
    return op.name, [_before_casts(operand) for operand in op.operands]


def _multiplies_and_adds(body: Block) -> bool:
    *factors, accumulator = body.arguments
    add, terms = _as_binary(body.operations[-1].operands[0])
    if accumulator not in terms:
        return False
    multiply, operands = _as_binary(terms[terms[0] is accumulator])
    return (multiply, add) in _MULTIPLY_AND_ADD and set(operands) == set(factors)


def check_convolution(op: Operation) -> None:
    if problem := _convolution_problem(_indexing(op, len(op.operands))):
        raise op.plain_error(problem)


def _image_loops(index: AffineExpr) -> list[int | None]:
    """The loops in `d0` or `d0 * stride + d1 * dilation`; None for a term of another form."""
    terms = [index]
    if isinstance(index, Binary) and index.kind == ADD:
        terms = [
            term.lhs if isinstance(term, Binary) and term.kind == MUL else term
            for term in (index.lhs, index.rhs)
        ]
    return [term.position if isinstance(term, Dim) else None for term in terms]


@lru_cache(CACHE_SIZE)
def _convolution_problem(indexing: Indexing) -> str | None:
    """Each loop must have a role, such as batch or window, given by the operands it indexes."""
    maps, iterators = indexing
    if len(maps) < 2:
        return None  # the number of maps is checked later
    image, kernel, output = maps[0], maps[1], maps[-1]
    in_image = [loop for result in image.results for loop in _image_loops(result)]
    if None in in_image or len(set(in_image)) != len(in_image):
        return "unexpected input index map for convolutions"
    if not (is_projected_permutation(kernel) and is_projected_permutation(output)):
        return "expected output/filter indexing maps to be projected permutations"
    convolved = set(in_image) - set(plain_dims(image))
    in_kernel, in_output = plain_dims(kernel), plain_dims(output)
    no_role = "unexpected loop dimension for convolution op"
    kinds = dict(enumerate(iterators))
    for loop in in_output:
        if loop in convolved if loop in in_kernel else loop not in in_image:
            return no_role
        if kinds.get(loop) != PARALLEL:
            return "expected all iterators used to access outputs to be parallel"
    for loop in in_kernel:
        if loop not in in_output and loop not in in_image:
            return no_role
        if loop not in in_output and kinds.get(loop) != REDUCTION:
            return "expected all iterators not used to access outputs to be reduction"
    if len({*in_kernel, *in_output}) != len(iterators):
        return no_role
    return None if convolved else "expected convolved dim to be non-empty"
