"""Ops that combine the values of several devices, at once or in the background."""

from padopt.dialects.shared.constraints import UNIT_ATTR, optional_attr
from padopt.dialects.stablehlo import groups
from padopt.dialects.stablehlo.attributes import CHANNEL_ATTR, COUNT, DIMENSION, I64_ELEMENTS
from padopt.dialects.stablehlo.control import check_pairs
from padopt.dialects.stablehlo.reducers import RETURN, accumulated, check_reducer
from padopt.dialects.stablehlo.rules import (
    compatible_types,
    infers,
    like_operands,
    returned_types,
    same_element_type,
)
from padopt.dialects.stablehlo.tensors import Extent, differ, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import FUTURE, FUTURE_TYPE, TENSOR, TENSORS
from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr, DialectType
from padopt.ir.types import DYNAMIC, I32, TensorType
from padopt.schema import OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import ISOLATED

_WITH_CHANNEL = {"channel_handle": optional_attr(CHANNEL_ATTR)}
_WITH_GROUPS = {"replica_groups": groups.GROUPS, **_WITH_CHANNEL}
_WITH_GLOBAL_IDS = {**_WITH_GROUPS, "use_global_device_ids": UNIT_ATTR}
_COMBINES = OTHER._replace(recursive=True)
_ASYNCHRONOUS = """
    all_gather all_reduce all_to_all collective_broadcast collective_permute reduce_scatter
    slice dynamic_slice dynamic_update_slice
"""


def _channel(op: Operation) -> int:
    """Its id, where global device ids need one; otherwise a valid one."""
    if "use_global_device_ids" not in op.attributes:
        return 1
    channel = op.optional_attr("channel_handle", DialectAttr)
    return int(channel["handle"]) if channel else 0


def _check_channel(op: Operation) -> None:
    if (channel := _channel(op)) <= 0:
        raise op.plain_error(
            f"channel_id must be positive when useGlobalDeviceIds is set but got: {channel}"
        )


def _check_same_elements(op: Operation) -> None:
    before, after = [[each.element for each in tensors(side)] for side in (op.operands, op.results)]
    check_pairs(op, "element type", before, after)


def _check_all_gather(op: Operation) -> None:
    dim = op.integer("all_gather_dim")
    for source, result in zip(tensors(op.operands), tensors(op.results), strict=True):
        if dim >= source.rank:
            raise op.plain_error("all_gather_dim must be a valid index of operand")
        if not source.shape[dim]:
            raise op.plain_error("dimension size of operand at 'all_gather_dim' cannot be zero")
        groups.check_groups(op)
        if _channel(op) < 0:
            raise op.plain_error("channel_id cannot be negative when useGlobalDeviceIds is set")
        if source.rank != result.rank:
            raise op.plain_error("operand and result must have the same rank")
        if any(differ(source.shape[d], result.shape[d]) for d in range(source.rank) if d != dim):
            raise op.plain_error(
                "operand and result should have the same shape except for the dimension size at "
                "'all_gather_dim'"
            )
        part, whole = source.shape[dim], result.shape[dim]
        if DYNAMIC not in (part, whole) and whole % part:
            raise op.plain_error(
                f"result gather dimension has size {whole}, expected to be a multiple of operand "
                f"gather dimension size {part}"
            )


def _data(op: Operation) -> list[TensorType]:
    """The operands, less a last one that names the root device for each."""
    has_root = "has_dynamic_root" in op.attributes and op.name != "stablehlo.all_reduce"
    return tensors(op.operands[:-1] if has_root else op.operands)


def _check_root(op: Operation) -> None:
    name, count = op.name.partition(".")[2], len(_data(op))
    if "has_dynamic_root" not in op.attributes:
        problem = None if count else f"{name} requires at least one data operand"
    else:
        name += " with has_dynamic_root=true"
        problem = _root_problem(name, count, tensors(op.operands[-1:]))
    if problem:
        raise op.plain_error(problem)


def _root_problem(name: str, count: int, last: list[TensorType]) -> str | None:
    if not count:
        return f"{name} requires at least two operands (data + root)"
    if last[0].element is not I32 or last[0].rank != 1:
        return f"last operand of {name} must be a rank-1 i32 tensor"
    if differ(last[0].shape[0], count):
        return (
            f"last operand of {name} must have the same number of elements as data operands "
            f"({count}), but got {last[0].shape[0]}"
        )
    return None


def _check_broadcast_elements(op: Operation) -> None:
    if len(op.operands) == 1:
        same_element_type(op)


def _check_all_reduce(op: Operation) -> None:
    groups.check_groups(op, may_be_ragged=True)
    _check_channel(op)
    for tensor in _data(op):
        check_reducer(op, op.body, [tensor])


def _all_reduced(op: Operation) -> list[Type]:
    return [each.with_element(accumulated(op.body)[0]) for each in _data(op)]


def _check_reduce_scatter(op: Operation) -> None:
    (source, result), dim = tensors([*op.operands, op.result]), op.integer("scatter_dimension")
    groups.check_groups(op)
    check_reducer(op, op.body, [source])
    if source.rank != result.rank:
        raise op.plain_error("operand and result should have same rank")
    if dim >= source.rank:
        raise op.plain_error("scatter dim should be less than operand/result rank")
    _check_channel(op)
    whole, part = source.shape[dim], result.shape[dim]
    for noun, size in (("result", part), ("operand", whole)):
        if not size:
            raise op.plain_error(f"{noun} dimension size at scatter_dimension cannot be zero")
    if DYNAMIC not in (part, whole) and whole % part:
        raise op.plain_error(
            f"operand scatter dimension has size {whole}, expected to be a multiple of result "
            f"scatter dimension size {part}"
        )
    for other, (before, after) in enumerate(zip(source.shape, result.shape, strict=True)):
        if other != dim and differ(before, after):
            raise op.plain_error(
                f"non scatter dimensions should be same for operand ({before}) and result ({after})"
            )
    if result.element is not (wanted := accumulated(op.body)[0]):
        raise op.plain_error(
            f"result element-type is expected to be '{wanted}', but got '{result.element}'"
        )


def _exchanged(op: Operation, source: TensorType) -> Type:
    for name in ("split_dimension", "concat_dimension"):
        if op.integer(name) >= source.rank:
            raise op.plain_error(
                f"AllToAll {name} {op.integer(name)} is out-of-bounds for input rank {source.rank}"
            )
    split, joined = op.integer("split_dimension"), op.integer("concat_dimension")
    dims, count = extents(source), op.integer("split_count")
    if (size := dims[split].size) != DYNAMIC and size % count:
        raise op.plain_error(
            f"split dimension has size {size}, expected to be a multiple of split_count {count}"
        )
    dims[split] = Extent(*[each if each == DYNAMIC else each // count for each in dims[split]])
    dims[joined] = Extent(*[each if each == DYNAMIC else each * count for each in dims[joined]])
    return tensor_of(source.element, dims)


def _all_exchanged(op: Operation) -> list[Type]:
    groups.check_groups(op, size=op.integer("split_count"))
    return [_exchanged(op, source) for source in tensors(op.operands)]


def _check_started(op: Operation) -> None:
    arguments, inner = op.body.arguments, op.body.operations
    if len(inner) != 2:
        raise op.error("region must contain exactly one operation and a return")
    if inner[0].name.removeprefix("stablehlo.") not in _ASYNCHRONOUS.split():
        raise op.error("region must contain a collective or slice operation")
    if len(op.operands) != len(arguments):
        raise op.error(
            f"number of operands ({len(op.operands)}) must match number of region arguments "
            f"({len(arguments)})"
        )
    for number, (operand, argument) in enumerate(zip(op.operands, arguments, strict=True)):
        if operand.type is not argument.type:
            raise op.error(
                f"operand type '{operand.type}' at index {number} must match region argument "
                f"type '{argument.type}'"
            )


def _awaited(op: Operation) -> list[Type]:
    types = list(op.operands[0].type_as(DialectType)["types"])
    if len(types) != 1:
        raise op.error(f"future must have exactly one type parameter, but got {len(types)}")
    return types


OPS = [
    OpDef(
        "stablehlo.all_gather",
        None,
        operands={"operands": TENSORS},
        results={"results": TENSORS},
        attributes={"all_gather_dim": DIMENSION, **_WITH_GLOBAL_IDS},
        effects=OTHER,
        checks=[_check_same_elements, _check_all_gather],
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.all_reduce",
        None,
        operands={"operands": TENSORS},
        results={"results": TENSORS},
        attributes=_WITH_GLOBAL_IDS,
        regions={"computation": 1},
        effects=_COMBINES,
        implicit_terminator=RETURN,
        checks=[_check_all_reduce],
        region_checks=infers(_all_reduced),
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.reduce_scatter",
        None,
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"scatter_dimension": DIMENSION, **_WITH_GLOBAL_IDS},
        regions={"computation": 1},
        effects=_COMBINES,
        checks=[_check_reduce_scatter],
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.all_to_all",
        None,
        operands={"operands": TENSORS},
        results={"results": TENSORS},
        attributes={
            "split_dimension": DIMENSION,
            "concat_dimension": DIMENSION,
            "split_count": COUNT,
            **_WITH_GROUPS,
        },
        effects=OTHER,
        checks=[_check_same_elements],
        region_checks=infers(_all_exchanged),
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.collective_broadcast",
        None,
        operands={"operands": TENSORS},
        results={"results": TENSORS},
        attributes={**_WITH_GROUPS, "has_dynamic_root": UNIT_ATTR},
        effects=OTHER,
        checks=[_check_root, _check_broadcast_elements, groups.check_members],
        region_checks=infers(lambda op: list(_data(op))),
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.collective_reduce",
        None,
        operands={"operands": TENSORS},
        results={"results": TENSORS},
        attributes={**_WITH_GLOBAL_IDS, "has_dynamic_root": UNIT_ATTR},
        regions={"computation": 1},
        effects=_COMBINES,
        implicit_terminator=RETURN,
        checks=[_check_root, _check_all_reduce],
        region_checks=infers(_all_reduced),
        symbol_check=groups.check_mesh_symbol,
    ),
    OpDef(
        "stablehlo.collective_permute",
        None,
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"source_target_pairs": I64_ELEMENTS, **_WITH_CHANNEL},
        effects=OTHER,
        checks=[same_element_type, groups.check_pairs],
        region_checks=infers(lambda op: types_of(op.operands)),
    ),
    OpDef(
        "stablehlo.cross-replica-sum",
        None,
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"replica_groups": I64_ELEMENTS},
        effects=PURE,
        checks=[compatible_types],
        region_checks=infers(like_operands),
    ),
    OpDef(
        "stablehlo.async_start",
        None,
        operands={"operands": TENSORS},
        results={"result": FUTURE_TYPE},
        regions={"body": 1},
        traits=ISOLATED,
        effects=_COMBINES,
        implicit_terminator=RETURN,
        region_checks=[
            _check_started,
            *infers(lambda op: [FUTURE(tuple(returned_types(op.body)))]),
        ],
    ),
    OpDef(
        "stablehlo.async_done",
        None,
        operands={"operand": FUTURE_TYPE},
        results={"result": TENSOR},
        effects=OTHER,
        region_checks=infers(_awaited),
    ),
]
