"""Ops that pass data to and from the host or another device, and the tokens that order them."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import STRING_ATTR, optional_attr, variadic, with_default
from padopt.dialects.stablehlo.attributes import CHANNEL_ATTR, FLAG, I64_ELEMENTS
from padopt.dialects.stablehlo.forms import print_same_types, read_same_types
from padopt.dialects.stablehlo.types import (
    ANY,
    PER_AXIS,
    TENSOR_OR_PER_AXIS,
    TOKEN,
    TOKEN_TYPE,
    either,
    static,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import TRUE, ArrayAttr, IntegerAttr, StringAttr
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr
from padopt.schema import AttrConstraint, Check, OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.tokens import Ref

_CHANNEL_TYPES = {"DEVICE_TO_DEVICE": 1, "DEVICE_TO_HOST": 2, "HOST_TO_DEVICE": 3}
_CONFIG = with_default(STRING_ATTR, StringAttr(""))
_SENT = {"inputs": variadic(TENSOR_OR_PER_AXIS), "token": TOKEN_TYPE}
_RECEIVED = {"results": variadic(either(static(ANY), static(ANY | PER_AXIS), TOKEN_TYPE))}
_OVER_CHANNEL = {
    "channel_handle": CHANNEL_ATTR,
    "is_host_transfer": FLAG,
    "source_target_pairs": optional_attr(I64_ELEMENTS),
}


def _has_channel(with_host: str) -> Check:
    def check(op: Operation) -> None:
        is_host = op.attributes.get("is_host_transfer") is TRUE
        wanted = with_host if is_host else "DEVICE_TO_DEVICE"
        if op.attr("channel_handle", DialectAttr)["type"] != _CHANNEL_TYPES[wanted]:
            raise op.plain_error(
                f"channel_type should be {wanted} when is_host_transfer is {str(is_host).lower()}"
            )

    return check


def _ends_in_token(others: str) -> Check:
    def check(op: Operation) -> None:
        if not op.results:
            raise op.plain_error("result is expected to be at least of size 1, but got 0")
        *data, last = types_of(op.results)
        if TOKEN() in data:
            raise op.plain_error(f"{others} expected to be of tensor type, but got '{TOKEN()}'")
        if last is not TOKEN():
            raise op.plain_error(
                f"last element of result types is expected to be of token type, but got '{last}'"
            )

    return check


def _check_layout(op: Operation) -> None:
    layout = op.optional_attr("layout", ArrayAttr)
    if layout is None:
        return
    if len(layout.items) != len(op.results) - 1:
        raise op.plain_error(
            f"layout-attribute size must be {len(op.results) - 1} (which is the number of "
            f"op-results - 1 (for token result)), but got {len(layout.items)}"
        )
    for item in layout.items:
        if not isinstance(item, ArrayAttr):
            raise op.plain_error(
                f"layout-attribute expected to have elements of type array, but got {item}"
            )
        for leaf in item.items:
            if not isinstance(leaf, IntegerAttr):
                raise op.plain_error(
                    "layout-attribute's leaf elements are expected to be of type integer, but got "
                    f"{leaf}"
                )


def _read_token_types(cursor: Cursor, refs: Sequence[Ref]) -> tuple[list[Type], Type]:
    *inputs, result = read_same_types(len(refs), cursor)
    return inputs, result


_TOKEN_TYPES = Directive(
    _read_token_types, lambda p, op, _, inputs, result: print_same_types(p, op, *inputs, result)
)

OPS = [
    OpDef(
        "stablehlo.create_token",
        "attr-dict `:` type(results)",
        results={"output": TOKEN_TYPE},
        effects=PURE,
    ),
    OpDef(
        "stablehlo.after_all",
        "$inputs attr-dict `:` custom<Types>(ref($inputs), type($inputs), type($result))",
        directives={"Types": _TOKEN_TYPES},
        operands={"inputs": variadic(TOKEN_TYPE)},
        results={"result": TOKEN_TYPE},
        effects=PURE,
    ),
    OpDef(
        "stablehlo.infeed",
        None,
        operands={"token": TOKEN_TYPE},
        results=_RECEIVED,
        attributes={
            "infeed_config": _CONFIG,
            "layout": AttrConstraint("array attribute", ArrayAttr, optional=True),
        },
        effects=OTHER,
        checks=[
            _ends_in_token("all elements of result types, except the last element, are"),
            _check_layout,
        ],
    ),
    OpDef(
        "stablehlo.outfeed",
        None,
        operands=_SENT,
        results={"result": TOKEN_TYPE},
        attributes={"outfeed_config": _CONFIG},
        effects=OTHER,
    ),
    OpDef(
        "stablehlo.send",
        None,
        operands=_SENT,
        results={"result": TOKEN_TYPE},
        attributes=_OVER_CHANNEL,
        effects=OTHER,
        checks=[_has_channel("DEVICE_TO_HOST")],
    ),
    OpDef(
        "stablehlo.recv",
        None,
        operands={"token": TOKEN_TYPE},
        results=_RECEIVED,
        attributes=_OVER_CHANNEL,
        effects=OTHER,
        checks=[
            _has_channel("HOST_TO_DEVICE"),
            _ends_in_token("everything but the last element of result types is"),
        ],
    ),
]
