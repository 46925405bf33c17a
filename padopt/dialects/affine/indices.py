"""The ops that compute indices."""

from padopt.dialects.affine.maps import Application, print_application
from padopt.dialects.affine.validity import DIM, roles_of
from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, INDEX_TYPE, INDICES, MAP_ATTR
from padopt.dialects.shared.control_forms import print_mixed_tuple
from padopt.dialects.shared.forms import Attributes
from padopt.dialects.shared.mixed import WrittenMixed, join_mixed, resolve_mixed, split_mixed
from padopt.dialects.shared.speculation import APPLIES_MAP
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import FALSE, UNIT, IntegerAttr, UnitAttr
from padopt.ir.types import DYNAMIC, I1, INDEX, IndexType
from padopt.schema import AttrConstraint, Form, OpDef, rows
from padopt.schema.effects import PURE
from padopt.schema.traits import SEGMENTED
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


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


def _set_basis(reader: Reader, op: Operation, basis: WrittenMixed) -> list[Value]:
    op.attributes["static_basis"], values = split_mixed(resolve_mixed(reader, basis))
    return values


def _print_basis(p: Printer, op: Operation) -> str:
    basis = join_mixed(op.integers("static_basis"), op.group("dynamic_basis"))
    attributes = p.attr_dict(op, op.definition.attributes if op.definition else ())
    return f"{print_mixed_tuple(p, basis)}{attributes} : {p.types_of(op.results)}"


def _check_basis(op: Operation, indices: int, message: str) -> None:
    basis = op.integers("static_basis")
    if indices - len(basis) not in (0, 1):
        raise op.error(message)
    if basis.count(DYNAMIC) != len(op.group("dynamic_basis")):
        raise op.error(
            "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
            "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
        )


@action
def delinearize_op(
    reader: Reader,
    op: Operation,
    index: Ref,
    basis: WrittenMixed,
    attributes: Attributes,
    types: list[Type],
) -> None:
    op.operands = [reader.use(index, INDEX), *_set_basis(reader, op, basis)]
    op.set_results(*types)
    reader.add_attributes(op, attributes)


def _print_delinearize(p: Printer, op: Operation) -> str:
    return f" {p.value(op.operands[0])} into {_print_basis(p, op)}"


def _check_delinearize(op: Operation) -> None:
    message = "should return an index for each basis element and up to one extra index"
    _check_basis(op, len(op.results), message)
    if any(DYNAMIC < size <= 0 for size in op.integers("static_basis")):
        raise op.error("no basis element may be statically non-positive")


@action
def linearize_op(
    reader: Reader,
    op: Operation,
    disjoint: object,
    indices: list[Ref],
    basis: WrittenMixed,
    attributes: Attributes,
    type_: Type,
) -> None:
    op.set_results(reader.expect(type_, IndexType, "'index'"))
    op.set_operand_groups(reader.use_all(indices, INDEX), _set_basis(reader, op, basis))
    if disjoint is not None:
        op.attributes["disjoint"] = UNIT
    reader.add_attributes(op, attributes)


def _print_linearize(p: Printer, op: Operation) -> str:
    disjoint = "" if op.attributes["disjoint"] is FALSE else " disjoint"
    return f"{disjoint} [{p.values(op.group('multi_index'))}] by {_print_basis(p, op)}"


def _check_linearize(op: Operation) -> None:
    message = "should be passed a basis element for each index except possibly the first"
    _check_basis(op, len(op.group("multi_index")), message)


_DISJOINT = AttrConstraint(
    "unit property", (UnitAttr, IntegerAttr), lambda a: a is UNIT or a.type is I1, default=FALSE
)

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
        Form("DELINEARIZE_OP", _print_delinearize),
        operands={"linear_index": INDEX_TYPE, "dynamic_basis": INDICES},
        results={"multi_index": INDICES},
        attributes={"static_basis": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[_check_delinearize],
    ),
    OpDef(
        "affine.linearize_index",
        Form("LINEARIZE_OP", _print_linearize),
        operands={"multi_index": INDICES, "dynamic_basis": INDICES},
        results={"linear_index": INDEX_TYPE},
        attributes={"static_basis": I64_DENSE_ARRAY, "disjoint": _DISJOINT},
        traits=SEGMENTED,
        effects=PURE,
        checks=[_check_linearize],
    ),
]
