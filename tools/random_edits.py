"""Makes random edits and renames in the text, and compares with the same change made to the IR.

python -m tools.random_edits --edits 20000 FILE_OR_FOLDER...
"""

import argparse
import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import padopt
from padopt import Document, Editor, Operation, Value
from padopt.dialects import built_in_registry
from padopt.editing.names import renaming
from padopt.syntax.index import SYMBOL, SourceIndex
from padopt.syntax.recovery import read_tolerantly
from padopt.text.edits import apply_edits
from padopt.text.source import Source, to_byte_text
from padopt.verify.doubts import is_unwritten
from padopt.verify.tolerant import verify_tolerantly

_REFUSALS = ValueError, padopt.MlirError
_FRESH = "zz_fresh"


class _Trial:
    """One edit. `twin` is a second parse of the text, whose IR gets the change directly."""

    def __init__(self, text: str, chance: random.Random) -> None:
        self.chance = chance
        self.document, self.twin = padopt.parse(text), padopt.parse(text)
        self.editor: Editor = self.document.edit()
        self.twins = dict(zip(self.document.walk(), self.twin.walk(), strict=True))
        self.ops = [op for op in self.twins if op.parent and op.start < op.end]
        self.values = dict(zip(_values(self.document), _values(self.twin), strict=True))

    def some_op(self, is_wanted: Callable[[Operation], object] = bool) -> Operation:
        ops = [op for op in self.ops if is_wanted(op)]
        if not ops:
            raise ValueError("no op fits")
        return self.chance.choice(ops)

    def value_like(self, old: Value) -> Value:
        alike = [value for value in self.values if value.type is old.type]
        return self.chance.choice(alike if self.chance.random() < 0.8 else list(self.values))

    def set_operand(self) -> Document:
        op = self.some_op(lambda op: op.operands)
        position = self.chance.randrange(len(op.operands))
        new = self.value_like(op.operands[position])
        self.editor.set_operand(op, position, new)
        self.twins[op].operands[position] = self.values[new]
        return self.editor.apply()

    def replace_uses(self) -> Document:
        old = self.chance.choice(self.some_op(lambda op: op.operands).operands)
        new = self.value_like(old)
        self.editor.replace_uses(old, new)
        for op, position in self.values[old].uses:
            op.operands[position] = self.values[new]
        return self.editor.apply()

    def set_attribute(self) -> Document:
        op = self.some_op()
        name = self.chance.choice([*op.attributes, "my.note"])
        value = _changed(op.attribute(name, self.chance.choice([1, "a", 0.5])), self.chance)
        self.editor.set_attribute(op, name, value)
        result = self.editor.apply()
        got = list(result.walk())[list(self.twins).index(op)]
        assert _is_close(got.attribute(name, False), value), f"{name} is not {value}"
        self.twins[op].attributes.pop(name, None)
        self.twins[op].attributes.update({k: v for k, v in got.attributes.items() if k == name})
        self.rebuild_implied_body(op)
        return result

    def remove_attribute(self) -> Document:
        op = self.some_op(lambda op: op.attributes)
        name, twin = self.chance.choice(list(op.attributes)), self.twins[op]
        self.editor.set_attribute(op, name)
        del twin.attributes[name]
        twin.attributes = {
            **(twin.definition.defaults if twin.definition else {}),
            **twin.attributes,
        }
        result = self.editor.apply()
        self.rebuild_implied_body(op)
        return result

    def rebuild_implied_body(self, op: Operation) -> None:
        """A named linalg op's body follows from its attributes, such as `cast`."""
        inner = list(op.walk())[1:]
        if inner and op.name.startswith("linalg.") and all(map(is_unwritten, inner)):
            try:
                self.twin = padopt.parse(self.twin.to_text())
            except padopt.MlirError as error:
                raise AssertionError(f"the edit was made, but the IR is invalid: {error}") from None

    def erase(self) -> Document:
        op = self.some_op(lambda op: op.definition and not op.definition.terminator)
        self.editor.erase(op)
        self.block_of(op).remove(self.twins[op])
        return self.editor.apply()

    def insert(self) -> Document:
        op, is_after = self.some_op(), self.chance.random() < 0.5
        taken = [value.name.partition("#")[0] for value in self.values if value.name]
        name = self.chance.choice([f"%{_FRESH}", *self.chance.sample(taken, min(len(taken), 1))])
        text = f"{name} = arith.constant 7 : i8" + self.chance.choice(["", " // new"])
        (self.editor.insert_after if is_after else self.editor.insert_before)(op, text)
        new, block = padopt.parse(text).module.body.operations[0], self.block_of(op)
        new.parent = self.twins[op].parent
        block.insert(block.index(self.twins[op]) + is_after, new)
        return self.editor.apply()

    def rename(self) -> Document:
        index = _index(to_byte_text(self.document.text))
        if not index.entities:
            raise ValueError("nothing has a name")
        entity, other = self.chance.choices(index.entities, k=2)
        name = _FRESH if entity.kind == SYMBOL else self.chance.choice([_FRESH, "7", other.name])
        text = apply_edits(index.text, renaming(index, entity, name, _index))
        try:
            result = padopt.parse(text.encode("latin-1"))
        except padopt.MlirError as error:
            raise AssertionError(f"renaming {entity.name} to {name} gives {error}") from None
        if entity.kind == SYMBOL:  # it has verified, so what is left is to see that no more changed
            spelling = entity.name if re.fullmatch(r"[A-Za-z_][\w$.]*", entity.name) else None
            back = result.to_text(generic=True).replace(f'"{_FRESH}"', f'"{entity.name}"')
            return padopt.parse(back.replace(_FRESH, spelling or f'"{entity.name}"'))
        return result

    def block_of(self, op: Operation) -> list[Operation]:
        block = self.twins[op].parent
        assert block is not None
        return block.operations


KINDS = (
    "set_operand",
    "replace_uses",
    "set_attribute",
    "remove_attribute",
    "erase",
    "insert",
    "rename",
)


def _index(text: str) -> SourceIndex:
    (chunk,), registry = Source("", text).chunks(), built_in_registry()
    reading = read_tolerantly(chunk, registry, fragment=False)
    verify_tolerantly(reading, registry)
    return SourceIndex(chunk, reading.module)


def _values(document: Document) -> Iterator[Value]:
    for op in document.walk():
        yield from op.results
        yield from [each for r in op.regions for block in r.blocks for each in block.arguments]


def _changed(value: Any, chance: random.Random) -> Any:
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return chance.choice([0, 1, 2, 5, value])
    if isinstance(value, float):
        return chance.choice([0.0, 0.5, -2.0, 1e9, -1e39, 1e-60, -math.inf])
    if isinstance(value, list):
        return [_changed(each, chance) if chance.random() < 0.5 else each for each in value]
    return value


def _is_close(got: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return len(got) == len(wanted) and all(map(_is_close, got, wanted))
    if isinstance(wanted, float):
        return math.isclose(got, wanted, rel_tol=0.5) or (math.isnan(got) and math.isnan(wanted))
    return bool(got == wanted) or repr(got) == repr(wanted)


def _generic(document: Document) -> str:
    """A module that is left alone in a text becomes its root."""
    root = document.module
    while [op.name for op in root.body.operations] == [root.name] and not root.attributes:
        (root,) = root.body.operations
    document.module, root.parent = root, None
    return document.to_text(generic=True)


def try_edits(texts: Iterable[str], edits: int, seed: int) -> tuple[Counter[str], list[str]]:
    """How many edits of each kind were right or refused, and a report of each other one."""
    valid = []
    for text in texts:
        try:
            padopt.parse(text)
        except padopt.MlirError:
            continue
        valid.append(text)
    counts: Counter[str] = Counter()
    wrong = []
    for number in range(edits):
        chance = random.Random(f"{seed} {number}")
        text, kind = chance.choice(valid), chance.choice(KINDS)
        trial = _Trial(text, chance)
        try:
            try:
                result = getattr(trial, kind)()
            except _REFUSALS:
                counts[f"{kind} refused"] += 1
                continue
            assert _generic(result) == _generic(trial.twin), f"the IR differs:\n{result.text}"
            counts[f"{kind} right"] += 1
        except Exception as error:
            wrong.append(f"edit {number}, {kind}: {type(error).__name__}: {error}\nin:\n{text}")
    return counts, wrong


def parts_of(paths: Iterable[Path]) -> Iterator[str]:
    for path in paths:
        for file in sorted(path.rglob("*.mlir")) if path.is_dir() else [path]:
            yield from file.read_text("utf-8", "surrogateescape").split("// -----")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--edits", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    counts, wrong = try_edits(parts_of(options.paths), options.edits, options.seed)
    print(*wrong, *(f"{count:6} {label}" for label, count in sorted(counts.items())), sep="\n")
    print(f"{len(wrong):6} wrong")
    return bool(wrong)


if __name__ == "__main__":
    raise SystemExit(main())
