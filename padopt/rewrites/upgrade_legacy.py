"""`--upgrade-legacy`: gives each op the name that it has in today's MLIR."""

from padopt.ir import Operation
from padopt.rewrites import Input
from padopt.rewrites.shared.replacing import check_is_ours

PAD_TENSOR = "linalg.pad_tensor"


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    for op in module.walk():
        if op.name == PAD_TENSOR:
            check_is_ours(op)
            # `into %output` only suggested a buffer for the result, and `tensor.pad` has none.
            op.set_operand_groups(*[op.group(name) for name in ("source", "low", "high")])
        for renamed, name in renamings(op):
            renamed.name, renamed.spelling = name, None
            renamed.definition = origin.registry.op(name)


def renamings(op: Operation) -> list[tuple[Operation, str]]:
    """The new names that upgrade one op: its own, and its terminator's if that goes with it."""
    if op.name != PAD_TENSOR:
        return [(op, op.name)] if op.spelling else []
    inner = [each for region in op.regions for block in region.blocks for each in block.operations]
    yields = [each for each in inner if each.name == "linalg.yield"]
    return [(op, "tensor.pad"), *[(each, "tensor.yield") for each in yields]]
