"""MLIR's builtin classes of types and attributes, by their C++ names, as tests."""

from collections.abc import Callable
from typing import Any, NamedTuple

from padopt.ir import Attribute, Type, attributes, types
from padopt.ir.affine import AffineMap, AffineSet
from padopt.ir.elements import DenseAttr, DenseElementsAttr, ElementsAttr
from padopt.ir.floats import FORMATS
from padopt.ir.locations import Location
from padopt.ir.parametrized import Parametrized
from padopt.ir.types import F32, F64, I1, FloatType, IndexType, IntegerType
from padopt.ir.unknowns import Opaque, could_be_anything
from padopt.schema.type_rules import attribute_type


class Class(NamedTuple):
    """`kind` holds it here. A dialect's own type or attribute may be in a class that `is_open`."""

    kind: Any
    test: Callable[[Any], bool] | None = None
    is_open: bool = False

    def holds(self, node: object) -> bool | None:
        if isinstance(node, Opaque) and (self.is_open or could_be_anything(node)):
            return None
        if isinstance(node, Parametrized) and self.is_open:
            return None
        return isinstance(node, self.kind) and (self.test is None or self.test(node))


def _float_class(name: str) -> tuple[str, Class]:
    stem = {"bf16": "BFloat16", "tf32": "FloatTF32"}.get(name, f"Float{name[1:]}")
    return f"{stem}Type", Class(FloatType, lambda type_: type_.name == name)


def _integers(signedness: str) -> Class:
    return Class(IntegerType, lambda type_: type_.signedness == signedness)


def _dense_array(element: Type) -> Class:
    return Class(attributes.DenseArrayAttr, lambda array: array.element is element)


def _elements(kind: Any) -> Class:
    return Class(DenseElementsAttr, lambda dense: isinstance(dense.type.element, kind))


DENSE_ARRAYS: dict[str, IntegerType | FloatType] = {
    "DenseBoolArrayAttr": I1,
    **{f"DenseI{width}ArrayAttr": IntegerType(width) for width in (8, 16, 32, 64)},
    "DenseF32ArrayAttr": F32,
    "DenseF64ArrayAttr": F64,
}
_SAME_NAME = "ArrayAttr DenseArrayAttr DictionaryAttr FloatAttr IntegerAttr StringAttr"
_SAME_NAME += " StridedLayoutAttr SymbolRefAttr TypeAttr UnitAttr"
_SAME_NAME_TYPES = "ComplexType FunctionType IndexType IntegerType MemRefType NoneType TupleType"
_SAME_NAME_TYPES += " UnrankedMemRefType UnrankedTensorType VectorType"

CLASSES: dict[str, Class] = {
    "Type": Class(Type),
    **{name: Class(getattr(types, name)) for name in _SAME_NAME_TYPES.split()},
    **dict(map(_float_class, FORMATS)),
    "BaseMemRefType": Class(types.ANY_MEMREF_KIND),
    "FloatType": Class(FloatType, is_open=True),
    "RankedTensorType": Class(types.TensorType),
    "ShapedType": Class(types.ShapedType, is_open=True),
    "TensorType": Class(types.ANY_TENSOR_KIND),
    "ValueSemantics": Class((types.VectorType, *types.ANY_TENSOR_KIND), is_open=True),
    "signless": _integers(""),
    "signed": _integers("s"),
    "unsigned": _integers("u"),
    "Attribute": Class(Attribute),
    **{name: Class(getattr(attributes, name)) for name in _SAME_NAME.split()},
    **{name: _dense_array(element) for name, element in DENSE_ARRAYS.items()},
    "AffineMapAttr": Class(AffineMap),
    "BoolAttr": Class(attributes.IntegerAttr, lambda number: number.type is I1),
    "DenseElementsAttr": Class(DenseAttr),
    "DenseFPElementsAttr": _elements(FloatType),
    "DenseIntElementsAttr": _elements((IntegerType, IndexType)),
    "ElementsAttr": Class(ElementsAttr, is_open=True),
    "FlatSymbolRefAttr": Class(attributes.SymbolRefAttr, lambda name: not name.nested),
    "IntegerSetAttr": Class(AffineSet),
    "LocationAttr": Class(Location, is_open=True),
    "TypedAttr": Class(Attribute, lambda each: bool(attribute_type(each)), is_open=True),
}
