"""The builtin dialect."""

from padopt.dialects.shared.constraints import (
    ANY_TYPES,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    optional_attr,
)
from padopt.ir import Operation
from padopt.schema import Dialect, OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import (
    AFFINE_SCOPE,
    GRAPH_REGIONS,
    ISOLATED,
    NO_TERMINATOR,
    SINGLE_BLOCK,
    SYMBOL,
    SYMBOL_TABLE,
    TYPE_BLIND,
)

_MODULE_ATTRIBUTES = {
    "sym_name": optional_attr(SYMBOL_NAME_ATTR),
    "sym_visibility": optional_attr(STRING_ATTR),
}


def _check_module(op: Operation) -> None:
    if op.body.arguments:
        raise op.error("region should have no arguments")
    for name in sorted(op.attributes):
        if "." not in name and name not in _MODULE_ATTRIBUTES:
            raise op.error(
                f"can only contain attributes with dialect-prefixed names, found: '{name}'"
            )


def _check_unrealized_cast(op: Operation) -> None:
    if not op.results:
        raise op.error("expected at least one result for cast operation")


DIALECT = Dialect(
    [
        OpDef(
            "builtin.module",
            "($sym_name^)? attr-dict-with-keyword $bodyRegion",
            attributes=_MODULE_ATTRIBUTES,
            regions={"bodyRegion": 1},
            traits=SINGLE_BLOCK
            | NO_TERMINATOR
            | GRAPH_REGIONS
            | ISOLATED
            | SYMBOL
            | SYMBOL_TABLE
            | AFFINE_SCOPE,
            default_dialect="builtin",
            effects=OTHER,
            checks=[_check_module],
        ),
        OpDef(
            "builtin.unrealized_conversion_cast",
            "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
            operands={"inputs": ANY_TYPES},
            results={"outputs": ANY_TYPES},
            effects=PURE,
            checks=[_check_unrealized_cast],
        ),
    ],
    traits=TYPE_BLIND,
)
