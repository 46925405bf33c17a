"""Second thoughts about the block arguments that were guessed for unknown ops."""

from padopt.ir import Operation, Value


def drop_shadowing_arguments(root: Operation) -> None:
    """Take a name in an unknown op's header for an operand if it is one, and for nothing else.

    The linter lets it be an argument too, so that no finding rests on the guess.
    """
    meant: dict[Value, Value] = {}
    for op in root.walk():
        op.operands = [meant.get(value, value) for value in op.operands]
        operands = {value.name: value for value in op.operands} if op.opaque else {}
        for entry in [region.blocks[0] for region in op.regions if operands and region.blocks]:
            first = min([each.start for each in entry.operations], default=op.end)
            guessed = [a for a in entry.arguments if a.name in operands and a.offset < first]
            meant.update({argument: operands[argument.name] for argument in guessed})
            entry.arguments = [argument for argument in entry.arguments if argument not in meant]
            for index, argument in enumerate(entry.arguments):
                argument.index = index
