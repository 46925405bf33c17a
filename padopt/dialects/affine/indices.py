"""The ops that compute indices."""

from padopt.dialects.affine.maps import Application, print_application
from padopt.dialects.affine.validity import DIM, roles_of
from padopt.dialects.shared.constraints import (
    I64_DENSE_ARRAY,
    INDEX_TYPE,
    INDICES,
    MAP_ATTR,
    UNIT_PROPERTY,
)
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.speculation import APPLIES_MAP
from padopt.ir import Operation
from padopt.ir.affine import AffineMap
from padopt.ir.types import DYNAMIC, INDEX
from padopt.schema import Form, OpDef, rows
from padopt.schema.effects import PURE
from padopt.schema.traits import SEGMENTED
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader


@action
def affine_extremum_op(
    reader: Reader, op: Operation, application: Application, attributes: Attributes
) -> None:
    map_, dims, symbols = application
    op.attributes["map"] = reader.expect(map_, AffineMap, "an affine map")
    op.operands = reader.use_all(dims + (symbols or []), INDEX)
    op.set_results(INDEX)
    reader.add_attributes(op, attributes)


@action
def affine_apply_op(
    reader: Reader, op: Operation, application: Application, attributes: Attributes
) -> None:
    affine_extremum_op(reader, op, application, attributes)
    map_ = op.attr("map", AffineMap)
    if len(application[1]) != map_.dims or len(op.operands) != map_.inputs:
        raise reader.op_error("dimension or symbol index mismatch", op.offset)
    if len(map_.results) != 1:
        op.set_results(*[INDEX] * len(map_.results))


def _print_applied_map(p: Printer, op: Operation) -> str:
    application = print_application(p, op.attr("map", AffineMap), op.operands)
    return f" {application}{p.attr_dict(op, ('map',))}"


def _check_operand_count(op: Operation) -> None:
    if len(op.operands) != op.attr("map", AffineMap).inputs:
        raise op.error("operand count and affine map dimension and symbol count must match")


def _check_apply(op: Operation) -> None:
    map_ = op.attr("map", AffineMap)
    if len(map_.results) != 1:
        raise op.error("mapping must produce one value")
    if DIM in roles_of(op, op.operands[map_.dims :]):
        raise op.plain_error("dimensional operand cannot be used as a symbol")


def _check_extremum(op: Operation) -> None:
    if not op.attr("map", AffineMap).results:
        raise op.error("affine map expect at least one result")


def _check_basis(op: Operation, indices: int, message: str) -> None:
    basis = op.integers("static_basis")
    if indices - len(basis) not in (0, 1):
        raise op.error(message)
    if basis.count(DYNAMIC) != len(op.group("dynamic_basis")):
        raise op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
            "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
        )


def _check_delinearize(op: Operation) -> None:
    message = "should return an index for each basis element and up to one extra index"
    _check_basis(op, len(op.results), message)
    if any(DYNAMIC < size <= 0 for size in op.integers("static_basis")):
        raise op.error("no basis element may be statically non-positive")


def _check_linearize(op: Operation) -> None:
    message = "should be passed a basis element for each index except possibly the first"
    _check_basis(op, len(op.group("multi_index")), message)


_BASIS = 'custom<DynamicIndexList>($dynamic_basis, $static_basis, "Paren")'

OPS = [
    OpDef(
        "affine.apply",
        Form("AFFINE_APPLY_OP", _print_applied_map, declarative=False),
        operands={"mapOperands": INDICES},
        results={"result": INDEX_TYPE},
        attributes={"map": MAP_ATTR},
        effects=APPLIES_MAP,
        checks=[_check_operand_count, _check_apply],
    ),
    *rows(
        "affine",
        "min max",
        Form("AFFINE_EXTREMUM_OP", _print_applied_map, declarative=False),
        operands={"operands": INDICES},
        results={"result": INDEX_TYPE},
        attributes={"map": MAP_ATTR},
        effects=APPLIES_MAP,
        checks=[_check_operand_count, _check_extremum],
    ),
    OpDef(
        "affine.delinearize_index",
        f"$linear_index `into` {_BASIS} attr-dict `:` type($multi_index)",
        operands={"linear_index": INDEX_TYPE, "dynamic_basis": INDICES},
        results={"multi_index": INDICES},
        attributes={"static_basis": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[_check_delinearize],
    ),
    OpDef(
        "affine.linearize_index",
        f"(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` {_BASIS} "
        "attr-dict `:` type($linear_index)",
        operands={"multi_index": INDICES, "dynamic_basis": INDICES},
        results={"linear_index": INDEX_TYPE},
        attributes={"static_basis": I64_DENSE_ARRAY, "disjoint": UNIT_PROPERTY},
        traits=SEGMENTED,
        effects=PURE,
        checks=[_check_linearize],
    ),
]
