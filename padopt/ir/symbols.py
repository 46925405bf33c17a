"""Finding the op that a symbol reference names."""

from padopt.ir.attributes import DictionaryAttr, StringAttr, SymbolRefAttr
from padopt.ir.operation import Operation


def symbol_name(op: Operation) -> str | None:
    name = op.attributes.get("sym_name")
    if isinstance(op.properties, DictionaryAttr):
        name = op.properties.get("sym_name") or name
    return name.value if isinstance(name, StringAttr) else None


class Symbols:
    """Symbol look-up with a cache; make a new one after changing the IR."""

    def __init__(self) -> None:
        self._tables: dict[Operation, dict[str, Operation]] = {}

    def table(self, owner: Operation) -> dict[str, Operation]:
        if owner not in self._tables:
            named = ((symbol_name(op), op) for op in reversed(owner.children()))
            self._tables[owner] = {name: op for name, op in named if name is not None}
        return self._tables[owner]

    def lookup(self, user: Operation, reference: SymbolRefAttr) -> Operation | None:
        """Resolve `reference` in the nearest symbol table around `user`."""
        tables = (op for op in user.ancestors() if op.definition and op.definition.symbol_table)
        found = next(tables, None)
        for name in (reference.root, *reference.nested):
            if found is None or not (found.definition and found.definition.symbol_table):
                return None
            found = self.table(found).get(name)
        return found
