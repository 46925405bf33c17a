"""Lists that mix integers and SSA values, such as `[0, %i, 4]`.

An op holds one as a dense array with `DYNAMIC` for each value, and a group of index operands.
"""

from collections.abc import Iterable, Sequence

from padopt.ir import Operation, Value
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.types import DYNAMIC, INDEX
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

Mixed = list[int | Value]
WrittenMixed = list[int | Ref]


def index_list(name: str) -> str:
    """The part of a format for the operands `name` and the attribute `static_<name>`."""
    return f"custom<DynamicIndexList>(${name}, $static_{name})"


def resolve_mixed(reader: Reader, written: WrittenMixed) -> Mixed:
    return [item if isinstance(item, int) else reader.use(item, INDEX) for item in written]


def split_mixed(items: Sequence[int | Value]) -> tuple[DenseArrayAttr, list[Value]]:
    static = i64_array([item if isinstance(item, int) else DYNAMIC for item in items])
    return static, [item for item in items if isinstance(item, Value)]


def join_mixed(static: Iterable[int], values: Iterable[Value]) -> Mixed:
    remaining = iter(values)
    return [next(remaining) if number == DYNAMIC else number for number in static]


def mixed_of(op: Operation, name: str) -> Mixed:
    """The list held by the attribute `static_<name>` and the operand group `<name>`."""
    static = op.integers(f"static_{name}")
    return join_mixed(static, op.group(name)) if DYNAMIC in static else list(static)


def set_mixed_operands(
    op: Operation, leading: Sequence[Value], **lists: Sequence[int | Value]
) -> None:
    """Give a segmented op its single operands, then one group and attribute for each list."""
    groups = [[value] for value in leading]
    for name, items in lists.items():
        op.attributes[f"static_{name}"], values = split_mixed(items)
        groups.append(values)
    op.set_operand_groups(*groups)


def print_mixed(p: Printer, items: Iterable[int | Value]) -> str:
    return f"[{', '.join([str(i) if isinstance(i, int) else p.value(i) for i in items])}]"


def check_mixed(op: Operation, noun: str, length: int, static: Sequence[int], found: int) -> None:
    """`length` entries in all, of which `found` are given as operands."""
    if len(static) != length:
        raise op.plain_error(f"expected {length} {noun} values, got {len(static)}")
    if found != (wanted := static.count(DYNAMIC)):
        raise op.plain_error(f"expected {wanted} dynamic {noun} values")
