"""Whether a body that a custom form leaves out, as a named linalg op's does, is the usual one."""

from collections import defaultdict
from itertools import count

from padopt.ir import Operation, Value
from padopt.options import PrintOptions
from padopt.schema import Registry
from padopt.syntax.printer import Printer
from padopt.syntax.printer.aliases import AliasSpeller
from padopt.syntax.printer.value_names import ValueNames
from padopt.text.source import Source
from padopt.verify.reading import read_parts


class _Numbered(ValueNames):
    def __init__(self) -> None:
        pass

    def __missing__(self, value: Value) -> str:
        return self.setdefault(value, f"%{len(self)}")


class ImpliedBodies:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._bodies: dict[str, list[object] | None] = {}

    def has_usual_body(self, op: Operation) -> bool:
        """Its custom form, which must print no region, is read back."""
        names, options = _Numbered(), PrintOptions(local_scope=True)
        printer = Printer(names, AliasSpeller(False, None), options, None)
        text = printer.without_results(op)
        for value, name in names.items():
            text = f"{name} = unrealized_conversion_cast to {printer.type(value.type)}\n{text}"
        if text not in self._bodies:
            (part,) = read_parts(Source("", text), self._registry)
            self._bodies[text] = None if part.syntax_errors else _body(part.module.children()[-1])
        return self._bodies[text] == _body(op)


def _body(op: Operation) -> list[object]:
    numbers: defaultdict[Value, int] = defaultdict(count().__next__)

    def typed(values: list[Value]) -> list[object]:
        return [(numbers[value], value.type) for value in values]

    found: list[object] = []
    for block in [block for region in op.regions for block in region.blocks]:
        found.append(typed(block.arguments))
        found += [
            (each.name, each.attributes, typed(each.operands), typed(each.results), _body(each))
            for each in block.operations
        ]
    return found
