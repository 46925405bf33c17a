"""The ops that allocate, clone and free the buffers behind tensors and memrefs."""

from padopt.dialects.shared.constraints import (
    ANY_MEMREF,
    ANY_TENSOR,
    I1_TYPE,
    INDEX_TYPE,
    INDICES,
    MAYBE_ANY_ATTR,
    optional,
    variadic,
)
from padopt.dialects.shared.forms import Attributes, cast_format, expect_declared, operand_format
from padopt.dialects.shared.traits import check_dynamic_size_count
from padopt.ir import Operation, Type
from padopt.ir.types import I1, INDEX
from padopt.meaning.steps import Copy, Undefined, as_copy, as_undefined
from padopt.schema import Form, OpDef
from padopt.schema.effects import HEAP, Effects
from padopt.schema.traits import SEGMENTED
from padopt.schema.type_rules import Infers
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


@action
def alloc_tensor_op(
    reader: Reader,
    op: Operation,
    sizes: list[Ref],
    options: list[Ref | None],
    attributes: Attributes,
    type_: Type,
) -> None:
    expect_declared(reader, op, result=type_)
    copy, hint = options
    op.set_results(type_)
    op.set_operand_groups(
        reader.use_all(sizes, INDEX),
        [reader.use(copy, type_)] if copy else [],
        [reader.use(hint, INDEX)] if hint else [],
    )
    reader.add_attributes(op, attributes)


def _print_alloc_tensor(p: Printer, op: Operation) -> str:
    copy, hint = p.values(op.group("copy")), p.values(op.group("size_hint"))
    return (
        f"({p.values(op.group('dynamic_sizes'))}){copy and f' copy({copy})'}"
        f"{hint and f' size_hint={hint}'}{p.attr_dict(op)} : {p.type(op.result.type)}"
    )


def _check_alloc_tensor(op: Operation) -> None:
    copy, sizes, result = op.group("copy"), op.group("dynamic_sizes"), op.result.type
    if copy and sizes:
        raise op.plain_error("dynamic sizes not needed when copying a tensor")
    if copy and copy[0].type is not result:
        raise op.plain_error("expected that `copy` and return type match")
    if not copy:
        check_dynamic_size_count(op, result, len(sizes))


def _check_dealloc(op: Operation) -> None:
    if len(op.group("memrefs")) != len(op.group("conditions")):
        raise op.error("must have the same number of conditions as memrefs to deallocate")
    if len(op.group("retained")) != len(op.results):
        raise op.error(
            "must have the same number of updated conditions (results) as retained operands"
        )


def _as_allocation(op: Operation) -> Copy | Undefined:
    return Copy(op.result, *op.group("copy")) if op.group("copy") else as_undefined(op)


OPS = [
    OpDef(
        "bufferization.alloc_tensor",
        Form("ALLOC_TENSOR_OP", _print_alloc_tensor, declarative=False),
        operands={
            "dynamic_sizes": INDICES,
            "copy": optional(ANY_TENSOR),
            "size_hint": optional(INDEX_TYPE),
        },
        results={"result": ANY_TENSOR},
        attributes={"memory_space": MAYBE_ANY_ATTR},
        traits=SEGMENTED,
        meaning=_as_allocation,
        effects=Effects(allocates=HEAP),
        checks=[_check_alloc_tensor],
    ),
    OpDef(
        "bufferization.dealloc_tensor",
        operand_format("tensor"),
        operands={"tensor": ANY_TENSOR},
        effects=Effects(frees=["tensor"]),
    ),
    OpDef(
        "bufferization.clone",
        cast_format("input", "output"),
        operands={"input": ANY_MEMREF},
        results={"output": ANY_MEMREF},
        meaning=as_copy,
        effects=Effects(reads=["input"], allocates=HEAP),
    ),
    OpDef(
        "bufferization.dealloc",
        "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? (`retain` `"
        " ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
        operands={
            "memrefs": variadic(ANY_MEMREF),
            "conditions": variadic(I1_TYPE),
            "retained": variadic(ANY_MEMREF),
        },
        results={"updatedConditions": variadic(I1_TYPE)},
        traits=SEGMENTED,
        effects=Effects(frees=["memrefs"], inspects=["retained"]),
        checks=[_check_dealloc],
        region_checks=[Infers(lambda op: [I1] * len(op.group("retained")))],
    ),
]
