"""Checks on the values that flow into, between and out of an op's regions."""

from collections.abc import Sequence

from padopt.ir import Block, Operation, Value


def terminator_of(block: Block, name: str) -> Operation | None:
    """The `name` op that ends `block`, unless the linter can't rely on it."""
    last = block.operations[-1] if block.operations else None
    return last if last and last.name == name and not last.doubts else None


def required_terminator(op: Operation, block: Block, name: str, message: str) -> Operation | None:
    """Likewise, but any other op that is known is an error."""
    last = block.operations[-1] if block.operations else None
    if last and last.name != name and not last.opaque:
        raise op.error(message).note("terminator here", last.offset)
    return terminator_of(block, name)


def check_edge(op: Operation, source: Operation, sent: Sequence[Value], region: int | None) -> None:
    """`source`, a terminator or `op` itself, passes `sent` to a region or else to the results."""
    check_transfer(
        op,
        source,
        sent,
        region,
        op.results if region is None else op.regions[region].blocks[0].arguments,
    )


def check_transfer(
    op: Operation,
    source: Operation,
    sent: Sequence[Value],
    region: int | None,
    inputs: Sequence[Value],
) -> None:
    """`check_edge` where only `inputs` take the values."""
    problem = None
    if len(sent) != len(inputs):
        problem = (
            f"region branch point has {len(sent)} operands, "
            f"but region successor needs {len(inputs)} inputs"
        )
    for index, (value, taker) in enumerate(zip(sent, inputs, strict=False)):
        if not problem and value.type is not taker.type:
            problem = (
                f"successor operand type #{index} '{value.type}' should match "
                f"successor input type #{index} '{taker.type}'"
            )
    if problem:
        start = "parent" if source is op else f"Operation {source.name}"
        end = "parent" if region is None else f"Region #{region}"
        fault = op.error(f"along control flow edge from {start} to {end}: {problem}")
        raise fault.note("region branch point", source.offset)


def check_yields_results(op: Operation, terminator: str) -> None:
    """Each `terminator` that ends a block of `op` passes its operands to the results."""
    for region in op.regions:
        for block in region.blocks:
            if last := terminator_of(block, terminator):
                check_edge(op, last, last.operands, None)


def check_loop_carried(
    op: Operation,
    inits: Sequence[Value],
    arguments: Sequence[Value],
    yielded: Sequence[Value] = (),
    results: Sequence[Value] | None = None,
) -> None:
    """The values that a loop carries agree at each stage. Empty `yielded` is not compared."""

    def same_count(what: str, left: Sequence[Value], right: Sequence[Value]) -> None:
        if len(left) != len(right):
            raise op.error(f"different number of {what}: {len(left)} != {len(right)}")

    def same_type(index: int, first: str, left: Value, second: str, right: Value) -> None:
        if left.type is not right.type:
            raise op.error(
                f"{index}-th {first} and {index}-th {second} have different type: "
                f"'{left.type}' != '{right.type}'"
            )

    same_count("inits and region iter_args", inits, arguments)
    if yielded:
        same_count("region iter_args and yielded values", arguments, yielded)
    if results is not None:
        same_count("loop results and region iter_args", results, arguments)
    for index, argument in enumerate(arguments):
        same_type(index, "init", inits[index], "region iter_arg", argument)
        if yielded:
            same_type(index, "region iter_arg", argument, "yielded value", yielded[index])
    for index, result in enumerate(results or ()):
        same_type(index, "region iter_arg", arguments[index], "loop result", result)
