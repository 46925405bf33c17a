"""Checks a sharding against its mesh and the value that it is for."""

from collections.abc import Sequence
from itertools import pairwise

from padopt.dialects.sdy.attributes import SHARDING, SHARDINGS, Axis
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import ArrayAttr, DictionaryAttr, SymbolRefAttr, TypeAttr
from padopt.ir.memo import shared
from padopt.ir.node import quote
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr
from padopt.ir.symbols import Symbols
from padopt.ir.types import FunctionType, RankedType, ShapedType, TupleType
from padopt.ir.unknowns import may_be_shaped

_NAME = "sdy.sharding"


def mesh_of(op: Operation, sharding: DialectAttr, subject: str = "") -> DialectAttr | None:
    """None if the linter can't see it."""
    mesh: SymbolRefAttr | DialectAttr = sharding["mesh"]
    if isinstance(mesh, SymbolRefAttr):
        found = shared(Symbols).lookup(op, mesh)
        if any(each.doubts for each in (*op.ancestors(), found or op)):
            return None
        if found is None or found.name != "sdy.mesh":
            raise op.error(f"{subject}unknown mesh: {mesh}")
        return found.optional_attr("mesh", DialectAttr)
    return mesh


def _rank_problem(sharding: DialectAttr, mesh: DialectAttr | None, type_: Type) -> str | None:
    splits = sharding["splits"]
    is_empty = not (splits or sharding["others"])
    only_empty = "can only have a sharding with rank 0 and no replicated or unreduced axes."
    if mesh is None and is_empty:
        return None
    if mesh and mesh["device_ids"] and not mesh["axes"]:  # the whole value is on one device
        return None if is_empty else f"a maximal sharding {only_empty}"
    if isinstance(type_, TupleType):
        if len(type_.members) != 1:
            return f"ops can only have a sharding for a tuple of size 1: '{type_}'"
        (type_,) = type_.members
    if may_be_shaped(type_):
        return None
    if not isinstance(type_, ShapedType):
        problem = f"non-shaped tensors {only_empty} type: '{type_}', sharding: {sharding}"
        return None if is_empty else problem
    if not isinstance(type_, RankedType):
        return f"only ranked tensors can have a sharding. type: '{type_}'"
    if len(splits) != type_.rank:
        return f"sharding doesn't match tensor rank: {len(splits)} != {type_.rank}"
    return None


def _sub_axis_problem(axis: Axis, whole: int | None) -> str | None:
    if axis.pre_size is None or axis.size is None:
        return None
    if axis.pre_size < 1:
        return "sub-axis pre-size must be at least 1"
    if axis.size < 2:
        return "sub-axis sizes must be greater than 1"
    if whole and whole % (end := axis.pre_size * axis.size):
        return f"sub-axis next pre-size {end} doesn't divide the size of the full axis {whole}"
    return None


def _are_adjacent(first: Axis, second: Axis) -> bool:
    if first.pre_size is None or first.size is None:
        return False
    return (first.name, first.pre_size * first.size) == (second.name, second.pre_size)


def check_sharding(op: Operation, sharding: DialectAttr, type_: Type, subject: str = "") -> None:
    mesh = mesh_of(op, sharding, subject)
    if problem := _rank_problem(sharding, mesh, type_):
        raise op.error(subject + problem)
    sizes = dict(mesh["axes"]) if mesh else None
    lists = [split.axes for split in sharding["splits"]] + [each for _, each in sharding["others"]]
    for first, second in (pair for each in lists for pair in pairwise(each)):
        if _are_adjacent(first, second):
            raise op.error(f"{subject}two consecutive sub-axes can be merged: {first}, {second}")
    axes: list[Axis] = [axis for each in lists for axis in each]
    for place, axis in enumerate(axes):
        if sizes is not None and axis.name not in sizes:
            raise op.error(f"{subject}unknown axis name: {quote(axis.name)}")
        if problem := _sub_axis_problem(axis, sizes[axis.name] if sizes else None):
            raise op.error(f"{subject}{problem}: {axis}")
        if axis in axes[:place]:
            raise op.error(f"{subject}duplicate axis ref: {axis}")


def check_shardings(
    op: Operation, shardings: DialectAttr, types: Sequence[Type], noun: str
) -> None:
    each = shardings["shardings"]
    if not types and len(each) == 1:  # an op without results may still be placed on a device
        mesh_of(op, each[0], f"{noun} 0 - ")
        return
    if len(each) != len(types):
        raise op.error(
            f"{noun} shardings don't match number of values: {len(each)} shardings vs "
            f"{len(types)} values"
        )
    for number, (sharding, type_) in enumerate(zip(each, types, strict=True)):
        check_sharding(
            op, sharding, type_, f"{noun} {number} - " if len(types) > 1 else f"{noun} - "
        )


def check_result_attribute(op: Operation, name: str, attribute: Attribute) -> None:
    if name == _NAME and isinstance(attribute, DialectAttr) and SHARDINGS.holds(attribute):
        check_shardings(op, attribute, types_of(op.results), "result")


def check_argument_attribute(function: Operation, name: str, attribute: Attribute) -> None:
    if not (name == _NAME and isinstance(attribute, DialectAttr) and SHARDING.holds(attribute)):
        return
    signature = function.attr("function_type", TypeAttr).value
    given = function.optional_attr("arg_attrs", ArrayAttr)
    assert isinstance(signature, FunctionType)
    for number, entries in enumerate(given.items if given else ()):
        if isinstance(entries, DictionaryAttr) and entries.get(name) is attribute:
            check_sharding(function, attribute, signature.inputs[number], f"arg {number} - ")
