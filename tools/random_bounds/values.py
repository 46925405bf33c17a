"""Random indices and conditions, with the meaning of 64-bit machine arithmetic."""

import operator
from collections.abc import Callable

from tools.random_bounds.program import Program, affine_expression, dim_list

Binary = Callable[[int, int], int]


def _signed(number: int, bits: int = 64) -> int:
    return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def _unsigned(function: Binary) -> Binary:
    return lambda a, b: function(a % 2**64, b % 2**64)


def _towards_zero(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_OF_ANY: dict[str, Binary] = {
    "addi": operator.add,
    "subi": operator.sub,
    "minsi": min,
    "maxsi": max,
    "minui": _unsigned(min),
}
_OF_POSITIVE_CONSTANT: dict[str, Binary] = {
    "muli": operator.mul,
    "divsi": _towards_zero,
    "remsi": lambda a, b: a - b * _towards_zero(a, b),
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "divui": _unsigned(operator.floordiv),
    "remui": _unsigned(operator.mod),
    "andi": operator.and_,
    "xori": operator.xor,
    "shli": operator.lshift,
    "shrsi": operator.rshift,
}
_ORDERS: dict[str, Binary] = {name: getattr(operator, name) for name in ("lt", "le", "gt", "ge")}
_PREDICATES: dict[str, Binary] = {
    "eq": operator.eq,
    "ne": operator.ne,
    **{f"s{name}": order for name, order in _ORDERS.items()},
    **{f"u{name}": _unsigned(order) for name, order in _ORDERS.items()},
}


def operand(program: Program) -> str:
    """A value in scope, recent ones first, or a constant."""
    random = program.random
    if program.names and random.random() < 0.8:
        return random.choice(program.names[-random.choice([1, 2, 4, 8]) :])
    return program.constant(random.randint(-1, 9))


def index(program: Program) -> str:
    random = program.random
    kind = random.choice(["plain"] * 3 + ["any", "constant", "affine"] * 3 + ["select", "narrow"])
    a = operand(program)
    if kind == "plain":
        return a
    if kind == "affine":
        return _affine(program)
    if kind == "narrow":
        narrow = program.define(f"arith.index_cast {a} : index to i8", lambda r: _signed(r[a], 8))
        return program.define(
            f"arith.index_castui {narrow} : i8 to index", lambda r: r[narrow] % 256
        )
    b = operand(program) if kind != "constant" else program.constant(random.randint(1, 4))
    if kind == "select":
        flag = condition(program)
        text = f"arith.select {flag}, {a}, {b} : index"
        return program.define(text, lambda run: run[a] if run[flag] else run[b])
    name, function = random.choice([*(_OF_ANY if kind == "any" else _OF_POSITIVE_CONSTANT).items()])
    text = f"arith.{name} {a}, {b} : index"
    return program.define(text, lambda run: _signed(function(run[a], run[b])))


def _affine(program: Program) -> str:
    random = program.random
    operands = [operand(program) for _ in range(random.randint(1, 2))]
    name, pick = random.choice([("apply", min), ("apply", min), ("min", min), ("max", max)])
    results = [affine_expression(random, len(operands)) for _ in range(1 if name == "apply" else 2)]
    map_ = f"({dim_list(len(operands))}) -> ({', '.join(text for text, _ in results)})"
    return program.define(
        f"affine.{name} affine_map<{map_}>({', '.join(operands)})",
        lambda run: _signed(pick(f(*[run[each] for each in operands]) for _, f in results)),
    )


def condition(program: Program) -> str:
    random = program.random
    if random.random() < 0.15:
        p, q = condition(program), condition(program)
        name = random.choice(["and", "or", "xor"])
        function: Binary = getattr(operator, f"__{name}__")
        return program.define(f"arith.{name}i {p}, {q} : i1", lambda run: function(run[p], run[q]))
    a = index(program) if random.random() < 0.4 else operand(program)
    b = operand(program) if random.random() < 0.4 else program.constant(random.randint(0, 12))
    predicate, test = random.choice([*_PREDICATES.items()])
    text = f"arith.cmpi {predicate}, {a}, {b} : index"
    return program.define(text, lambda run: int(test(run[a], run[b])))
