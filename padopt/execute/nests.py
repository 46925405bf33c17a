"""Which loops over memory can run as lanes.

A loop can if its iterations touch different elements of each buffer that it writes, or if all they
share is one accumulation. Whether two memrefs overlap is left for the run to check.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from padopt.execute.bodies import Accumulation, accumulation, is_lanewise, only_step
from padopt.ir import Operation, Value
from padopt.ir.affine import ADD, CEILDIV, FLOORDIV, MOD, MUL, AffineMap, evaluate
from padopt.ir.builder import constant_integer
from padopt.ir.types import INDEX

LOADS, STORES = ("memref.load", "affine.load"), ("memref.store", "affine.store")
_LOOPS = ("scf.for", "scf.parallel", "affine.for", "affine.parallel")

Form = frozenset[tuple[Any, int]]
"""A sum of atoms, each with its factor. An atom is 1, a `Value`, or a kind and two forms."""


class Plan(NamedTuple):
    """`wide` says of each induction variable whether it can be an axis.

    A fold can do the work of `store`, and of all of `carried` if that is not empty.
    """

    wide: list[bool]
    stored: Sequence[Value] = ()
    accessed: Sequence[Value] = ()
    store: tuple[Operation, Accumulation] | None = None
    carried: Sequence[Accumulation] = ()
    is_innermost: bool = True


def memref_of(access: Operation) -> Value:
    return access.operands[access.name in STORES]


def induction_variables(loop: Operation) -> list[Value]:
    return loop.body.arguments[:1] if loop.name.endswith(".for") else loop.body.arguments


def _form(term: Form | int) -> Form:
    return frozenset([(1, term)] if term else []) if isinstance(term, int) else term


def _add(a: Form | int, b: Form | int) -> Form:
    total = dict(_form(a))
    for atom, factor in _form(b):
        total[atom] = total.get(atom, 0) + factor
    return frozenset([(atom, factor) for atom, factor in total.items() if factor])


def _opaque(kind: str) -> Callable[[Form | int, Form | int], Form]:
    return lambda a, b: frozenset([((kind, _form(a), _form(b)), 1)])


def _multiply(a: Form | int, b: Form | int) -> Form:
    for scale, other in (dict(_form(a)), _form(b)), (dict(_form(b)), _form(a)):
        if scale.keys() <= {1}:
            return _add(0, frozenset([(atom, factor * scale.get(1, 0)) for atom, factor in other]))
    return _opaque(MUL)(a, b)


_OPERATORS = {ADD: _add, MUL: _multiply} | {k: _opaque(k) for k in (MOD, FLOORDIV, CEILDIV)}
_FUNCTIONS: dict[str, Callable[[Form, Form], Form]] = {
    "add": _add,
    "mul": _multiply,
    "sub": lambda a, b: _add(a, _multiply(b, -1)),
}


def _subscripts(accesses: Iterable[Operation]) -> dict[Operation, list[Form]]:
    def mapped(op: Operation, operands: list[Value]) -> list[Form]:
        forms = [form_of(value) for value in operands]
        map_ = op.optional_attr("map", AffineMap)
        if map_ is None:
            return forms
        dims, symbols = forms[: map_.dims], forms[map_.dims :]
        return [_form(evaluate(expr, dims, symbols, _OPERATORS)) for expr in map_.results]

    @cache
    def form_of(value: Value) -> Form:
        op = value.defining_op
        if (number := constant_integer(value)) is not None:
            return _form(number)
        if op is not None and op.name == "affine.apply":
            return mapped(op, op.operands)[0]
        step = only_step(op) if value.type is INDEX else None
        if op is not None and step is not None and step.function.name in _FUNCTIONS:
            return _FUNCTIONS[step.function.name](*map(form_of, op.operands))
        return frozenset([(value, 1)])

    return {op: mapped(op, op.operands[1 + (op.name in STORES) :]) for op in accesses}


def _involves(form: Iterable[tuple[Any, int]], values: set[Value]) -> bool:
    return any(
        _involves(atom[1] | atom[2], values) if isinstance(atom, tuple) else atom in values
        for atom, _ in form
    )


def _reached(seeds: Iterable[Value], ops: list[Operation]) -> set[Value]:
    """The values that may change with the seeds, or with memory."""
    found = set(seeds)
    for op in ops:
        if op.regions or op.name in LOADS or not found.isdisjoint(op.operands):
            found.update(op.results)
    return found


def _tells_apart(forms: Iterable[Form], variable: Value, changing: set[Value]) -> bool:
    """Whether these subscripts of one dimension are all the same, and differ by iteration."""
    form, *others = set(forms)
    rest = dict(form)
    return not others and bool(rest.pop(variable, 0)) and not _involves(rest.items(), changing)


def _accumulating_store(
    subscripts: dict[Operation, list[Form]],
) -> tuple[Operation, Accumulation] | None:
    """The nest's only store, if it adds to the element that the only other access has loaded."""
    stores = [op for op in subscripts if op.name in STORES]
    if len(stores) != 1 or (block := stores[0].parent) is None:
        return None
    (store,) = stores
    loads = [op for op in subscripts if op is not store and memref_of(op) is memref_of(store)]
    if len(loads) != 1 or loads[0].parent is not block or subscripts[store] != subscripts[loads[0]]:
        return None
    found = accumulation(block, loads[0].result, store.operands[0])
    return found and (store, found._replace(absorbed=[*found.absorbed, loads[0], store]))


def plan_of(loop: Operation, inner_plan: Callable[[Operation], Plan]) -> Plan:
    variables, body = induction_variables(loop), loop.body
    if not is_lanewise(body) or (loop.results and not loop.name.endswith(".for")):
        return Plan([False] * len(variables))
    ops = list(loop.walk())[1:]
    subscripts = _subscripts([op for op in ops if op.name in LOADS + STORES])
    stored = list({memref_of(op): None for op in subscripts if op.name in STORES})
    accessed = list({memref_of(op): None for op in subscripts})
    pairs = zip(body.arguments[len(variables) :], body.operations[-1].operands, strict=False)
    carried = [found for pair in pairs if (found := accumulation(body, *pair))]
    if len(carried) != len(loop.results) or any(v.shape is not None for v in loop.results):
        return Plan([False] * len(variables))
    inner = [v for op in ops for r in op.regions for block in r.blocks for v in block.arguments]
    store = _accumulating_store(subscripts)
    between = [] if store is None else list(iter(store[0].ancestors().__next__, loop))
    can_fold = store is not None and all(
        op.name in _LOOPS and not op.results and all(inner_plan(op).wide) for op in between
    )
    wide = [False] * len(variables)
    for position, variable in reversed(list(enumerate(variables))):
        changing = _reached([*variables[position:], *inner], ops)
        wide[position] = all(
            any(
                _tells_apart(forms, variable, changing)
                for forms in zip(
                    *[s for op, s in subscripts.items() if memref_of(op) is memref], strict=True
                )
            )
            for memref in stored
        )
        if store is not None and can_fold and not wide[position]:
            own = _reached([variable], ops)
            wide[position] = not any(_involves(form, own) for form in subscripts[store[0]])
        can_fold = can_fold and wide[position]
    is_innermost = not any(op.name in _LOOPS for op in ops)
    return Plan(wide, stored, accessed, None if between else store, carried, is_innermost)
