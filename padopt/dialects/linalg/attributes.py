"""The attributes and the one type of the linalg dialect."""

from padopt.dialects.shared.constraints import array_of, optional_attr
from padopt.ir import Attribute, Operation
from padopt.ir.affine import AffineMap
from padopt.ir.node import quote
from padopt.schema import AttrConstraint
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import AttrDef, TypeDef, enum_attribute
from padopt.text.diagnostics import listed

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"
RANGE = TypeDef("linalg.range")


def _enum(mnemonic: str, class_name: str, cases: str) -> AttrDef:
    return enum_attribute(f"linalg.{mnemonic}", Enum(cases, class_name=f"::mlir::{class_name}"))


def enum_constraint(definition: AttrDef) -> AttrConstraint:
    enum = definition.parameters["value"]
    assert isinstance(enum, Enum)
    numbers = listed(enum.cases.values())
    return definition.constraint(f"allowed 32-bit signless integer cases: {numbers}")


UNARY_FUNCTIONS = "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
BINARY_FUNCTIONS = (
    "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"
)

ITERATORS = "parallel reduction"
ITERATOR_TYPE = _enum("iterator_type", "utils::IteratorType", ITERATORS)
ELEMENTWISE_KIND = _enum(
    "elementwise_kind", "linalg::ElementwiseKind", f"{UNARY_FUNCTIONS} {BINARY_FUNCTIONS} select"
)
_TYPE_FUNCTION = _enum("type_fn", "linalg::TypeFn", "cast_signed cast_unsigned")
ENUMS = (
    ITERATOR_TYPE,
    ELEMENTWISE_KIND,
    _TYPE_FUNCTION,
    _enum("unary_fn", "linalg::UnaryFn", UNARY_FUNCTIONS),
    _enum("binary_fn", "linalg::BinaryFn", BINARY_FUNCTIONS),
    _enum("ternary_fn", "linalg::TernaryFn", "select"),
)

CAST_UNSIGNED = _TYPE_FUNCTION("cast_unsigned")
MAYBE_CAST = {"cast": optional_attr(enum_constraint(_TYPE_FUNCTION))}
MAP_ARRAY = array_of("AffineMap array attribute", AttrConstraint("", AffineMap))


def check_discardable(op: Operation, name: str, attribute: Attribute) -> None:
    if name != MEMOIZED_MAPS:
        raise op.plain_error(f"attribute '{quote(name)}' not supported by the linalg dialect")
