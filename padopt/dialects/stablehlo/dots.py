"""Products that contract dimensions."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import STRING_ATTR, optional_attr
from padopt.dialects.shared.quantized import PerAxisType, UniformType
from padopt.dialects.stablehlo import quantization
from padopt.dialects.stablehlo.attributes import (
    DIMENSION_LIST,
    PRECISION,
    dimension_numbers,
    precision_config,
)
from padopt.dialects.stablehlo.forms import SIGNATURE
from padopt.dialects.stablehlo.rules import check_distinct, check_inferred_shape
from padopt.dialects.stablehlo.tensors import differ, tensors
from padopt.dialects.stablehlo.types import TENSOR, TENSOR_OR_PER_AXIS
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import ArrayAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import FloatType, Shape, element_of
from padopt.meaning.steps import Contraction
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.formats.nodes import AttrDef, Stripped
from padopt.syntax.formats.values import AnyType, Boolean, Integer
from padopt.syntax.printer import Printer
from padopt.text.diagnostics import Malformed, listed

DOT_FIELDS = (
    "lhs_batching_dimensions rhs_batching_dimensions "
    "lhs_contracting_dimensions rhs_contracting_dimensions"
)
WITH_PRECISION = precision_config(PRECISION)

# The operand type and the accumulator's, with the numbers of products that hardware offers.
_KNOWN_ALGORITHMS = {
    ("f8", "f32"): (1,),
    ("f16", "f16"): (1,),
    ("f16", "f32"): (1,),
    ("bf16", "bf16"): (1,),
    ("bf16", "f32"): (1, 3, 6, 9),
    ("tf32", "f32"): (1, 3),
    ("f32", "f32"): (1,),
    ("f64", "f64"): (1,),
}


def _check_algorithm(algorithm: DialectAttr) -> None:
    lhs, rhs, accumulator, lhs_parts, rhs_parts, products, imprecise = algorithm.parameters
    for noun, count in (
        ("lhs component count", lhs_parts),
        ("rhs component count", rhs_parts),
        ("num primitive operations", products),
    ):
        if count < 1:
            raise Malformed(f"{noun} must be positive")
    left, right = [
        "f8" if isinstance(t, FloatType) and t.width == 8 and t.format.signed else str(t)
        for t in (lhs, rhs)
    ]
    is_offered = left == right and products in _KNOWN_ALGORITHMS.get((left, str(accumulator)), ())
    if not is_offered or lhs_parts * rhs_parts > 1 or (imprecise and left != "f8"):
        raise Malformed(
            f"dot algorithm not known to be supported on any hardware: {{lhs:'{lhs}', rhs:'{rhs}', "
            f"accum:'{accumulator}', lhs_components:{lhs_parts}, rhs_components:{rhs_parts}, "
            f"primitive_ops:{products}, imprecise:{int(imprecise)}}}"
        )


_ALGORITHM_FIELDS = {
    "lhs_precision_type": AnyType(),
    "rhs_precision_type": AnyType(),
    "accumulation_type": AnyType(),
    "lhs_component_count": Integer(),
    "rhs_component_count": Integer(),
    "num_primitive_operations": Integer(),
    "allow_imprecise_accumulation": Boolean(),
}
_ALGORITHM = AttrDef(
    "stablehlo.dot_algorithm",
    f"`<` {' `,` '.join([f'`{name}` `=` ${name}' for name in _ALGORITHM_FIELDS])} `>`",
    _ALGORITHM_FIELDS,
    check=_check_algorithm,
)
_NUMBERS = dimension_numbers("stablehlo.dot", DOT_FIELDS)
ATTRIBUTES = [_ALGORITHM, _NUMBERS]


def _read_pair(cursor: Cursor) -> list[tuple[int, ...]]:
    cursor.expect("=")
    lhs = DIMENSION_LIST.read(cursor)
    cursor.expect("x")
    return [lhs, DIMENSION_LIST.read(cursor)]


def _read_numbers(cursor: Cursor) -> list[Attribute]:
    batching: list[tuple[int, ...]] = [(), ()]
    if cursor.take("batching_dims"):
        batching = _read_pair(cursor)
        cursor.expect(",")
    cursor.expect("contracting_dims")
    return [_NUMBERS(*batching, *_read_pair(cursor))]


def _print_numbers(p: Printer, op: Operation, numbers: DialectAttr) -> str:
    lists = list(map(listed, numbers.parameters))
    batching = f"batching_dims = [{lists[0]}] x [{lists[1]}], " * any(lists[:2])
    return f"{batching}contracting_dims = [{lists[2]}] x [{lists[3]}]"


def _read_precision(cursor: Cursor) -> Attribute:
    cursor.expect("precision")
    cursor.expect("=")
    return ArrayAttr(
        tuple(cursor.bracketed("[", lambda: PRECISION(PRECISION.parameters["value"].read(cursor))))
    )


def _read_settings(cursor: Cursor) -> Sequence[Attribute | None]:
    precision = None
    if not cursor.take(","):
        return None, None
    if not cursor.is_at("algorithm"):
        precision = _read_precision(cursor)
        if not cursor.take(","):
            return precision, None
    cursor.expect("algorithm")
    cursor.expect("=")
    return precision, _ALGORITHM(*_ALGORITHM.read_body(cursor).parameters)


def _print_settings(
    p: Printer, op: Operation, precision: ArrayAttr | None, algorithm: DialectAttr | None = None
) -> str:
    text = f", precision = [{', '.join(_precisions(op))}]" if precision else ""
    if algorithm:
        text += f", algorithm = {Stripped(_ALGORITHM).spell(p.speller, algorithm)}"
    return text


def _precisions(op: Operation) -> list[str]:
    config = op.optional_attr("precision_config", ArrayAttr)
    return (
        [item["value"] for item in config.items if isinstance(item, DialectAttr)] if config else []
    )


def check_precision_count(op: Operation) -> None:
    if (count := len(_precisions(op))) > 2:
        raise op.plain_error(
            f"expects precision config to be empty or have <= 2 elements, got {count}"
        )


def _check_dot(op: Operation) -> None:
    lhs, rhs = tensors(op.operands)
    check_precision_count(op)
    if not {lhs.rank, rhs.rank} <= {1, 2}:
        raise op.plain_error("expected both lhs/rhs ranks to be either 1 or 2")
    if differ(lhs.shape[-1], rhs.shape[0]):
        raise op.plain_error(
            "expected both lhs/rhs ranks to be either 1 or 2, and the contracted sizes to match"
        )
    check_inferred_shape(op, lhs.shape[:-1] + rhs.shape[1:])


def check_contraction(op: Operation, numbers: DialectAttr) -> None:
    """The rules for `DOT_FIELDS`, between two ranked operands."""
    shapes = {side: t.shape for side, t in zip(("lhs", "rhs"), tensors(op.operands), strict=False)}
    roles = ("batching", "contracting")
    dims = {(s, role): numbers[f"{s}_{role}_dimensions"] for s in shapes for role in roles}
    for role in roles:
        if len(dims["lhs", role]) != len(dims["rhs", role]):
            raise op.plain_error(f"lhs and rhs should have the same number of {role} dimensions")
    for side in shapes:
        check_distinct(op, **{f"{side}_{role}_dimensions": dims[side, role] for role in roles})
    for (side, role), each in dims.items():
        for dim in each:
            if not 0 <= dim < len(shapes[side]):
                raise op.plain_error(
                    f"{side}_{role}_dimensions value: {dim} is out of range: "
                    f"[0, {len(shapes[side])})"
                )
    for role in roles:
        pairs = zip(dims["lhs", role], dims["rhs", role], strict=True)
        if any(differ(shapes["lhs"][left], shapes["rhs"][right]) for left, right in pairs):
            raise op.plain_error(f"{role} dimension sizes must match for lhs/rhs")


def result_dimensions(op: Operation, numbers: DialectAttr) -> list[tuple[int, int]]:
    """The operand, and the dimension of it, that each dimension of the result comes from."""
    found = [(0, dim) for dim in numbers["lhs_batching_dimensions"]]
    for number, (side, tensor) in enumerate(
        zip(("lhs", "rhs"), tensors(op.operands), strict=False)
    ):
        used = numbers[f"{side}_batching_dimensions"] + numbers[f"{side}_contracting_dimensions"]
        found += [(number, dim) for dim in range(tensor.rank) if dim not in used]
    return found


def _check_dot_general(op: Operation) -> None:
    numbers, operands = op.attr("dot_dimension_numbers", DialectAttr), tensors(op.operands)
    check_precision_count(op)
    check_contraction(op, numbers)
    shape: Shape = tuple([operands[n].shape[dim] for n, dim in result_dimensions(op, numbers)])
    check_inferred_shape(op, shape)
    if "algorithm" in op.attributes and set(_precisions(op)) - {"DEFAULT"}:
        raise op.plain_error("must specify DEFAULT precision config when algorithm is set.")


def _check_quantized(op: Operation) -> None:
    if not quantization.is_quantized_product(op):
        return
    rhs, numbers = element_of(op.operands[1].type), op.attr("dot_dimension_numbers", DialectAttr)
    if isinstance(rhs, UniformType) and any(zero for _, zero in rhs.steps):
        raise op.plain_error(f"Zero point{'s' * isinstance(rhs, PerAxisType)} of rhs should be 0")
    if isinstance(rhs, PerAxisType) and rhs.axis in numbers["rhs_contracting_dimensions"]:
        raise op.plain_error(
            "Quantization dimension of rhs should not be in the contracting dimension of rhs"
        )
    quantization.check_product(op)


_DIRECTIVES = {
    "Numbers": Directive(_read_numbers, _print_numbers),
    "Settings": Directive(_read_settings, _print_settings),
    "Precision": Directive(
        lambda cursor: [_read_precision(cursor) if cursor.take(",") else None], _print_settings
    ),
}


def _as_dot(op: Operation) -> Contraction:
    left, right = (tensor.rank - 1 for tensor in tensors(op.operands))
    inner = left + right
    loops = [*range(left), inner], [inner, *range(left, inner)], range(inner)
    return Contraction(op.result, op.operands, loops)


def _as_contraction(op: Operation) -> Contraction:
    """The loops are the result's dimensions, and then the contracted ones."""
    numbers, ranks = (
        op.attr("dot_dimension_numbers", DialectAttr),
        [t.rank for t in tensors(op.operands)],
    )
    kept = result_dimensions(op, numbers)
    loops = {place: loop for loop, place in enumerate(kept)}
    for number, side in enumerate(("lhs", "rhs")):
        for role, first in (("batching", 0), ("contracting", len(kept))):
            dims = enumerate(numbers[f"{side}_{role}_dimensions"], first)
            loops |= {(number, dim): loop for loop, dim in dims}
    factors = [[loops[number, dim] for dim in range(rank)] for number, rank in enumerate(ranks)]
    return Contraction(op.result, op.operands, [*factors, range(len(kept))])


OPS = [
    OpDef(
        "stablehlo.dot",
        f"$lhs `,` $rhs `` custom<Precision>($precision_config) {SIGNATURE}",
        directives=_DIRECTIVES,
        operands={"lhs": TENSOR, "rhs": TENSOR_OR_PER_AXIS},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes=WITH_PRECISION,
        meaning=_as_dot,
        effects=PURE,
        checks=[_check_dot],
    ),
    OpDef(
        "stablehlo.dot_general",
        "$lhs `,` $rhs `,` custom<Numbers>($dot_dimension_numbers) `` "
        f"custom<Settings>($precision_config, $algorithm) {SIGNATURE}",
        directives=_DIRECTIVES,
        operands={"lhs": TENSOR, "rhs": TENSOR_OR_PER_AXIS},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes={
            "dot_dimension_numbers": _NUMBERS.constraint(
                "Attribute that models the dimension information for dot."
            ),
            **WITH_PRECISION,
            "algorithm": optional_attr(
                _ALGORITHM.constraint(
                    "Attribute that models the algorithm constraints to use for computing dot."
                )
            ),
        },
        meaning=_as_contraction,
        effects=PURE,
        checks=[_check_dot_general, _check_quantized],
    ),
    OpDef(
        "stablehlo.einsum",
        f"$lhs `,` $rhs `,` `config` `=` $einsum_config {SIGNATURE}",
        operands={"lhs": TENSOR, "rhs": TENSOR},
        results={"result": TENSOR},
        attributes={"einsum_config": STRING_ATTR},
        effects=PURE,
    ),
    OpDef(
        "stablehlo.unary_einsum",
        f"$operand `,` `config` `=` $einsum_config {SIGNATURE}",
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"einsum_config": STRING_ATTR},
        effects=PURE,
    ),
]
