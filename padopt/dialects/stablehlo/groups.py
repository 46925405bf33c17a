"""Which devices take part in a collective: a table of their ids, or axes of a mesh."""

from padopt.dialects.stablehlo.attributes import I64_ELEMENTS
from padopt.dialects.stablehlo.rules import integers_in
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.symbols import Symbols
from padopt.schema import AttrConstraint
from padopt.syntax.formats.nodes import AttrDef, Stripped
from padopt.syntax.formats.values import AnyAttribute, Integer, ListOf, Optional, String
from padopt.text.diagnostics import Malformed, listed

_STRUCT = "`<` struct(params) `>`"
_SUB_AXIS = AttrDef(
    "stablehlo.sub_axis_info",
    "`(` $pre_size `)` `` $size",
    {"pre_size": Integer(), "size": Integer()},
)
_AXIS_REF = AttrDef(
    "stablehlo.axis_ref",
    _STRUCT,
    {"name": String(), "sub_axis_info": Optional(Stripped(_SUB_AXIS))},
)
_AXIS = AttrDef("stablehlo.mesh_axis", _STRUCT, {"name": String(), "size": Integer()})
_MESH = AttrDef(
    "stablehlo.mesh",
    "`<` `axes` `` `=` `` `[` $axes `]` (`,` `device_ids` `` `=` `` $device_ids^)? `>`",
    {"axes": ListOf(Stripped(_AXIS)), "device_ids": Optional(AnyAttribute())},
)


def _check_mesh(groups: DialectAttr) -> None:
    if not (isinstance(groups["mesh"], SymbolRefAttr) or _MESH.holds(groups["mesh"])):
        raise Malformed("mesh must be a FlatSymbolRefAttr or MeshAttr")


_MESH_AXES = AttrDef(
    "stablehlo.replica_group_mesh_axes",
    _STRUCT,
    {"mesh": AnyAttribute(), "axes": AnyAttribute()},
    check=_check_mesh,
)
ATTRIBUTES = [_SUB_AXIS, _AXIS_REF, _AXIS, _MESH, _MESH_AXES]

GROUPS = AttrConstraint(
    f"{I64_ELEMENTS.summary} or mesh and axes based replica groups representation.",
    Attribute,
    lambda a: I64_ELEMENTS.allows(a) or _MESH_AXES.holds(a),
)


def check_mesh_symbol(op: Operation, symbols: Symbols) -> None:
    groups = op.optional_attr("replica_groups", DialectAttr)
    mesh = groups["mesh"] if groups else None
    if isinstance(mesh, SymbolRefAttr) and symbols.lookup(op, mesh) is None:
        raise op.error(f"replica_groups: mesh symbol '{mesh.root}' not found")


def _ids(table: DenseElementsAttr) -> list[int]:
    """Two copies are enough to show that a vast splat repeats itself."""
    numbers = integers_in(table)
    return table.stored_numbers() * 2 if numbers is None else list(numbers)


def check_groups(op: Operation, may_be_ragged: bool = False, size: int | None = None) -> None:
    """In ragged groups, -1 fills the short rows."""
    table = op.optional_attr("replica_groups", DenseElementsAttr)
    if table is None:
        return
    if table.type.rank != 2:
        raise op.plain_error("replica groups should be a rank 2 tensor")
    if "use_global_device_ids" in op.attributes and not table.type.element_count:
        raise op.plain_error(
            "if `use_global_device_ids` is set, the replica groups cannot be empty"
        )
    seen = set()
    for id_ in _ids(table):
        if id_ == -1 and not may_be_ragged:
            raise op.plain_error("Invalid replica id -1")
        if id_ in seen:
            raise op.plain_error(f"replica id #{id_} seen more than once")
        if id_ != -1:
            seen.add(id_)
    for id_ in range(len(seen)):
        if id_ not in seen:
            raise op.plain_error(f"replica id #{id_} not seen in replica groups")
    if size is not None and table.type.shape[0] and table.type.shape[1] != size:
        raise op.plain_error(f"group size of replica_groups must be {size}")


def check_pairs(op: Operation) -> None:
    table = op.attr("source_target_pairs", DenseElementsAttr)
    if table.type.rank != 2:
        raise op.plain_error(
            f"expect source_target_pairs attribute to be of rank 2, but got rank {table.type.rank}"
        )
    if table.type.shape[1] != 2:
        raise op.plain_error(
            "expect source_target_pairs attribute of shape (N, 2), but got "
            f"({listed(table.type.shape)})"
        )
    seen = set()
    for place, id_ in enumerate(_ids(table)):
        if id_ < 0:
            raise op.plain_error("replica ids in source_target_pairs must be >= 0.")
        if (end := (("sources", "targets")[place % 2], id_)) in seen:
            raise op.plain_error(f"duplicate {end[0]} not allowed.")
        seen.add(end)


def check_members(op: Operation) -> None:
    """For groups that needn't cover every device."""
    table = op.optional_attr("replica_groups", DenseElementsAttr)
    if table is None:
        return
    if table.type.rank != 2:
        raise op.plain_error(
            f"replica groups should be a rank 2 tensor,but instead it is of rank {table.type.rank}"
        )
    seen = set()
    for id_ in _ids(table):
        if id_ < 0:
            raise op.plain_error(f"replica_groups values must be positive, but was given {id_}")
        if id_ in seen:
            raise op.plain_error(f"replica id #{id_} seen more than once")
        seen.add(id_)
