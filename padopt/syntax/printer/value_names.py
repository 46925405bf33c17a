"""Chooses the names that values and blocks print with, as mlir-opt chooses them."""

from padopt.ir import Block, Operation, Region, Value


class ValueNames(dict[Value, str]):
    """Maps each value to its spelling as an operand.

    A region's values are named before those of the regions inside it. In custom form, sibling
    regions then count on from the same point. In generic form, no name repeats, and later
    regions are named first.
    """

    def __init__(self, root: Operation, generic: bool) -> None:
        self.definitions: dict[Operation, str] = {}  # what stands before ` = `
        self.blocks: dict[Block, int] = {}
        self._generic = generic
        self._next_value = self._next_argument = self._next_suffix = 0
        self._taken: dict[str, None] = {}
        for region in reversed(root.regions):
            self._name_region(region, root)
        if root.results:
            self._name_results(root)

    def __missing__(self, value: Value) -> str:
        return "<<UNKNOWN SSA VALUE>>"

    def _number(self) -> str:
        self._next_value += 1
        return f"%{self._next_value - 1}"

    def _unique(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            name = f"{stem}_{self._next_suffix}"
            self._next_suffix += 1
        self._taken[name] = None
        return "%" + name

    def _name_region(self, region: Region, owner: Operation) -> None:
        counters = self._next_value, self._next_argument, self._next_suffix
        taken = len(self._taken)
        holders = []
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            if number:
                self.update({argument: self._number() for argument in block.arguments})
            elif block.arguments:
                self._name_entry_arguments(block, owner)
            for op in block.operations:
                results = op.results
                if len(results) == 1 and not (op.definition and op.definition.result_names):
                    self[results[0]] = self.definitions[op] = f"%{self._next_value}"
                    self._next_value += 1
                elif results:
                    self._name_results(op)
                if op.regions:
                    holders.append(op)
        for op in reversed(holders):
            for nested in reversed(op.regions):
                self._name_region(nested, op)
        if not self._generic:
            self._next_value, self._next_argument, self._next_suffix = counters
            while len(self._taken) > taken:
                self._taken.popitem()

    def _name_entry_arguments(self, block: Block, owner: Operation) -> None:
        definition = None if self._generic else owner.definition
        if definition and definition.argument_names and not owner.spelling:
            for argument, stem in zip(
                block.arguments, definition.argument_names(owner), strict=False
            ):
                if stem:
                    self[argument] = self._unique(stem)
        for argument in block.arguments:
            if argument not in self:
                self[argument] = self._unique(f"arg{self._next_argument}")
                self._next_argument += 1

    def _name_results(self, op: Operation) -> None:
        naming = op.definition.result_names if op.definition and not self._generic else None
        results = op.results
        if len(results) == 1:
            stem = next(iter(naming(op)), None) if callable(naming) else naming
            name = self._unique(stem) if stem else self._number()
            self[results[0]] = self.definitions[op] = name
            return
        stems = naming(op) if callable(naming) else [naming]
        # Each named result starts a group, which runs up to the next one.
        names = {i: self._unique(stem) for i, stem in enumerate(stems[: len(results)]) if stem}
        if 0 not in names:
            names = {0: self._number(), **names}
        groups = []
        for start, stop in zip(names, [*list(names)[1:], len(results)], strict=True):
            name, size = names[start], stop - start
            groups.append(name if size == 1 else f"{name}:{size}")
            for number, result in enumerate(results[start:stop]):
                self[result] = name if size == 1 else f"{name}#{number}"
        self.definitions[op] = ", ".join(groups)
