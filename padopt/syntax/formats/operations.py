"""Compiles an op's format string into its reader and its printer."""

from collections.abc import Sequence
from itertools import pairwise

from padopt.ir import Attribute, Operation, Region
from padopt.ir.attributes import UNIT
from padopt.ir.operation import RESULT_SEGMENT_SIZES, SEGMENT_SIZES, segment_sizes
from padopt.schema import Handwritten, OpDef
from padopt.schema.traits import VARIADIC_REGIONS, VARIADIC_SUCCESSORS
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats import language
from padopt.syntax.formats.directives import UNKNOWN, Unreadable, find_directive, print_generic
from padopt.syntax.formats.groups import Custom, Flag, Group, Literal, Oilist, Space, printers_of
from padopt.syntax.formats.inference import Inference
from padopt.syntax.formats.language import Element, FormatError, Spacing, parse_format
from padopt.syntax.formats.parts import (
    ALL,
    ALL_OPERANDS,
    ALL_RESULTS,
    Attr,
    AttrDict,
    Found,
    Operands,
    Part,
    PropDict,
    Regions,
    Signature,
    Successors,
    Types,
    ValueGroup,
    Variable,
)
from padopt.syntax.printer import Printer

_ALL_OF = {"operands": ALL_OPERANDS, "results": ALL_RESULTS}


class Formatted(Handwritten):
    format: "OpFormat"


def compile_format(definition: OpDef, text: str, allow_gaps: bool = False) -> Formatted:
    """A gap is a part that is C++. Raises `FormatError`."""
    compiled = OpFormat(definition, text, allow_gaps)
    # Giving up halfway would print nested regions again at each depth.
    if compiled.gaps and definition.regions:
        syntax = Formatted(compiled.read, print_generic)
    else:
        syntax = Formatted(compiled.read, compiled.print)
    syntax.format = compiled
    return syntax


class OpFormat:
    """`gaps` names the parts that are C++."""

    def __init__(self, definition: OpDef, text: str, allow_gaps: bool) -> None:
        compiler = _Compiler(definition, allow_gaps)
        self.gaps = compiler.gaps
        self.definition = definition
        self.parts = compiler.sequence(parse_format(text, definition.directives), in_group=False)
        compiler.finish()
        self.readers = [part.read for part in self.parts if not isinstance(part, Space)]
        self.printers = printers_of(self.parts)
        takes_all = ALL_OPERANDS in compiler.operands
        self.inference = Inference(definition, compiler.typed | compiler.attributes, takes_all)
        self.counts_operands = definition.segmented and not takes_all
        self._list_sizes = [c.segments for c in definition.operands.values() if c.segments]

    def read(self, cursor: Cursor, op: Operation) -> None:
        found, definition = Found(op), self.definition
        for read in self.readers:
            read(cursor, found)
        for name in self._list_sizes:  # of lists in a group that was left out
            op.attributes.setdefault(name, segment_sizes())
        self.inference.set_operands(cursor, found)
        if self.counts_operands:
            sizes = [len(found.refs.get(name, ())) for name in definition.operands]
            op.attributes[SEGMENT_SIZES] = segment_sizes(*sizes)
        if found.dictionary:
            op.update_attributes(found.dictionary.entries)
        if definition.segments:
            op.fill_in_segment_sizes()
        if definition.regions:
            op.set_regions(*self._regions(found))
        if found.successors:
            names = ALL, *definition.successors
            op.successors = [block for name in names for block in found.successors.get(name, ())]
        sizes = self.inference.set_results(cursor, found)
        if sizes and RESULT_SEGMENT_SIZES in definition.segments:
            op.attributes[RESULT_SEGMENT_SIZES] = segment_sizes(*sizes)

    def _regions(self, found: Found) -> list[Region]:
        if ALL in found.regions:
            return found.regions[ALL]
        required = self.definition.least_counts[0]
        return [
            region
            for place, name in enumerate(self.definition.regions)
            for region in found.regions.get(name) or [Region()] * (place < required)
        ]

    def print(self, p: Printer, op: Operation) -> str:
        text = ""
        for print_ in self.printers:
            text += print_(p, op)
        return text


class _Compiler:
    def __init__(self, definition: OpDef, allow_gaps: bool) -> None:
        self.definition = definition
        self.gaps: list[str] = []
        self._allow_gaps = allow_gaps
        self.spacing = Spacing()
        self.operands: set[str] = set()
        self.typed: set[str] = set()
        self.attributes: set[str] = set()
        self.regions: set[str] = set()
        self._not_in_dictionary: set[str] = set()
        self._has_dictionary = self._has_properties = False

    def finish(self) -> None:
        definition = self.definition
        if not self._has_dictionary:
            raise FormatError("it needs 'attr-dict'")
        for names, bound in (
            (definition.operands, self.operands),
            (definition.regions, self.regions),
        ):
            for name in names:
                if bound.isdisjoint((name, ALL, ALL_OPERANDS)):
                    raise FormatError(f"it leaves out '${name}'")
        self.attributes.update([c.segments for c in definition.operands.values() if c.segments])
        self._not_in_dictionary.update(self.attributes)
        if self._has_properties:
            self._not_in_dictionary.update(definition.attributes)
        if ALL_OPERANDS not in self.operands:
            self._not_in_dictionary.update(definition.segments.keys() & {SEGMENT_SIZES})
        if ALL_RESULTS not in self.typed:
            self._not_in_dictionary.update(definition.segments.keys() & {RESULT_SEGMENT_SIZES})

    def sequence(self, elements: Sequence[Element], in_group: bool = True) -> list[Part]:
        parts = [self._part(element, in_group) for element in elements]
        for before, part in pairwise(parts):
            first = before.first if isinstance(before, Group) else before
            may_be_absent = isinstance(first, Regions) and (first.is_list or first is not before)
            if isinstance(part, AttrDict) and not part.keyword and may_be_absent:
                part.region_before = before
        return parts

    def _part(self, element: Element, in_group: bool) -> Part:
        kind, text = element.kind, element.text
        if kind == language.LITERAL:
            return Literal(text, self.spacing.literal(text))
        if kind == language.SPACE:
            self.spacing.space(text)
            return Space(text)
        if kind == language.GROUP:
            return self._group(element)
        if kind == language.OILIST:
            return Oilist([self._clause(clause) for clause in element.parts])
        if kind == language.CALL and text.startswith(("attr-dict", "prop-dict")):
            self.spacing.after_punctuation = False
            self._has_properties |= text == "prop-dict"
            return PropDict(self.attributes) if text == "prop-dict" else self._variable(element)
        part: Part
        if kind == language.CUSTOM:
            part = self._custom(element)
        elif kind == language.CALL and text == "functional-type" and len(element.arguments) == 2:
            part = Signature(*map(self._typed_group, element.arguments))
        else:
            part = self._variable(element, may_be_absent=not in_group)
        part.space = self.spacing.value()
        return part

    def _is_unit(self, element: Element) -> bool:
        constraint = self.definition.attributes.get(element.text)
        return element.kind == language.VARIABLE and bool(
            constraint and constraint.allows(UNIT) and constraint.kind is not Attribute
        )

    def _flag(self, element: Element) -> Part:
        self.attributes.add(element.text)
        return Flag(element.text)

    def _group(self, group: Element) -> Part:
        branch, place = language.anchor_of(group)
        anchor, first = group.parts[branch][place], language.first_of(group.parts[0])
        is_flag = self._is_unit(anchor) and anchor is not group.parts[0][first]
        then, otherwise = [
            [self._flag(e) if is_flag and e is anchor else self._part(e, True) for e in elements]
            for elements in group.parts
        ]
        if (
            not isinstance(then[first], Literal | Variable | Custom | Group)
            or then[first].__class__ is AttrDict
        ):
            raise FormatError("a group must start with a literal, a variable or a custom directive")
        return Group(then, otherwise, first, (then, otherwise)[branch][place])

    def _clause(self, elements: Sequence[Element]) -> tuple[Literal, list[Part]]:
        literal = self._part(elements[0], True) if elements else None
        if not isinstance(literal, Literal):
            raise FormatError("each clause of an oilist must start with a literal")
        if len(elements) == 2 and self._is_unit(elements[1]):
            return literal, [self._flag(elements[1])]
        return literal, self.sequence(elements[1:])

    def _custom(self, element: Element) -> Part:
        arguments = []
        for argument in element.arguments:
            is_ref = argument.kind == language.CALL and argument.text == "ref"
            if argument.kind != language.TEXT:
                variable = self._variable(
                    argument.only_argument() if is_ref else argument, is_spelled=False
                )
                arguments.append((variable, is_ref))
        kinds = [f"ref({each.kind})" if is_ref else each.kind for each, is_ref in arguments]
        try:
            return Custom(find_directive(element, kinds, self.definition.directives), arguments)
        except FormatError as problem:
            return Custom(self._gap(f"custom<{element.text}>", problem).directive, arguments)

    def _gap(self, what: str, problem: FormatError) -> Unreadable:
        if not self._allow_gaps:
            raise problem
        self.gaps.append(what)
        return Unreadable(what)

    def _typed_group(self, element: Element) -> ValueGroup:
        definition, name = self.definition, element.text
        if element.kind == language.CALL and name in _ALL_OF:
            name = _ALL_OF[name]
        elif element.kind != language.VARIABLE or name not in {
            *definition.operands,
            *definition.results,
        }:
            raise FormatError(f"'{name}' is not one of its operands or results")
        self.typed.add(name)
        return ValueGroup(definition, name)

    def _variable(
        self,
        element: Element,
        qualified: bool = False,
        may_be_absent: bool = False,
        is_spelled: bool = True,
    ) -> Variable:
        """The argument of a directive isn't spelled in its own syntax."""
        definition, name = self.definition, element.text
        is_call, is_variable = element.kind == language.CALL, element.kind == language.VARIABLE
        if is_call and name == "qualified":
            return self._variable(element.only_argument(), True, may_be_absent, is_spelled)
        if is_call and name == "type":
            return Types(self._typed_group(element.only_argument()), qualified)
        if is_call and name in ("attr-dict", "attr-dict-with-keyword"):
            self._has_dictionary = True
            return AttrDict(self._not_in_dictionary, keyword=name != "attr-dict")
        if name == "operands" if is_call else is_variable and name in definition.operands:
            self.operands.add(name := ALL_OPERANDS if is_call else name)
            return Operands(ValueGroup(definition, name))
        if is_variable and (constraint := definition.attributes.get(name)):
            self.attributes.add(name)
            if constraint.syntax is UNKNOWN and is_spelled:
                problem = FormatError(f"the syntax of '${name}' is written in C++")
                constraint = constraint._replace(syntax=self._gap(f"${name}", problem))
            return Attr(name, constraint, qualified, may_be_absent and constraint.optional)
        if name == "regions" if is_call else is_variable and name in definition.regions:
            self.regions.add(name := ALL if is_call else name)
            return Regions(name, list(definition.regions), definition.has(VARIADIC_REGIONS))
        if name == "successors" if is_call else is_variable and name in definition.successors:
            repeats = definition.has(VARIADIC_SUCCESSORS)
            return Successors(ALL if is_call else name, definition.successors, repeats)
        if is_variable:
            raise FormatError(f"it has no operand, attribute, region or successor '${name}'")
        raise FormatError(f"'{name}' can't stand here")
