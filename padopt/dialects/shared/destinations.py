"""The rule for ops that write their results into operands."""

from padopt.ir import Operation, Value
from padopt.ir.types import ANY_MEMREF_KIND, ANY_TENSOR_KIND


def check_destinations(op: Operation, outputs: list[Value], first: int | None = None) -> None:
    """Each tensor among the outputs, by default the last operands, is returned as a result."""
    first = len(op.operands) - len(outputs) if first is None else first
    tensors = []
    for number, output in enumerate(outputs):
        if isinstance(output.type, ANY_TENSOR_KIND):
            tensors.append(number)
        elif not isinstance(output.type, ANY_MEMREF_KIND):
            raise op.error(f"expected that operand #{first + number} is a tensor or a memref")
    returned = sum([isinstance(result.type, ANY_TENSOR_KIND) for result in op.results])
    if returned != len(tensors):
        raise op.error(
            f"expected the number of tensor results ({returned}) to be equal to the number of "
            f"output tensors ({len(tensors)})"
        )
    for number in tensors:
        # There may be no such result where tensors and memrefs are mixed, which is refused later.
        if number < len(op.results) and outputs[number].type is not op.results[number].type:
            raise op.error(
                f"expected type of operand #{first + number} ('{outputs[number].type}') to match "
                f"type of corresponding result ('{op.results[number].type}')"
            )
