"""The attributes of the linalg dialect."""

from padopt.dialects.shared.constraints import array_of, optional_attr
from padopt.dialects.shared.enums import KeywordEnum
from padopt.ir import Attribute, Operation
from padopt.ir.affine import AffineMap
from padopt.ir.node import quote
from padopt.schema import AttrConstraint

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


class _Enum(KeywordEnum):
    def __init__(self, mnemonic: str, cases: str) -> None:
        numbers = ", ".join(map(str, range(len(cases.split()))))
        super().__init__(
            f"linalg.{mnemonic}", f"allowed 32-bit signless integer cases: {numbers}", cases
        )

    def read(self, text: str) -> Attribute:
        is_quoted = len(text) > 1 and text[0] == text[-1] == '"'
        return super().read(text[1:-1] if is_quoted else text)


UNARY_FUNCTIONS = "exp log abs ceil floor negf reciprocal round sqrt rsqrt square tanh erf"
BINARY_FUNCTIONS = (
    "add sub mul div div_unsigned max_signed min_signed max_unsigned min_unsigned powf"
)

ITERATOR_TYPE = _Enum("iterator_type", "parallel reduction")
ELEMENTWISE_KIND = _Enum("elementwise_kind", f"{UNARY_FUNCTIONS} {BINARY_FUNCTIONS} select")
_TYPE_FUNCTION = _Enum("type_fn", "cast_signed cast_unsigned")
ENUMS = (
    ITERATOR_TYPE,
    ELEMENTWISE_KIND,
    _TYPE_FUNCTION,
    _Enum("unary_fn", UNARY_FUNCTIONS),
    _Enum("binary_fn", BINARY_FUNCTIONS),
    _Enum("ternary_fn", "select"),
)

CAST_UNSIGNED = _TYPE_FUNCTION.read("cast_unsigned")
MAYBE_CAST = {"cast": optional_attr(_TYPE_FUNCTION.constraint)}
MAP_ARRAY = array_of("AffineMap array attribute", AttrConstraint("", AffineMap))


def check_discardable(op: Operation, name: str, attribute: Attribute) -> None:
    if name != MEMOIZED_MAPS:
        raise op.plain_error(f"attribute '{quote(name)}' not supported by the linalg dialect")
