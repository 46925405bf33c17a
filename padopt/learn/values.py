"""The entries of a pack for constraints, enums, types and attributes."""

import json
import re
from typing import Any
from zlib import crc32

from padopt.learn.catalogue import Catalogue, namespace_of, node_name
from padopt.learn.cpp import plain_name
from padopt.learn.predicates import Translator
from padopt.learn.tblgen import UNKNOWN_ATTRIBUTE, Record
from padopt.packs.expressions import Expression

Entry = dict[str, Any]

_INTEGERS = {
    "int": "int32_t",
    "unsigned": "uint32_t",
    "unsignedint": "uint32_t",
    "size_t": "uint64_t",
}
_SHAPED = ("ShapedType", "TensorLikeType", "BufferLikeType")
_ENUM_CLASSES = ("EnumInfo", "EnumAttrInfo")


def without_blanks(**fields: Any) -> Entry:
    """Missing, false and empty are the same in a pack. A `test` or `default` of 0 is not."""
    return {
        key.replace("_", "-"): value
        for key, value in fields.items()
        if value or (key in ("test", "default") and value is not None)
    }


def tidy_format(text: str) -> str:
    return re.sub(r'(`[^`]*`|"[^"]*")|(?:\s|//.*)+', lambda m: m[1] or " ", text).strip()


def all_traits(traits: list[Record]) -> list[Record]:
    """With lists spliced in, and the interfaces that others build on."""
    found: list[Record] = []
    for trait in traits:
        inner = trait["traits"] if trait.is_a("TraitList") else trait["baseInterfaces"]
        found += all_traits(inner or []) + [trait] * (not trait.is_a("TraitList"))
    return list(dict.fromkeys(found))


def _layers(attribute: Record) -> list[Record]:
    """An attribute's constraint, and each one that it wraps."""
    return [attribute, *(_layers(attribute["baseAttr"]) if attribute["baseAttr"] else ())]


class Values:
    """Collects the `constraints` and `enums` that ops share, under keys made from their content."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.constraints: dict[str, Entry] = {}
        self.enums: dict[str, Entry] = {}

    @staticmethod
    def _share(table: dict[str, Entry], stem: str, entry: Entry) -> str:
        words = "-".join(re.findall(r"[A-Za-z0-9]+", stem)[:3])
        key = f"{words}-{crc32(json.dumps(entry, sort_keys=True).encode()):08x}"
        while table.setdefault(key, entry) != entry:
            key += "+"
        return key

    def _constraint(self, record: Record, **fields: Any) -> str:
        summary = record["summary"] if isinstance(record["summary"], str) else record.name
        # A summary that runs over lines is printed so, but is no text that a test could match.
        summary = " ".join(summary.split()) if "\n" in summary else summary
        return self._share(self.constraints, summary, without_blanks(summary=summary, **fields))

    def _class(self, name: str, cpp: Translator) -> tuple[str | None, str | None]:
        """The builtin class that a C++ name stands for, or the dialect's own with a short form."""
        found, node = (
            self.catalogue.find(name, cpp.namespace),
            self.catalogue.node(name, cpp.namespace),
        )
        has_syntax = node and (node["assemblyFormat"] or node["hasCustomAssemblyFormat"])
        return found if isinstance(found, str) else None, node_name(
            node
        ) if node and has_syntax else None

    def _may_have_own_parser(self, name: str, cpp: Translator) -> bool:
        """Whether C++ may read a type of this class without its `!`, in a way that we can't see."""
        found = self.catalogue.find(name, cpp.namespace)
        if isinstance(found, Record) and found.is_a("TypeDef") and not self._class(name, cpp)[1]:
            return not (found["mnemonic"] and found["dialect"]["useDefaultTypePrinterParser"])
        return found is None and bool(name) and "<" not in name

    def type_constraint(self, record: Record, cpp: Translator) -> str:
        base = record
        while base.is_a("Variadic", "Optional"):
            base = base["baseType"]
        class_name = base.text("cppType") or base.text("cppClassName")
        kind, stripped = self._class(class_name, cpp)
        return self._constraint(
            record,
            test=cpp.predicate(record["predicate"]),
            kind=kind != "Type" and kind,
            stripped=stripped,
            needs_name=self._may_have_own_parser(class_name, cpp),
            only=cpp.code(base.text("builderCall")),
        )

    def attribute_constraint(self, record: Record, cpp: Translator) -> str:
        layers = _layers(record)
        base = layers[-1]
        kind, stripped = self._class(record.text("storageType"), cpp)
        test = cpp.predicate(record["predicate"])
        value_type = next((each["valueType"] for each in layers if each["valueType"]), None)
        builder = value_type.text("builderCall") if value_type else ""
        syntax: list[Any] | None = None
        if base.is_a(UNKNOWN_ATTRIBUTE):
            return self._constraint(record, syntax=["unknown"], optional=True)
        if base.is_a("EnumAttrInfo") and base["baseAttrClass"]:
            syntax = ["enum", self.enum(base), cpp.code(builder)]
            kind, test = "IntegerAttr", True if test is None else test
        elif base.name == "SymbolNameAttr":
            syntax = ["symbol-name"]
        elif builder and not stripped:
            syntax = ["typed", cpp.code(builder)] if cpp.code(builder) else ["unknown"]
        elif stripped:
            syntax = ["stripped", stripped]
        has_default = bool(record["defaultValue"]) and kind != "UnitAttr"
        default = self._default(record, base, cpp) if has_default else None
        return self._constraint(
            record,
            test=test,
            kind=kind != "Attribute" and kind,
            syntax=syntax,
            optional=bool(
                record["isOptional"] or kind == "UnitAttr" or (has_default and default is None)
            ),
            default=default,
        )

    def _default(self, record: Record, base: Record, cpp: Translator) -> Expression:
        """The plain value, for the attribute's own builder to wrap, where we know that one."""
        is_plain = re.fullmatch(
            r"\$_builder\.get\w+Attr\((\$_builder\.\w+\([^()]*\), )?\$0\)",
            base.text("constBuilderCall"),
        )
        return (
            cpp.code(record["defaultValue"])
            if is_plain or base.is_a("EnumAttr", *_ENUM_CLASSES)
            else None
        )

    def property_constraint(self, record: Record, cpp: Translator) -> str:
        """A property is an attribute in the generic form."""
        base = record
        while base["baseProperty"] and base.is_a("DefaultValuedProp", "ConfinedProp"):
            base = base["baseProperty"]
        storage, default = (
            plain_name(base.text("storageType")),
            cpp.code(record.text("defaultValue")),
        )
        kind = None
        syntax: list[Any] = ["unknown"]
        if any("UnitProp" in name for name in (base.name, *base.classes)):
            return self._constraint(record, test=True, syntax=["flag"], optional=True)
        if base.is_a("EnumProp") and not base["storeInCustomAttribute"]:
            enum, width = base["enum"], base["enum"]["bitwidth"]
            syntax = [
                "enum",
                self.enum(enum),
                ["type", f"i{width}"],
                *[base["mnemonic"]] * bool(base["mnemonic"]),
            ]
        elif base.is_a("IntProp") and (width := re.fullmatch(r"int(32|64)_t", storage)):
            kind, syntax = "IntegerAttr", ["typed", ["type", f"i{width[1]}"]]
        elif storage == "std::string":
            kind, syntax = "StringAttr", ["typed", ["type", "none"]]
        default = default if syntax != ["unknown"] else None
        return self._constraint(
            record,
            test=True,
            kind=kind,
            syntax=syntax,
            optional=True,
            default=default,
            property=True,
        )

    def enum(self, record: Record) -> str:
        is_bits = record.is_a("BitEnumBase", "BitEnumAttr")
        class_name = f"{record.text('cppNamespace')}::{record['className']}"
        entry = without_blanks(
            cases=[[case["str"], case["value"]] for case in record["enumerants"]],
            summary=record.text("summary"),
            class_name=bool(record["parameterParser"]) and class_name,
            separator=is_bits and (record["separator"] or "|"),
            groups_first=bool(record["printBitEnumPrimaryGroups"]),
        )
        return self._share(self.enums, record["className"], entry)

    def node(self, record: Record) -> Entry:
        """A type or an attribute."""
        cpp = Translator(self.catalogue, namespace_of(record))
        interfaces = {each["cppInterfaceName"] for each in all_traits(record["traits"] or [])}
        written = [
            (value, name) for value, name in record["parameters"] if not _is_self_type(value)
        ]
        is_typed = len(written) < len(record["parameters"])
        syntax = record["assemblyFormat"] or (
            None if record["hasCustomAssemblyFormat"] or written else ""
        )
        if syntax is None or ("TypedAttr" in interfaces and not is_typed):
            return {}
        return {
            "format": tidy_format(syntax),
            **without_blanks(
                parameters=[[name, self._parameter(value, cpp)] for value, name in written],
                typed=is_typed,
                shaped=not interfaces.isdisjoint(_SHAPED),
                layout="MemRefLayoutAttrInterface" in interfaces,
            ),
        }

    def _parameter(self, value: Record | str, cpp: Translator) -> list[Any]:
        if not isinstance(value, Record):
            return self._syntax(str(value), cpp)
        is_custom = (value["parser"] or value["printer"]) and not value.is_a(
            "EnumParameter", "StringRefParameter"
        )
        class_name = value.text("cppType") or value.text("storageType")
        syntax = ["unknown"] if is_custom else self._syntax(class_name, cpp)
        if not (default := value.text("defaultValue")):
            return syntax
        if _is_blank(default, [class_name, value.text("cppStorageType")]):
            blank = {"integer": 0, "boolean": 0, "list": ["list"], "string": ["text", ""]}
            return ["optional", syntax, None if "optional" in class_name else blank.get(syntax[0])]
        known = cpp.code(default) if syntax[0] in ("integer", "boolean", "string", "enum") else None
        # Or else we would tell a type that spells its default from one that leaves it out.
        return ["unknown"] if known is None else ["optional", syntax, known]

    def _syntax(self, class_name: str, cpp: Translator) -> list[Any]:
        """How the generated parser reads a parameter of this C++ type."""
        if wrapper := re.fullmatch(
            r"[\w:]*?(ArrayRef|SmallVector|optional)\s*<(.*?)(,\s*\d+)?>", class_name
        ):
            inner = self._syntax(wrapper[2].strip(), cpp)
            return inner if wrapper[1] == "optional" else ["list", inner]
        name = plain_name(class_name).removeprefix("std::")
        if integer := re.fullmatch(r"(u?)int(\d+)_t", _INTEGERS.get(name, name)):
            return ["integer", int(integer[2]), not integer[1]]
        plain = {"bool": "boolean", "StringRef": "string", "string": "string", "double": "float"}
        if name in plain:
            return [plain[name]]
        if enum := self.catalogue.enum(class_name, cpp.namespace):
            return ["enum", self.enum(enum)]
        found = self.catalogue.find(class_name, cpp.namespace)
        if isinstance(found, str):
            return ["attribute" if "Attr" in found else "type", found]
        if (
            found is None
            or found.is_a("Op", "Dialect")
            or self._may_have_own_parser(class_name, cpp)
        ):
            return ["unknown"]
        noun = "type" if found.is_a("TypeDef", "TypeInterface") else "attribute"
        stripped = self._class(class_name, cpp)[1]
        return [f"stripped-{noun}", stripped] if stripped else [noun, noun.title()]


def _is_blank(default: str, classes: list[str]) -> bool:
    """Whether a default is just the null or zero of its class."""
    stem = re.sub(r"(\(\)|\{\}|nullptr|std::nullopt)$", "", plain_name(default))
    return not stem or any(f"::{plain_name(each)}".endswith(f"::{stem}") for each in classes)


def _is_self_type(parameter: object) -> bool:
    return isinstance(parameter, Record) and parameter.is_a("AttributeSelfTypeParameter")
