"""Translates C++ predicates and constants into a pack's expressions. What we don't know is None."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from padopt.ir.floats import FORMATS
from padopt.learn import cpp
from padopt.learn.catalogue import Catalogue, node_name
from padopt.learn.cpp import Tree
from padopt.learn.tblgen import Record
from padopt.packs.expressions import FUNCTIONS, Expression

SELF = ["self"]
Names = Mapping[str, Expression]

_CASTS = ("cast", "dyn_cast", "static_cast")
_FLOATS = {name.upper(): name for name in FORMATS}
_METHODS = {
    "getElementType": "element",
    "getElementTypeOrSelf": "element-or-self",
    "getType": "type-of",
    "getRank": "rank",
    "getShape": "shape",
    "getNumElements": "count",
    "getWidth": "width",
    "getIntOrFloatBitWidth": "width",
    "hasRank": "has-rank",
    "hasStaticShape": "is-static",
    "isScalable": "is-scalable",
    "allDimsScalable": "is-all-scalable",
    "getValue": "value",
    "getInt": "signed",
    "getSInt": "signed",
    "getSExtValue": "signed",
    "getUInt": "unsigned",
    "getZExtValue": "unsigned",
    "size": "size",
    "getInputs": "inputs",
    "getResults": "results",
    "getTypes": "members",
}
_KINDS = {
    "isSignlessInteger": ("signless", "i"),
    "isSignedInteger": ("signed", "si"),
    "isUnsignedInteger": ("unsigned", "ui"),
}
_ON_BITS = {"isNegative": "<", "isStrictlyPositive": ">", "isZero": "==", "isPowerOf2": ""}
# Of these functions we know only some of what they need.
_AT_LEAST = {
    "LLVM::isCompatibleVectorType": "isa<VectorType>($_self) && $_self.getRank() == 1",
    "LLVM::isCompatibleFloatingPointType": "isa<FloatType>($_self)",
}


def is_whole(expression: Expression) -> bool:
    """Whether all of it was translated."""
    return (
        all(map(is_whole, expression)) if isinstance(expression, list) else expression is not None
    )


def _joined(word: str, parts: Sequence[Expression]) -> Expression:
    """`and` or `or`, without what adds nothing."""
    neutral, kept = word == "and", []
    for part in parts:
        for each in part[1:] if isinstance(part, list) and part[0] == word else [part]:
            if each is (not neutral):
                return each
            if each is not neutral and each not in kept:
                kept.append(each)
    return [word, *kept] if len(kept) > 1 else kept[0] if kept else neutral


def _applied(function: str, *arguments: Expression) -> Expression:
    fits = FUNCTIONS[function][0] in (len(arguments), None)
    return [function, *arguments] if fits and None not in arguments else None


def _flattened(predicate: Record) -> str:
    """The C++ that tblgen would write for it."""
    if predicate.is_a("CPred"):
        return str(predicate["predExpr"])
    kind, parts = predicate["kind"].name, [_flattened(each) for each in predicate["children"]]
    if kind == "PredCombinerSubstLeaves":
        return parts[0].replace(predicate["pattern"], predicate["replacement"])
    if kind == "PredCombinerConcat":
        return f"{predicate['prefix']}{parts[0]}{predicate['suffix']}"
    if kind == "PredCombinerNot":
        return f"!({parts[0]})"
    sign, empty = ("&&", "true") if kind == "PredCombinerAnd" else ("||", "false")
    return sign.join([f"({part})" for part in parts]) or empty


class Translator:
    """For the C++ of one namespace."""

    def __init__(self, catalogue: Catalogue, namespace: str) -> None:
        self.catalogue = catalogue
        self.namespace = namespace

    def predicate(self, predicate: Record | None) -> Expression:
        if predicate is None:
            return True
        kind = "" if predicate.is_a("CPred") else predicate["kind"].name
        if kind in ("PredCombinerAnd", "PredCombinerOr"):
            parts = [self.predicate(each) for each in predicate["children"]]
            return _joined("and" if kind == "PredCombinerAnd" else "or", parts)
        return self.code(_flattened(predicate))

    def code(self, text: str, self_: Expression = SELF) -> Expression:
        tree = cpp.parse(text)
        return None if tree is None else self._tree(tree, {"$_self": self_})

    def _tree(self, tree: Tree, names: Names) -> Expression:
        kind = tree[0]
        if kind == "literal":
            return ["text", tree[1]] if isinstance(tree[1], str) else tree[1]
        if kind == "name":
            return self._name(tree[1], names)
        if kind == "list":
            return _applied("list", *[self._tree(item, names) for item in tree[1]])
        if kind == "index":
            return _applied("item", self._tree(tree[1], names), self._tree(tree[2], names))
        if kind == "operator":
            return self._operator(tree[1], [self._tree(each, names) for each in tree[2:]])
        return self._call(tree[1], tree[2], names) if kind == "call" else None

    def _name(self, name: str, names: Names) -> Expression:
        if name in names:
            return names[name]
        if re.fullmatch(r"\$[A-Za-z]\w*", name):
            return ["named", name[1:]]
        class_name, _, symbol = name.rpartition("::")
        enum = self.catalogue.enum(class_name, self.namespace)
        cases = [case for case in enum["enumerants"] if case["symbol"] == symbol] if enum else []
        return ["text", cases[0]["str"]] if cases else None

    def _operator(self, sign: str, operands: list[Expression]) -> Expression:
        if sign in ("&&", "||"):
            return _joined("and" if sign == "&&" else "or", operands)
        if sign == "-" and len(operands) == 1:
            return -operands[0] if isinstance(operands[0], int | float) else None
        function = {"!": "not", "?": "if"}.get(sign, sign)
        return _applied(function, *operands) if function in FUNCTIONS else None

    def _call(self, function: Tree, trees: list[Tree], names: Names) -> Expression:
        if function[0] == "lambda" and len(trees) == 1:
            return self._tree(function[2], {**names, function[1]: self._tree(trees[0], names)})
        if (
            function[0] == "name"
            and function[1] == "all_of"
            and trees[1:]
            and trees[1][0] == "lambda"
        ):
            test = self._tree(trees[1][2], {trees[1][1]: SELF})
            return _applied("all", self._tree(trees[0], names), test)
        arguments = [self._tree(each, names) for each in trees]
        if function[0] == "member":
            return self._method(function[1], function[2], arguments, names)
        if function[0] == "call" and function[1][:2] == ("name", "std::equal_to"):
            return _applied("==", *arguments)
        return (
            self._function(function[1], function[2], arguments) if function[0] == "name" else None
        )

    def _function(self, name: str, classes: list[str], arguments: list[Expression]) -> Expression:
        first = arguments[0] if arguments else None
        if name == "dyn_cast":  # it is null for another class, which is false as a condition
            return _applied("if", self._isa(first, classes), first, False)
        if name in _CASTS:  # one to a number may wrap it
            return first if name == "cast" or classes == ["int64_t"] else None
        if name.endswith(("ArrayRef", "SmallVector")) and isinstance(first, list):
            return first if first[0] == "list" else None
        if name in ("isa", "isa_and_nonnull", "isa_and_present"):
            return self._isa(first, classes)
        if name in _AT_LEAST:
            return _joined("and", [self.code(_AT_LEAST[name], first), None])
        if name == "is_contained":
            return _applied("contains", *arguments)
        if name == "getI1SameShape":
            return _applied("with-element", first, ["type", "i1"])
        if name == "getElementTypeOrSelf":
            return _applied("element-or-self", *arguments)
        if name.endswith("::get"):
            return self.built(name.removesuffix("::get"), arguments[1:])
        return None

    def built(self, class_name: str, arguments: list[Expression]) -> Expression:
        """What a class's default builder makes."""
        found = self.catalogue.find(class_name, self.namespace)
        if found == "IntegerType" and len(arguments) == 1 and isinstance(arguments[0], int):
            return ["type", f"i{arguments[0]}"]
        if found in ("IndexType", "NoneType"):
            return ["type", "index" if found == "IndexType" else "none"]
        if isinstance(found, str) and (name := _float_name(found.removesuffix("Type"))):
            return ["type", name]
        node = self.catalogue.node(class_name, self.namespace)
        if node is None or len(node["parameters"]) != len(arguments):
            return None
        if arguments and node["skipDefaultBuilders"]:
            return None
        return _applied("make", _sigil_name(node), *arguments)

    def _isa(self, value: Expression, classes: list[str]) -> Expression:
        tests = []
        for name in classes:
            found = self.catalogue.find(name, self.namespace)
            node = self.catalogue.node(name, self.namespace)
            known = found if isinstance(found, str) else node and _sigil_name(node)
            tests.append(True if known in ("Type", "Attribute") else _applied("isa", value, known))
        return _joined("or", tests)

    def _method(
        self, owner: Tree, method: Tree, arguments: list[Expression], names: Names
    ) -> Expression:
        _, name, classes = method
        if owner[:2] == ("name", "$_builder"):
            return self._builder(name, classes, arguments)
        if owner[:2] == ("name", "$_op"):
            part = {"getOperand": "operand", "getResult": "result"}.get(name)
            return _applied(part, *arguments) if part else None
        is_cast = owner[0] == "call" and owner[1][0] == "name" and owner[1][1] in _CASTS
        value = self._tree(owner[2][0] if is_cast and owner[2] else owner, names)
        class_name = "".join(owner[1][2][:1]) if is_cast else "Type"
        if not isinstance(self.catalogue.find(class_name, self.namespace), str):
            return self._parameter(value, class_name, name)
        if name in _CASTS or name == "isa":
            return self._function(name, classes, [value])
        if name == "hasTrait":
            is_known = list(map(cpp.plain_name, classes)) == ["ValueSemantics"]
            return _applied("isa", value, "ValueSemantics" if is_known else None)
        if name in ("clone", "cloneWith") and arguments[:-1] in ([], [["list"]]):
            return _applied("with-element", value, arguments[-1] if arguments else None)
        if name in ("getSExtValue", "getZExtValue") and isinstance(value, list):
            value = value[1] if value[0] == "value" else None
        if name in _ON_BITS and isinstance(value, list) and value[0] == "value":
            return self._bit_test(name, value[1])
        if name in _METHODS:
            return _applied(_METHODS[name], value, *arguments)
        return self._type_test(value, name, arguments)

    def _bit_test(self, name: str, attribute: Expression) -> Expression:
        """An `APInt` has only bits: each method says whether they have a sign."""
        if name == "isPowerOf2":
            return ["is-power-of-2", ["unsigned", attribute]]
        return [_ON_BITS[name], ["signed", attribute], 0]

    def _type_test(self, value: Expression, name: str, arguments: list[Expression]) -> Expression:
        if name in _KINDS and not arguments:
            return _applied("isa", value, _KINDS[name][0])
        if name in _KINDS and isinstance(arguments[0], int):
            return _applied("==", value, ["type", f"{_KINDS[name][1]}{arguments[0]}"])
        if name == "isInteger":
            widths = [_applied("==", _applied("width", value), each) for each in arguments]
            return _joined("and", [_applied("isa", value, "IntegerType"), *widths])
        is_index = _applied("==", value, ["type", "index"])
        if name in ("isSignlessIntOrIndex", "isIntOrIndex"):
            kind = "IntegerType" if name == "isIntOrIndex" else "signless"
            return _joined("or", [_applied("isa", value, kind), is_index])
        if float_name := _float_name(name.removeprefix("is")):
            return _applied("==", value, ["type", float_name])
        return is_index if name == "isIndex" else None

    def _parameter(self, value: Expression, class_name: str, getter: str) -> Expression:
        node = self.catalogue.node(class_name, self.namespace)
        for _, name in node["parameters"] if node and node["genAccessors"] else ():
            if f"get{name.replace('_', '')}".lower() == getter.lower():
                return _applied("parameter", value, name)
        return None

    def _builder(self, name: str, classes: list[str], arguments: list[Expression]) -> Expression:
        if name in ("getType", "getAttr") and classes:
            return self.built(classes[0], arguments)
        if name == "getIntegerType" and arguments and isinstance(arguments[0], int):
            sign = "" if len(arguments) == 1 else "s" if arguments[1] else "u"
            return ["type", f"{sign}i{arguments[0]}"]
        stem = name.removeprefix("get").removesuffix("Type")
        if name.endswith("Type") and re.fullmatch(r"I\d+|Index|None", stem):
            return ["type", stem.lower()]
        return ["type", found] if (found := _float_name(stem)) else None


def _float_name(stem: str) -> str | None:
    """Of `F32`, `Float32`, `BFloat16` or `Float8E5M2`."""
    return _FLOATS.get(stem.replace("FloatTF", "TF").replace("Float", "F").upper())


def _sigil_name(node: Any) -> str:
    return f"{'!' if node.is_a('TypeDef') else '#'}{node_name(node)}"
