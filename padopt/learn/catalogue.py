"""The records of all of a project's files, and finding one by its C++ name."""

from collections.abc import Container
from functools import partial

from padopt.learn.cpp import plain_name
from padopt.learn.tblgen import Dump, Record
from padopt.packs.classes import CLASSES

_ENUMS = ("EnumInfo", "EnumAttrInfo")
_TELLING = ["assemblyFormat", "arguments", "results", "regions", "successors", "parameters"]
_TELLING += ["traits", "trait", "summary", "cppType", "isOptional"]
_INTERFACES = ("TypeInterface", "AttrInterface")


def op_name(op: Record) -> str:
    return f"{op['opDialect']['name']}.{op['opName']}"


def node_name(node: Record) -> str:
    return f"{node['dialect']['name']}.{node['mnemonic']}"


def namespace_of(record: Record) -> str:
    owner = record if record["cppNamespace"] else record["dialect"] or record
    return plain_name(owner.text("cppNamespace"))


def _dialect_of(record: Record) -> Record:
    dialect: Record = record["opDialect"] or record["dialect"] or record
    return dialect


def is_malformed(record: Record) -> bool:
    """TableGen lets a dag hold anything, where MLIR wants constraints."""

    def fits(field: str, *classes: str) -> bool:
        return isinstance(record[field], list) and all(
            isinstance(value, Record) and value.is_a(*classes) for value, _ in record[field]
        )

    if not record.is_a("Op"):
        parameters = record["parameters"]
        return parameters is None or not all(
            name and isinstance(value, Record | str) for value, name in parameters
        )
    return not (
        fits("arguments", "TypeConstraint", "AttrConstraint", "Property", "OpVariable")
        and fits("results", "TypeConstraint", "OpVariable")
        and fits("regions", "RegionConstraint")
        and fits("successors", "SuccessorConstraint")
    )


def _names_parents(trait: object) -> bool:
    return isinstance(trait, Record) and trait.text("trait").startswith("HasParent<")


def _outline(value: object, depth: int = 2) -> object:
    """Enough to tell declarations apart. The name of an anonymous record differs between dumps."""
    if isinstance(value, list | tuple):
        return [_outline(item, depth) for item in value if not _names_parents(item)]
    if not isinstance(value, Record):
        return value
    return [_outline(value[field], depth - 1) for field in _TELLING] if depth else None


class Catalogue:
    """`disputed` holds the ops, types and attributes that are declared in two ways.

    An op whose declarations differ only in its parents is not disputed: it may have any of them.
    """

    def __init__(self) -> None:
        self.dialects: dict[str, Record] = {}
        self.ops: dict[str, Record] = {}
        self.types: dict[str, Record] = {}
        self.attributes: dict[str, Record] = {}
        self.disputed: set[Record] = set()
        self._own: set[tuple[str, str]] = set()  # names of records, and of their dialects
        self._classes: dict[str, dict[str, Record]] = {}  # last name -> full name -> record

    def add(self, dump: Dump, foreign: Container[str], disputes: bool = True) -> None:
        """Unless it `disputes` them, earlier declarations stand."""
        keep = partial(self._keep, foreign=foreign, disputes=disputes)
        for dialect in dump.instances("Dialect"):
            keep(self.dialects, dialect["name"], dialect)
            self._add_class(dialect, dialect.name.replace("_", ""))
        for op in dump.instances("Op"):
            if op["opDialect"] and op["opDialect"]["name"] and op["opName"]:
                keep(self.ops, op_name(op), op)
                prefix, _, rest = op.name.partition("_")
                self._add_class(op, rest or prefix)
        for nodes, class_name in ((self.types, "TypeDef"), (self.attributes, "AttrDef")):
            for node in dump.instances(class_name):
                if node["dialect"] and node["dialect"]["name"] != "builtin":
                    self._add_class(node, node["cppClassName"])
                    if node["mnemonic"]:
                        keep(nodes, node_name(node), node)
        for enum in (each for class_name in _ENUMS for each in dump.instances(class_name)):
            self._add_class(enum, enum["className"])
        for interface in (
            each for class_name in _INTERFACES for each in dump.instances(class_name)
        ):
            self._add_class(interface, interface["cppInterfaceName"])

    def _keep(
        self,
        table: dict[str, Record],
        name: str,
        record: Record,
        foreign: Container[str],
        disputes: bool,
    ) -> None:
        first = table.setdefault(name, record)
        is_rival = disputes and first is not record and table is not self.dialects
        if first.is_damaged:
            table[name] = record
        elif is_rival and not record.is_damaged and _outline(first) != _outline(record):
            self.disputed.add(first)
        elif is_rival and first["traits"]:
            known = {trait.text("trait") for trait in first["traits"]}
            added = [each for each in record["traits"] if each.text("trait") not in known]
            first["traits"].extend(filter(_names_parents, added))
        if record.name not in foreign:
            self._own.add((record.name, _dialect_of(record)["name"]))

    def is_sound(self, record: Record) -> bool:
        return not (record.is_damaged or record in self.disputed or is_malformed(record))

    def is_own(self, record: Record) -> bool:
        """As opposed to MLIR's. So is all of the project's dialect, though a build generated it."""
        dialect = _dialect_of(record)
        return any((each.name, dialect["name"]) in self._own for each in (record, dialect))

    def _add_class(self, record: Record, name: str | None) -> None:
        if name:
            full = f"{namespace_of(record)}::{name}".lstrip(":")
            self._classes.setdefault(name, {}).setdefault(full, record)

    def find(self, name: str, namespace: str) -> Record | str | None:
        """The record behind a C++ name as written in `namespace`, or a key of `CLASSES`."""
        is_absolute, name = name.strip().startswith(("::", "mlir::")), plain_name(name)
        candidates = self._classes.get(name.rpartition("::")[2], {})
        scopes = [] if is_absolute else namespace.split("::")
        for depth in range(len(scopes), 0, -1):
            if found := candidates.get("::".join([*scopes[:depth], name])):
                return found
        if name in CLASSES or name in candidates:
            return name if name in CLASSES else candidates[name]
        # It may be named through a `using`, which we can't see.
        matches = [record for full, record in candidates.items() if full.endswith(f"::{name}")]
        is_enum_of_its_own = (
            matches
            and matches[0].is_a(*_ENUMS)
            and namespace_of(matches[0]).startswith(f"{namespace}::")
        )
        return matches[0] if len(matches) == 1 and ("::" in name or is_enum_of_its_own) else None

    def enum(self, name: str, namespace: str) -> Record | None:
        found = self.find(name, namespace)
        return found if isinstance(found, Record) and found.is_a(*_ENUMS) else None

    def node(self, name: str, namespace: str) -> Record | None:
        """A type or attribute that has a mnemonic."""
        found = self.find(name, namespace)
        is_node = isinstance(found, Record) and found.is_a("AttrOrTypeDef") and found["mnemonic"]
        return found if isinstance(found, Record) and is_node else None

    def dialect(self, name: str, namespace: str) -> str | None:
        found = self.find(name, namespace)
        return found["name"] if isinstance(found, Record) and found.is_a("Dialect") else None

    def op(self, name: str, namespace: str) -> str | None:
        found = self.find(name, namespace)
        if isinstance(found, Record) and found.is_a("Op"):
            return op_name(found) if self.is_sound(self.ops[op_name(found)]) else None
        return "builtin.module" if plain_name(name) == "ModuleOp" else None
