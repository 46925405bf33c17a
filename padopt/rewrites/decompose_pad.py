"""`--decompose-pad`: `tensor.pad` becomes a filled tensor with the source inserted."""

from collections.abc import Callable

from padopt.ir import Block, Operation, Value
from padopt.ir.types import INDEX, TensorType
from padopt.rewrites import Input
from padopt.rewrites.shared import pads
from padopt.rewrites.shared.emitter import Emitter
from padopt.rewrites.shared.replacing import rewrite_ops


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    rewrite_ops(module, origin.registry, lambda op: op.name == "tensor.pad", _decompose)


def _decompose(b: Emitter, op: Operation) -> list[Value]:
    padding = pads.checked_padding(op)
    source, type_ = op.operands[0], op.result.type_as(TensorType)
    sizes = b.sizes(source)
    dynamic = pads.dynamic_sizes(b, type_, padding, sizes)

    def generate(element: Callable[[list[Value]], Value]) -> Value:
        with b.inside(block := Block([INDEX] * type_.rank)) as body:
            b.op("tensor.yield", [element(block.arguments)])
        return b.op("tensor.generate", dynamic, [type_], [body]).result

    def source_or_padding(indices: list[Value]) -> Value:
        is_inside, shifted = pads.locate(b, source, padding, indices)
        return b.choose(
            is_inside,
            lambda: b.op("tensor.extract", [source, *b.indices(shifted)], [type_.element]).result,
            lambda: b.inline(op.body, indices),
        )

    if not pads.is_harmless(op.body):
        return [generate(source_or_padding)]
    if value := pads.uniform_value(b, op.body):
        filled = b.fill(value, b.op("tensor.empty", dynamic, [type_]).result).result
    else:
        filled = generate(lambda indices: b.inline(op.body, indices))
    if pads.has_empty_source(op, padding):
        return [filled]
    return [b.slice("tensor.insert_slice", [source, filled], type_, padding.low, sizes)]
