"""The entry of a pack for one op."""

import re
from collections.abc import Iterator
from typing import Any

from padopt.learn.catalogue import namespace_of
from padopt.learn.cpp import plain_name
from padopt.learn.predicates import Translator
from padopt.learn.tblgen import Record
from padopt.learn.values import Entry, Values, all_traits, tidy_format, without_blanks

_TRAITS = {
    "AffineScope": "affine_scope",
    "AttrSizedOperandSegments": "segmented",
    "AttrSizedResultSegments": "segmented_results",
    "AutomaticAllocationScope": "allocation_scope",
    "HasOnlyGraphRegion": "graph_regions",
    "IsIsolatedFromAbove": "isolated",
    "IsTerminator": "terminator",
    "NoRegionArguments": "no_region_arguments",
    "NoTerminator": "no_terminator",
    "RegionKindInterface::Trait": "graph_regions",  # it may say so, in C++
    "SingleBlock": "single_block",
    "SymbolOpInterface::Trait": "symbol",
    "SymbolTable": "symbol_table",
}
_RULES = {
    "Elementwise": "elementwise",
    "SameOperandsAndResultElementType": "same-element-types",
    "SameOperandsAndResultShape": "same-shapes",
    "SameOperandsAndResultType": "same-types",
    "SameOperandsElementType": "same-operand-element-types",
    "SameOperandsShape": "same-operand-shapes",
    "SameTypeOperands": "same-operand-types",
}
_EFFECTS = {"MemRead": "reads", "MemWrite": "writes", "MemFree": "frees"}
# Any other comparator may let different types pass. `!getX()` excuses only an absent value.
_match_equality = re.compile(
    r"\(*(!get\w+\(\) \|\| )*(::)?(std::equal_to<>\(\)|llvm::equal)\("
).match


def _constraint_of(value: Record) -> Record:
    return value["constraint"] if value.is_a("OpVariable") else value


class OpEntry:
    def __init__(self, record: Record, values: Values) -> None:
        self._record = record
        self._values = values
        self._cpp = Translator(values.catalogue, namespace_of(record))
        self._traits = all_traits(record["traits"])
        # A project's own trait may have the name of one of MLIR's.
        self._names = [
            trait.text("trait")
            for trait in self._traits
            if plain_name(trait.text("cppNamespace")) in ("", "mlir", "OpTrait")
        ]
        declarations = [each["extraConcreteClassDeclaration"] for each in self._traits]
        self._code = "".join(filter(None, [record["extraClassDeclaration"], *declarations]))
        self._overridden = {m for t in self._traits for m in t["alwaysOverriddenMethods"] or ()}

    def entry(self) -> Entry:
        record = self._record
        arguments = [(_constraint_of(value), name) for value, name in record["arguments"]]
        results = [(_constraint_of(value), name) for value, name in record["results"]]
        operands = [each for each in arguments if each[0].is_a("TypeConstraint")]
        terminators = self._related_ops("SingleBlockImplicitTerminator")
        parents = self._related_ops("HasParent")
        has_format = isinstance(record["assemblyFormat"], str)
        entry = without_blanks(
            operands=self._groups(operands, "operand"),
            results=self._groups(results, "result"),
            attributes=[self._attribute(*each) for each in arguments if each not in operands],
            regions=[
                self._region(each, name, place)
                for place, (each, name) in enumerate(record["regions"])
            ],
            successors=[
                name or f"successor{n}" for n, (_, name) in enumerate(record["successors"])
            ],
            traits=sorted(set(self._trait_names(terminators))),
            parents=None not in parents and list(dict.fromkeys(parents)),
            terminator=terminators and terminators[0],
            default_dialect=self._default_dialect(),
            rules=list(self._rules()),
            effects=self._effects(),
        )
        # Without its implicit terminator, an op that is read by its format would be incomplete.
        if None in terminators:
            return {**entry, "syntax": "c++"}
        if has_format:
            return {**entry, "format": tidy_format(record["assemblyFormat"])}
        is_cpp = record["hasCustomAssemblyFormat"] or record["parser"]
        return {**entry, "syntax": self._usual_syntax()} if is_cpp else entry

    def _usual_syntax(self) -> str:
        if self._is_usual_function():
            return "function"
        is_constant = "ConstantLike" in self._names and len(self._record["arguments"]) == 1
        return (
            "constant" if is_constant and self._has_trait("FirstAttrDerivedResultType") else "c++"
        )

    def _has_trait(self, name: str) -> bool:
        return any(trait.name == name for trait in self._traits)

    def _groups(self, groups: list[tuple[Record, str | None]], noun: str) -> list[list[str]]:
        listed = []
        for place, (constraint, name) in enumerate(groups):
            arity = (
                "variadic"
                if constraint.is_a("Variadic")
                else "optional" * constraint.is_a("Optional")
            )
            key = self._values.type_constraint(constraint, self._cpp)
            extras = filter(None, [arity, constraint["segmentAttrName"]])
            listed.append([name or f"{noun}#{place}", key, *extras])
        return listed

    def _attribute(self, constraint: Record, name: str) -> list[str]:
        if constraint.is_a("Property"):
            return [name, self._values.property_constraint(constraint, self._cpp)]
        return [name, self._values.attribute_constraint(constraint, self._cpp)]

    def _region(self, constraint: Record, name: str | None, place: int) -> list[Any]:
        """Its name, and the least and most blocks that it may have."""
        summary = constraint.text("summary")
        bound = re.fullmatch(r"region with (at most |at least |)(\d+) blocks", summary)
        if bound is None:
            return [name or f"region#{place}", 0, None]
        count = int(bound[2])
        return [
            name or f"region#{place}",
            count * (bound[1] != "at most "),
            None if bound[1] == "at least " else count,
        ]

    def _related_ops(self, trait: str) -> list[str | None]:
        """The ops that a trait such as `HasParent<A, B>` names. None for one that we can't find."""
        found = [re.match(rf"{trait}<(.*)>", name) for name in self._names]
        classes = [each for match in found if match for each in match[1].split(",")]
        return [self._values.catalogue.op(each, self._cpp.namespace) for each in classes]

    def _trait_names(self, terminators: list[str | None]) -> Iterator[str]:
        record = self._record
        yield from [_TRAITS[name] for name in self._names if name in _TRAITS]
        if any(each.is_a("VariadicRegion") for each, _ in record["regions"]):
            yield "variadic_regions"
        if any(each.is_a("VariadicSuccessor") for each, _ in record["successors"]):
            yield "variadic_successors"
        if "FunctionOpInterface::Trait" in self._names:
            yield "function"
        if terminators:
            yield "single_block"
        if record["opDialect"]["usePropertiesForAttributes"] == 0:
            yield "no_properties"
        if self._has_default_dialect() and self._default_dialect() is None:
            yield "unknown_default_dialect"

    def _has_default_dialect(self) -> bool:
        """MLIR asks for it through `OpAsmOpInterface`, and never otherwise."""
        says_it = "getDefaultDialect" in self._code or "getDefaultDialect" in self._overridden
        return says_it and any(name.startswith("OpAsmOpInterface") for name in self._names)

    def _default_dialect(self) -> str | None:
        code = self._code + (self._record["extraClassDefinition"] or "")
        found = re.search(
            r'getDefaultDialect\(\)\s*\{\s*return\s*(?:"(\w*)"|([\w:]+)::getDialectNamespace\(\))\s*;',
            re.sub(r"//.*", "", code),
        )
        if not (found and self._has_default_dialect()):
            return None
        return (
            self._values.catalogue.dialect(found[2], self._cpp.namespace) if found[2] else found[1]
        )

    def _is_usual_function(self) -> bool:
        """Whether nothing in its declaration sets it apart from `func.func`."""
        record = self._record
        arguments = {name: _constraint_of(value) for value, name in record["arguments"]}
        type_ = arguments.get("function_type")
        test = str(self._cpp.predicate(type_["predicate"])) if type_ else ""
        return (
            "FunctionOpInterface::Trait" in self._names
            and "'FunctionType'" in test
            and len(record["regions"]) == 1
            and not (
                record["results"] or any(each.is_a("TypeConstraint") for each in arguments.values())
            )
            and not ("verifyBody" in self._code or "verifyBody" in self._overridden)
        )

    def _rules(self) -> Iterator[list[Any]]:
        """Those that tblgen writes out come before those that are C++ traits."""
        for trait in self._traits:
            if trait.is_a("AllTypesMatch"):
                yield ["same", *trait["values"]]
            elif trait.is_a("TypesMatchWith"):
                is_equality = _match_equality(trait["predicate"].text("predExpr"))
                transform = self._cpp.code(trait["transformer"])
                yield [
                    "follows",
                    trait.text("summary") if is_equality else None,
                    trait["lhs"],
                    trait["rhs"],
                    transform,
                ]
            elif trait.is_a("PredTrait", "PredOpTrait"):
                yield ["holds", trait.text("summary"), self._cpp.predicate(trait["predicate"])]
        yield from [[_RULES[name]] for name in self._names if name in _RULES]

    def _effects(self) -> Entry | None:
        """None unless the declaration states them all."""
        record = self._record
        declared = [each for each in self._traits if each.is_a("MemoryEffects")]
        interfaces = [
            each for each in self._traits if each["cppInterfaceName"] == "MemoryEffectOpInterface"
        ]
        is_recursive = "HasRecursiveMemoryEffects" in self._names
        on_values = [
            (
                next((word for kind, word in _EFFECTS.items() if effect.is_a(kind)), None),
                name,
                value,
            )
            for value, name in [*record["arguments"], *record["results"]]
            for effect in value["decorators"] or ()
            if effect.is_a("MemoryEffect")
        ]
        if interfaces or not (declared or is_recursive or on_values):
            return None
        operands = [
            name
            for value, name in record["arguments"]
            if _constraint_of(value).is_a("TypeConstraint")
        ]
        groups: dict[str, list[str]] = {}
        has_others = any(each["effects"] for each in declared)
        for word, name, _ in on_values:
            if word and name and name in operands:
                groups.setdefault(word, []).append(name)
            else:
                has_others = True
        is_speculatable = any(name.endswith("SpeculatableImplTrait") for name in self._names)
        return {
            "speculatable": is_speculatable,
            **without_blanks(other=has_others, recursive=is_recursive, **groups),
        }
