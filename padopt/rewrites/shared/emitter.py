"""Emits the ops that take the place of one op, and folds what is known without a run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from padopt.dialects.arith.operators import INTEGER_TESTS, PREDICATES
from padopt.dialects.shared.mixed import set_mixed_operands
from padopt.ir import Attribute, Block, Operation, Region, Type, Value
from padopt.ir.attributes import FALSE, TRUE, IntegerAttr
from padopt.ir.builder import constant_integer
from padopt.ir.types import DYNAMIC, I1, INDEX, MemRefType, RankedType, wrap
from padopt.meaning import sole_step
from padopt.meaning.scalars import FUNCTIONS, apply
from padopt.meaning.steps import Elementwise
from padopt.schema import Registry

Index = int | Value
Condition = bool | Value


def known(index: Index) -> Index:
    """The number, if the value is a constant."""
    number = constant_integer(index) if isinstance(index, Value) else index
    return index if number is None else number


class Emitter:
    """Every op gets the position and location of `origin`. `ops` is what has been emitted."""

    def __init__(
        self, registry: Registry, origin: Operation, replacements: dict[Value, Value]
    ) -> None:
        self._registry = registry
        self.origin = origin
        self.ops: list[Operation] = []
        self._replacements = replacements
        self._open_blocks: list[Block] = []
        self._constants: dict[Attribute, Value] = {}

    # Ops and regions

    def append(self, op: Operation) -> Operation:
        if self._open_blocks:
            return self._open_blocks[-1].append(op)
        self.ops.append(op)
        return op

    def op(
        self,
        name: str,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        regions: Sequence[Region] = (),
        attributes: Mapping[str, Attribute] = {},
    ) -> Operation:
        op = self._registry.create(name, self.origin.offset, operands, types, attributes, regions)
        op.location = self.origin.location
        return self.append(op)

    @contextmanager
    def inside(self, block: Block) -> Iterator[Region]:
        """Emit into a new block, and give the region that holds it."""
        for argument in block.arguments:
            argument.offset, argument.location = self.origin.offset, self.origin.location
        self._open_blocks.append(block)
        yield Region([block])
        self._open_blocks.pop()

    def inline(self, block: Block, arguments: Sequence[Index]) -> Value:
        """Move a block's ops here, and give the value that it yields."""
        used = {value for op in block.operations for user in op.walk() for value in user.operands}
        for parameter, argument in zip(block.arguments, arguments, strict=False):
            if parameter in used:
                self._replacements[parameter] = self.index(argument)
        for op in block.operations[:-1]:
            self.append(op)
        return block.operations[-1].operands[0]

    def when(self, condition: Condition, emit: Callable[[], object]) -> None:
        if isinstance(condition, Value):
            with self.inside(Block()) as then:
                emit()
                self.op("scf.yield")
            self.op("scf.if", [condition], regions=[then, Region()])
        elif condition:
            emit()

    def choose(
        self, condition: Condition, then: Callable[[], Value], otherwise: Callable[[], Value]
    ) -> Value:
        """The value of one branch. The other doesn't run."""
        if not isinstance(condition, Value):
            return then() if condition else otherwise()
        regions = []
        for branch in (then, otherwise):
            with self.inside(Block()) as region:
                self.op("scf.yield", [value := branch()])
            regions.append(region)
        return self.op("scf.if", [condition], [value.type], regions).result

    def loops(self, sizes: Sequence[Index], emit: Callable[[list[Value]], object]) -> None:
        """A nest of loops from 0, whose body `emit` makes from the induction variables."""

        def nest(outer: list[Value]) -> None:
            if len(outer) == len(sizes):
                emit(outer)
                return
            bounds = self.indices([0, sizes[len(outer)], 1])
            with self.inside(block := Block([INDEX])) as body:
                nest(outer + block.arguments)
                self.op("scf.yield")
            self.op("scf.for", bounds, regions=[body])

        nest([])

    # Scalars

    def constant(self, attribute: Attribute, type_: Type) -> Value:
        """One op for each constant, outside the open regions so that all of them can use it."""
        if attribute not in self._constants:
            open_blocks, self._open_blocks = self._open_blocks, []
            op = self.op("arith.constant", types=[type_], attributes={"value": attribute})
            self._constants[attribute] = op.result
            self._open_blocks = open_blocks
        return self._constants[attribute]

    def index(self, index: Index) -> Value:
        if isinstance(index, Value):
            return index
        return self.constant(IntegerAttr(wrap(index), INDEX), INDEX)

    def indices(self, indices: Iterable[Index]) -> list[Value]:
        return [self.index(index) for index in indices]

    def boolean(self, condition: Condition) -> Value:
        if isinstance(condition, Value):
            return condition
        return self.constant(TRUE if condition else FALSE, I1)

    def compute(self, name: str, a: Index, b: Index) -> Index:
        """`arith.<name>` on two indices."""
        left, right = known(a), known(b)
        op = self._registry.create(f"arith.{name}", 0, [Value(INDEX, None)] * 2, [INDEX], {}, ())
        step = sole_step(op, Elementwise)
        assert step is not None
        if isinstance(left, int) and isinstance(right, int):
            folded = apply(step.function, [left, right], INDEX, INDEX)
            if isinstance(folded, int):
                return folded
        if right == step.function.right_identity(INDEX):
            return a
        if left == 0 and name == "addi":
            return b
        return self.op(op.name, self.indices([a, b]), [INDEX]).result

    def sum(self, *terms: Index) -> Index:
        """The known terms are added up first."""
        total: Index = 0
        for term in sorted(map(known, terms), key=lambda term: isinstance(term, Value)):
            total = self.compute("addi", term, total) if total != 0 else term
        return total

    def compare(self, predicate: str, a: Index, b: Index) -> Condition:
        left, right = known(a), known(b)
        number = PREDICATES["arith.cmpi"].enum.cases[predicate]
        left, right = (0, 0) if a is b else (left, right)
        if isinstance(left, int) and isinstance(right, int):
            return bool(apply(FUNCTIONS[INTEGER_TESTS[number]], [left, right], INDEX, I1))
        attributes = {"predicate": IntegerAttr(number)}
        return self.op("arith.cmpi", self.indices([a, b]), [I1], (), attributes).result

    def all_of(self, conditions: Sequence[Condition]) -> Condition:
        unknown = [condition for condition in conditions if isinstance(condition, Value)]
        if not unknown or not all(conditions):
            return all(conditions)
        total = unknown[0]
        for condition in unknown[1:]:
            total = self.op("arith.andi", [total, condition], [I1]).result
        return total

    def negation(self, condition: Condition) -> Condition:
        if not isinstance(condition, Value):
            return not condition
        return self.op("arith.xori", [condition, self.boolean(True)], [I1]).result

    def select(self, condition: Condition, a: Value, b: Value) -> Value:
        if not isinstance(condition, Value):
            return a if condition else b
        return self.op("arith.select", [condition, a, b], [a.type]).result

    # Tensors and memrefs

    def size(self, shaped: Value, dim: int) -> Index:
        type_ = shaped.type_as(RankedType)
        if type_.shape[dim] != DYNAMIC:
            return type_.shape[dim]
        return self.op(f"{_dialect_of(type_)}.dim", [shaped, self.index(dim)], [INDEX]).result

    def sizes(self, shaped: Value) -> list[Index]:
        return [self.size(shaped, dim) for dim in range(shaped.type_as(RankedType).rank)]

    def cast(self, shaped: Value, type_: Type) -> Value:
        if shaped.type is type_:
            return shaped
        return self.op(f"{_dialect_of(type_)}.cast", [shaped], [type_]).result

    def slice(
        self,
        name: str,
        leading: Sequence[Value],
        type_: Type,
        offsets: Sequence[Index],
        sizes: Sequence[Index],
        strides: Sequence[Index] = (),
    ) -> Value:
        """A slice op, by default with strides of 1."""
        strides = strides or [1] * len(sizes)
        op = self.op(name, types=[type_])
        set_mixed_operands(op, leading, offsets=offsets, sizes=sizes, strides=strides)
        return op.result

    def fill(self, value: Value, shaped: Value) -> Operation:
        with self.inside(block := Block([value.type, value.type])) as body:
            self.op("linalg.yield", block.arguments[:1])
        types = [] if isinstance(shaped.type, MemRefType) else [shaped.type]
        op = self.op("linalg.fill", types=types, regions=[body])
        op.set_operand_groups([value], [shaped])
        return op

    def pad(
        self,
        source: Value,
        type_: RankedType,
        low: Sequence[Index],
        high: Sequence[Index],
        value: Value,
    ) -> Value:
        with self.inside(Block([INDEX] * type_.rank)) as body:
            self.op("tensor.yield", [value])
        op = self.op("tensor.pad", types=[type_], regions=[body])
        set_mixed_operands(op, [source], low=low, high=high)
        return op.result


def _dialect_of(type_: Type) -> str:
    return "memref" if isinstance(type_, MemRefType) else "tensor"
