"""Chooses the aliases, such as `#map1` and `#loc2`, that printed IR defines and uses."""

from collections import Counter

from padopt.ir.node import Node, Speller, nodes_within

BULK = "\0"
"""Brackets the index of bulk data, which is spliced in last so that it is never copied."""

_BULK_ABOVE = 4_096


class AliasSpeller(Speller):
    """Spells nodes through aliases, numbering each kind in the order of first use.

    That order is final only for maps and sets. Other kinds nest, and are ordered by depth:
    `settled` then gives the speller for a second pass over the IR, which adds no aliases.
    """

    def __init__(self, use_aliases: bool, elide_elements_above: int | None) -> None:
        super().__init__()
        self.use_aliases = use_aliases
        self.elide_elements_above = elide_elements_above
        self.aliases: dict[Node, str] = {}
        self.bulk_data: list[bytes] = []
        self._counts: Counter[str] = Counter()
        self._has_postponed = False

    def __missing__(self, node: Node) -> str:
        prefix = node.alias_prefix() if self.use_aliases else None
        if prefix is None:
            text = self[node] = node.spell(self)
            return text
        alias = self._add(node, prefix)
        node.spell(self)  # meets the nodes inside it
        return alias

    def _add(self, node: Node, prefix: str) -> str:
        alias = self[node] = self.aliases[node] = f"{prefix}{self._counts[prefix] or ''}"
        self._counts[prefix] += 1
        return alias

    def in_passing(self, node: Node) -> str:
        """Spell a node that earns no aliases itself, but uses those that others earn."""
        if self.use_aliases and any(inner.alias_prefix() for inner in nodes_within([node])):
            self._has_postponed = True
            return ""
        return self[node]

    def bulk(self, data: bytes) -> str:
        if len(data) <= _BULK_ABOVE:
            return super().bulk(data)
        self.bulk_data.append(data)
        return f"{BULK}{len(self.bulk_data) - 1}{BULK}"

    @property
    def is_settled(self) -> bool:
        return self._counts.keys() <= {"#map", "#set"} and not self._has_postponed

    def ordered(self) -> list[Node]:
        """The aliased nodes, each after those that it contains."""
        depths: dict[Node, int] = {}

        def depth(node: Node) -> int:
            if node not in depths:
                below = max([depth(child) for child in node.children()], default=0)
                depths[node] = below + 1 if below else int(node in self.aliases)
            return depths[node]

        return sorted(self.aliases, key=lambda node: (depth(node), node.alias_prefix()))

    def settled(self) -> "AliasSpeller":
        speller = AliasSpeller(False, self.elide_elements_above)
        for node in self.ordered():
            speller._add(node, node.alias_prefix() or "")
        return speller

    def definitions(self, nodes: list[Node]) -> str:
        return "".join([f"{self.aliases[node]} = {node.spell(self)}\n" for node in nodes])
