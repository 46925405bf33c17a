"""The dominator tree of a region's blocks, by the algorithm of Lengauer and Tarjan.

Blocks are numbered in depth-first preorder. Nothing recurses, and no graph takes quadratic time.
"""

from padopt.ir import Block, Region


def _search(entry: Block) -> tuple[list[Block], list[int], list[list[int]]]:
    """The reachable blocks, with the parent of each in the search, and its predecessors."""
    numbers: dict[Block, int] = {}
    parents: list[int] = []
    predecessors: list[list[int]] = []
    pending = [(entry, 0)]
    while pending:
        block, source = pending.pop()
        if block not in numbers:
            numbers[block] = len(parents)
            parents.append(source)
            predecessors.append([])
            successors = block.operations[-1].successors if block.operations else ()
            pending += [(successor, numbers[block]) for successor in successors]
        predecessors[numbers[block]].append(source)
    return list(numbers), parents, predecessors


def _immediate_dominators(parents: list[int], predecessors: list[list[int]]) -> list[int]:
    count = len(parents)
    semi, best, dominators = list(range(count)), list(range(count)), [0] * count
    links: dict[int, int] = {}  # the forest of the blocks that are done
    waiting: list[list[int]] = [[] for _ in range(count)]

    def lowest(block: int) -> int:
        """The block with the least semidominator on the way up to the root of its tree."""
        path = [block]
        while links.get(path[-1]) in links:
            path.append(links[path[-1]])
        for below in reversed(path[:-1]):
            above = links[below]
            if semi[best[above]] < semi[best[below]]:
                best[below] = best[above]
            links[below] = links[above]
        return best[block]

    for block in range(count - 1, 0, -1):
        semi[block] = min([semi[lowest(source)] for source in predecessors[block]])
        waiting[semi[block]].append(block)
        parent = links[block] = parents[block]
        while waiting[parent]:
            other = waiting[parent].pop()
            rival = lowest(other)
            dominators[other] = rival if semi[rival] < semi[other] else parent
    for block in range(1, count):
        if dominators[block] != semi[block]:
            dominators[block] = dominators[dominators[block]]
    return dominators


def dominator_spans(region: Region) -> dict[Block, range]:
    """For each reachable block, its subtree's places in a preorder of the dominator tree."""
    blocks, parents, predecessors = _search(region.blocks[0])
    dominators = _immediate_dominators(parents, predecessors)
    sizes = [1] * len(blocks)
    for number in range(len(blocks) - 1, 0, -1):
        sizes[dominators[number]] += sizes[number]
    starts, free = [0] * len(blocks), [1] * len(blocks)
    for number in range(1, len(blocks)):
        starts[number] = free[dominators[number]]
        free[dominators[number]] += sizes[number]
        free[number] = starts[number] + 1
    return {block: range(starts[n], starts[n] + sizes[n]) for n, block in enumerate(blocks)}
