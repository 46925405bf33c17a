"""The contractions that take their user's indexing maps: the matmuls and `linalg.contract`."""

from collections import Counter

from padopt.dialects.linalg.attributes import MAP_ARRAY, MAYBE_CAST
from padopt.dialects.linalg.bodies import MULTIPLY_ADD
from padopt.dialects.linalg.forms import (
    build_body,
    print_named,
    print_user_maps,
)
from padopt.dialects.linalg.interfaces import check_contraction
from padopt.dialects.linalg.notation import maps_for
from padopt.dialects.linalg.structured import (
    Family,
    Indexing,
    Maps,
    is_projected_permutation,
    iterators_for,
    maps_in,
    plain_dims,
)
from padopt.dialects.linalg.verifier import structured_op
from padopt.dialects.shared.constraints import SHAPED, optional_attr, variadic
from padopt.ir import Attribute, Operation
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import ShapedType, shape_of
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_DEFAULTS = {
    "linalg.matmul": "mnk: mk,kn,mn",
    "linalg.batch_matmul": "bmnk: bmk,bkn,bmn",
    "linalg.batch_reduce_matmul": "bmnk: bmk,bkn,mn",
}
_BATCH, _M, _N, _K = range(4)
_BATCH_BROADCASTS = (
    ([_K], [_BATCH, _K], [_M, _K]),  # of the left operand
    ([_K], [_BATCH, _K], [_K, _N]),
)


def _default_maps(op: Operation) -> Maps | None:
    return maps_for(_DEFAULTS[op.name]) if op.name in _DEFAULTS else None


def _indexing(op: Operation) -> Indexing:
    given, default = maps_in(op), _default_maps(op)
    maps = (default or ()) if given is None else given
    output = default or maps
    return maps, iterators_for(output[-1]) if output else ()


@action
def matmul_op(reader: Reader, op: Operation, maps: Attribute | None, offset: int) -> None:
    if maps is None:
        default = _default_maps(op)
        if default is None:
            raise reader.op_error("expected 'indexing_maps' attribute", offset)
        reader.add_attribute(op, "indexing_maps", ArrayAttr(default))
    build_body(reader, op, offset)


def _print_matmul(p: Printer, op: Operation) -> str:
    return print_user_maps(p, op, _default_maps(op)) + print_named(p, op, ("indexing_maps",))


def _user_maps(op: Operation) -> list[tuple[AffineMap, AffineMap]]:
    """Each map and the default that it replaces; nothing if all are the default."""
    maps, default = _indexing(op)[0], maps_for(_DEFAULTS[op.name])
    return [] if maps == default else list(zip(maps, default, strict=False))


def _check_matmul(op: Operation) -> None:
    for map_, default in _user_maps(op)[:2]:
        if not set(map_.results) <= set(default.results):
            raise op.error("Unexpected dim expression in map result.")
        if len(map_.results) < 2 and plain_dims(map_) != [map_.dims - 1]:
            raise op.error("Invalid broadcast requested, should be (d2).")


def _check_batch_matmul(op: Operation) -> None:
    if len(_indexing(op)[0]) != 3:
        raise op.error("Indexing_map attribute must have 3 affine maps.")
    maps = _user_maps(op)
    for (map_, default), broadcasts in zip(maps, _BATCH_BROADCASTS, strict=False):
        if not set(map_.results) <= set(default.results):
            raise op.error(
                "Unexpected result dim expression (outside the set of default result dims)."
            )
        dims = plain_dims(map_)
        if len(dims) > 3:
            raise op.error("no. of result dim expressions exceeds 3.")
        if len(dims) < 3 and dims not in broadcasts:
            raise op.error("Invalid broadcast requested.")
        if len(dims) == 3 and dims[0] != _BATCH:
            raise op.error("Invalid batch dimension expression.")
    for output, default in maps[2:]:
        if len(output.results) != len(default.results):
            raise op.error(f"expects {len(default.results)} dims, but got ({len(output.results)}).")
        for result, loop in zip(output.results, plain_dims(default), strict=True):
            if Dim(loop) not in result.walk():
                raise op.error("Invalid output map result dimension.")


def _check_contract(op: Operation) -> None:
    maps = _indexing(op)[0][: min(3, len(op.operands))]
    for map_, operand in zip(maps, op.operands, strict=False):
        if not is_projected_permutation(map_):
            raise op.plain_error("provided affine_map is not a projected permutation")
        rank = len(shape_of(operand.type) or ())
        if isinstance(operand.type, ShapedType) and rank != len(map_.results):
            raise op.plain_error(
                "ranks of shaped operand and results of corresponding affine_map differ"
            )
        if map_.dims != maps[0].dims:
            raise op.plain_error("iteration spaces of provided affine_maps differ")
    reads = Counter(loop for map_ in maps[:2] for loop in plain_dims(map_))
    written = [loop for map_ in maps[2:] for loop in plain_dims(map_)]
    reduced = [loop for loop in range(maps[0].dims if maps else 0) if loop not in written]
    for loop in reduced:
        if reads[loop] == 0:
            raise op.plain_error(
                f"iteration space dim at index {loop} not used to access any operand"
            )
        if reads[loop] == 1:
            raise op.plain_error(
                f"iteration space dim at index {loop} is neither a contracting dim nor of "
                "parallel iteration type"
            )
    if not reduced:
        raise op.plain_error("'indexing_maps' do not specify a contracting dimension")


_FORM = Form("MATMUL_OP", _print_matmul, declarative=False)
_FAMILY = Family(_indexing, MULTIPLY_ADD)

OPS = [
    *[
        structured_op(
            name,
            _FORM,
            _FAMILY,
            attributes={"indexing_maps": optional_attr(MAP_ARRAY), **MAYBE_CAST},
            checks=[_check_matmul if name == "matmul" else _check_batch_matmul],
            region_checks=[check_contraction],
        )
        for name in ("matmul", "batch_matmul", "batch_reduce_matmul")
    ],
    structured_op(
        "contract",
        _FORM,
        _FAMILY,
        attributes={"indexing_maps": MAP_ARRAY, **MAYBE_CAST},
        results={"result_tensors": variadic(SHAPED)},
        regions={"combiner": 1},
        checks=[_check_contract],
        region_checks=[check_contraction],
    ),
]
