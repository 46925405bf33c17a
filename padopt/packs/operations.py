"""Turns a pack's entry for an op into a row."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from padopt.ir.attributes import DenseArrayAttr
from padopt.packs.configured import Configured, directives_in, misfit
from padopt.packs.directives import DIRECTIVES
from padopt.packs.pack import Corrupt, Entry, checked
from padopt.packs.rules import block_count_check, rule_check
from padopt.packs.supplements import supplement_for
from padopt.packs.values import Values
from padopt.schema import (
    ANY_NUMBER,
    ONE,
    OPTIONAL,
    UNKNOWN_SYNTAX,
    VARIADIC,
    Check,
    OpDef,
    TypeConstraint,
)
from padopt.schema.effects import Effects
from padopt.syntax.formats.language import FormatError, PastLimit
from padopt.syntax.formats.operations import compile_format

_ARITIES = {None: ONE, "optional": OPTIONAL, "variadic": VARIADIC}


def learned_op(name: str, entry: Entry, values: Values) -> OpDef:
    """Its format is not yet compiled. Raises `Corrupt`."""
    operands, results = (_groups(entry, key, values) for key in ("operands", "results"))
    attributes = {
        row[0]: values.attribute_constraint(checked(row[1], str, "an attribute"))
        for row in entry.rows("attributes", 2)
    }
    for constraint in (*operands.values(), *results.values()):
        sizes = attributes.get(constraint.segments or "")
        if constraint.segments and not (sizes and sizes.kind is DenseArrayAttr):
            raise Corrupt("the sizes of a group's lists have no attribute")
    regions: dict[str, int] = {}
    checks: list[Check] = []
    for place, (region, least, most, *_) in enumerate(entry.rows("regions", 3)):
        if not (isinstance(least, int) and isinstance(most, int | None)):
            raise Corrupt("a region is malformed")
        regions[region] = least if least == most else ANY_NUMBER
        if least != most and (least or most is not None):
            checks.append(block_count_check(place, region, least, most))
    names = {*operands, *results, *attributes}
    checks += filter(None, [rule_check(row, names, values) for row in entry.rows("rules", 5)])
    traits, successors = frozenset(entry.strings("traits")), entry.strings("successors")
    if ("variadic_regions" in traits and not regions) or (
        "variadic_successors" in traits and not successors
    ):
        raise Corrupt("a trait doesn't fit the op")
    definition = OpDef(
        name,
        entry.get("format", str)
        if "format" in entry.fields
        else UNKNOWN_SYNTAX
        if "syntax" in entry.fields
        else None,
        directives=DIRECTIVES,
        operands=operands,
        results=results,
        attributes=attributes,
        regions=regions,
        successors=successors,
        traits=traits,
        effects=_effects(entry, operands),
        parents=entry.strings("parents"),
        implicit_terminator=entry.get("terminator", str) or None,
        default_dialect=entry.get("default-dialect", str),
        learned=True,
        checks=checks,
    )
    if (
        entry.get("syntax", str) == "function"
        and len(regions) == 1
        and "function_type" in attributes
    ):
        _make_function(definition)
    elif entry.get("syntax", str) == "constant" and len(attributes) == len(results) == 1:
        from padopt.packs.usual_forms import USUAL_CONSTANT

        definition.at_cursor = USUAL_CONSTANT
    if supplement := supplement_for(name):
        supplement.prepare(definition, values.registry)
    return definition


def _groups(entry: Entry, key: str, values: Values) -> dict[str, TypeConstraint]:
    groups = {}
    for name, constraint, arity, segments, *_ in entry.rows(key, 4):
        if arity not in tuple(_ARITIES) or not isinstance(segments, str | None):
            raise Corrupt(f"'{key}' is malformed")
        found = values.type_constraint(checked(constraint, str, f"'{key}'"))
        groups[name] = found._replace(arity=_ARITIES[arity], segments=segments)
    return groups


def _effects(entry: Entry, operands: Mapping[str, TypeConstraint]) -> Effects | None:
    if "effects" not in entry.fields:
        return None
    effects = entry.entry("effects")
    groups = [effects.strings(key) for key in ("reads", "writes", "frees")]
    if not all(name in operands for names in groups for name in names):
        raise Corrupt("an effect names no operand")
    other = effects.get("other", bool)
    return Effects(
        reads=groups[0],
        writes=groups[1],
        frees=groups[2],
        other=other,
        may_stop=other,  # an assertion is declared as just such an effect
        recursive=effects.get("recursive", bool),
        speculatable=effects.get("speculatable", bool),
    )


def _make_function(definition: OpDef) -> None:
    from padopt.dialects.func.function import FUNCTION_TYPE, check_function
    from padopt.packs.usual_forms import USUAL_FUNCTION

    definition.syntax = definition.at_cursor = USUAL_FUNCTION
    definition.attributes = {**definition.attributes, "function_type": FUNCTION_TYPE}
    definition.checks = [*definition.checks, check_function]


def try_format(definition: OpDef, text: str, allow_gaps: bool = False) -> FormatError | None:
    """Give the op this format, or say why it can't have it. One with gaps stays unknown."""
    try:
        definition.at_cursor = compile_format(definition, text, allow_gaps)
    except FormatError as problem:
        return problem
    definition.syntax = UNKNOWN_SYNTAX if allow_gaps else text
    return None


def settle_syntax(definition: OpDef, configured: Configured) -> OpDef:
    """The first that fits of: the format configured for its name, its own, its supplement, a
    format configured for a pattern, and its own with gaps.
    """
    name, declared = definition.name, definition.syntax
    definition.directives = {**definition.directives, **configured.directives_for(name)}
    if name in configured.formats:
        problem = try_format(definition, configured.formats[name])
        complaint = f"the format in the configuration doesn't fit: {problem}"
        return broken_op(name, complaint) if problem else definition
    problem = None
    if isinstance(declared, str) and definition.at_cursor is None:
        if isinstance(problem := try_format(definition, declared), PastLimit):
            return broken_op(name, f"its format is refused: {problem}")
        definition.syntax = UNKNOWN_SYNTAX if problem else declared
    if definition.syntax is UNKNOWN_SYNTAX and definition.learned:
        _try_supplement(definition)
    for pattern, text in configured.formats.items():
        if definition.syntax is UNKNOWN_SYNTAX and fnmatchcase(name, pattern):
            try_format(definition, text)
    if definition.syntax is UNKNOWN_SYNTAX and isinstance(declared, str):
        problem = try_format(definition, declared, allow_gaps=True)
        used = directives_in(declared)
        bound = [each for each in configured.directives_for(name) if each in used]
        if problem and bound:
            return broken_op(name, misfit(bound[0], problem))
    return definition


def _try_supplement(definition: OpDef) -> None:
    supplement = supplement_for(definition.name)
    syntax = supplement.ops.get(definition.name.partition(".")[2]) if supplement else None
    if isinstance(syntax, str):
        try_format(definition, syntax)
    elif syntax and (written := syntax.syntax_for(definition)):
        definition.syntax = definition.at_cursor = written


def broken_op(name: str, complaint: str) -> OpDef:
    """Stands in for an op that can't be defined, and says so wherever it is used."""
    definition = OpDef(name, None, learned=True)
    definition.refusal = f"'{name}' can't be read: {complaint}"
    return definition
