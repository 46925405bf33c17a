"""Actions for affine expressions, maps and sets."""

from padopt.ir import Attribute
from padopt.ir.affine import AffineExpr, AffineMap, AffineSet, Constant, Dim, Symbol
from padopt.syntax.lalr.rules import action
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Malformed

Constraint = tuple[AffineExpr, bool]


@action
def affine_inputs(reader: Reader, dims: list[str], symbols: list[str] | None) -> tuple[int, int]:
    reader.affine_names = {}
    reader.affine_operands = None
    for kind, names in ((Dim, dims), (Symbol, symbols or [])):
        for position, name in enumerate(names):
            if name in reader.affine_names:
                raise Malformed(f"redefinition of identifier '{name}'")
            reader.affine_names[name] = kind(position)
    return len(dims), len(symbols or ())


@action
def affine_map(reader: Reader, inputs: tuple[int, int], *results: AffineExpr) -> Attribute:
    return reader.remember(AffineMap(*inputs, results))


@action
def affine_set(reader: Reader, inputs: tuple[int, int], *constraints: Constraint) -> Attribute:
    return AffineSet(*inputs, constraints or ((Constant(0), True),))


@action
def at_least(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, False


@action
def at_most(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return rhs - lhs, False


@action
def equal_to(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> Constraint:
    return lhs - rhs, True


@action
def affine_add(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs + rhs


@action
def affine_subtract(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs - rhs


@action
def affine_multiply(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    if lhs.has_dims and rhs.has_dims:
        raise Malformed(
            "non-affine expression: at least one of the multiply operands "
            "has to be either a constant or symbolic"
        )
    return lhs * rhs


def _divisor(rhs: AffineExpr, operator: str) -> AffineExpr:
    if rhs.has_dims:
        raise Malformed(
            f"non-affine expression: right operand of {operator} "
            "has to be either a constant or symbolic"
        )
    return rhs


@action
def affine_floordiv(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs // _divisor(rhs, "floordiv")


@action
def affine_ceildiv(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs.ceildiv(_divisor(rhs, "ceildiv"))


@action
def affine_mod(reader: Reader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return lhs % _divisor(rhs, "mod")


@action
def affine_negate(reader: Reader, operand: AffineExpr) -> AffineExpr:
    return -operand


@action
def affine_constant(reader: Reader, value: int) -> AffineExpr:
    return Constant(value)


@action
def affine_name(reader: Reader, name: str) -> AffineExpr:
    if name not in reader.affine_names or reader.affine_operands is not None:
        raise Malformed("use of undeclared identifier")
    return reader.affine_names[name]


def _operand(reader: Reader, ref: Ref, kind: type[Dim] | type[Symbol]) -> AffineExpr:
    """An op that takes SSA names in expressions sets `affine_operands` to {} before them."""
    operands = reader.affine_operands
    if operands is None:
        raise Malformed("unexpected ssa identifier")
    group, numbered = ref[0].partition("#")[:2]
    if known := operands.get(group):
        # mlir-opt looks a name up without its result number, and then fails or misreads.
        if numbered or known[1][0] not in (group, f"{group}#0"):
            raise Malformed(f"one map can name the results of '{group}' by number only once")
        return known[0]
    position = 0
    for leaf, _ in reversed(operands.values()):
        if isinstance(leaf, kind):
            position = leaf.position + 1
            break
    operands[group] = known = kind(position), ref
    return known[0]


@action
def affine_dim_value(reader: Reader, ref: Ref) -> AffineExpr:
    return _operand(reader, ref, Dim)


@action
def affine_symbol_value(reader: Reader, ref: Ref) -> AffineExpr:
    return _operand(reader, ref, Symbol)
