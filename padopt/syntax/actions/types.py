"""Actions for types."""

import re

from padopt.ir import Attribute, Type
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import (
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
)
from padopt.ir.parametrized import DialectAttr, Parametrized
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    DYNAMIC,
    INDEX,
    NONE,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    NoneType,
    OpaqueType,
    Shape,
    ShapedType,
    TensorEncoding,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from padopt.schema.traits import LAYOUT, MEMREF_ELEMENT, VECTOR_ELEMENT, Traits
from padopt.syntax.lalr.rules import action
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import to_integer
from padopt.text.diagnostics import Malformed

_VECTOR_ELEMENTS = (IntegerType, IndexType, FloatType, OpaqueType)
_MEMREF_ELEMENTS = (*_VECTOR_ELEMENTS, ComplexType, VectorType, *ANY_MEMREF_KIND)


def _has(node: object, traits: Traits) -> bool:
    return isinstance(node, Parametrized) and traits <= node.definition.traits


@action
def function_type(reader: Reader, inputs: list[Type], results: list[Type]) -> Type:
    return FunctionType(tuple(inputs), tuple(results))


@action
def index_type(reader: Reader) -> Type:
    return INDEX


@action
def none_type(reader: Reader) -> Type:
    return NONE


@action
def complex_type(reader: Reader, element: Type) -> Type:
    if not isinstance(element, IntegerType | FloatType) and not reader.doubts(element):
        raise Malformed("invalid element type for complex")
    return ComplexType(element)


@action
def tuple_type(reader: Reader, *members: Type) -> Type:
    return TupleType(members)


@action
def aliased_type(reader: Reader, name: str) -> Type:
    return reader.type_aliases.get(name) or reader.undefined_alias(name)


def _sizes(dimensions: str | None) -> list[str]:
    return re.sub(r"//.*|\s", "", dimensions or "").split("x")[:-1]


def _shape(reader: Reader, sizes: list[str]) -> Shape:
    if any(size[0] == "[" for size in sizes):
        raise Malformed("expected non-function type; only a vector may have a scalable dimension")
    shape = tuple([DYNAMIC if size == "?" else to_integer(size, reader.start) for size in sizes])
    if shape and max(shape) >= -DYNAMIC:
        raise Malformed("invalid dimension")
    return shape


def _tensor_element(element: Type) -> Type:
    is_container = isinstance(element, ShapedType) and not isinstance(element, VectorType)
    if is_container or isinstance(element, NoneType | TupleType | FunctionType):
        raise Malformed("invalid tensor element type")
    return element


@action
def tensor_type(
    reader: Reader, dimensions: str | None, element: Type, encoding: Attribute | None = None
) -> Type:
    shape = _shape(reader, _sizes(dimensions))
    # mlir-opt takes one only through an alias. Written out, it is a memref's type gone wrong.
    is_aliased = reader.text[reader.start : reader.end - 1].rstrip()[-1] != ">"
    if isinstance(encoding, StridedLayoutAttr) and not is_aliased:
        raise Malformed("expected '>' in tensor type; only a memref has a strided layout")
    if isinstance(encoding, TensorEncoding) and (problem := encoding.problem(shape, element)):
        raise Malformed(problem)
    return reader.remember(TensorType(_tensor_element(element), shape, encoding))


@action
def unranked_tensor_type(reader: Reader, element: Type, encoding: Attribute | None) -> Type:
    if encoding is not None:
        raise reader.error("cannot apply encoding to unranked tensor", reader.next_offset())
    return reader.remember(UnrankedTensorType(_tensor_element(element)))


def _layout_and_space(
    element: Type, extras: tuple[Attribute, ...]
) -> tuple[Attribute | None, Attribute | None]:
    if not (isinstance(element, _MEMREF_ELEMENTS) or _has(element, MEMREF_ELEMENT)):
        raise Malformed("invalid memref element type")
    layout = space = None
    for position, extra in enumerate(extras):
        # Of two attributes that we can't look into, the first must be the layout.
        is_foreign_layout = isinstance(extra, OpaqueAttr) and position + 1 < len(extras)
        if (
            isinstance(extra, AffineMap | StridedLayoutAttr)
            or is_foreign_layout
            or _has(extra, LAYOUT)
        ):
            if space is not None:
                raise Malformed("expected memory space to be last in memref type")
            layout = extra
        elif space is not None:
            raise Malformed("multiple memory spaces specified in memref type")
        elif isinstance(
            extra, IntegerAttr | StringAttr | DictionaryAttr | DialectAttr | OpaqueAttr
        ):
            space = extra
        else:
            raise Malformed("unsupported memory space Attribute")
    return layout, None if isinstance(space, IntegerAttr) and space.value == 0 else space


@action
def memref_type(reader: Reader, dimensions: str | None, element: Type, *extras: Attribute) -> Type:
    shape = _shape(reader, _sizes(dimensions))
    layout, space = _layout_and_space(element, extras)
    if isinstance(layout, StridedLayoutAttr) and len(layout.strides) != len(shape):
        raise Malformed("expected the number of strides to match the rank")
    if isinstance(layout, AffineMap):
        if layout.dims != len(shape):
            raise Malformed(
                f"memref layout mismatch between rank and affine map: {len(shape)} != {layout.dims}"
            )
        if layout.is_identity:
            layout = None
    return reader.remember(MemRefType(element, shape, layout, space))


@action
def unranked_memref_type(reader: Reader, element: Type, *extras: Attribute) -> Type:
    layout, space = _layout_and_space(element, extras)
    if layout is not None:
        raise Malformed("cannot have affine map for unranked memref type")
    return reader.remember(UnrankedMemRefType(element, space))


@action
def vector_type(reader: Reader, dimensions: str | None, element: Type) -> Type:
    sizes = _sizes(dimensions)
    if "?" in sizes:
        raise Malformed("expected non-function type; a vector can't have a dynamic size")
    shape = _shape(reader, [size.strip("[]") for size in sizes])
    if not (isinstance(element, _VECTOR_ELEMENTS) or _has(element, VECTOR_ELEMENT)):
        raise Malformed("failed to verify 'elementType': VectorElementTypeInterface instance")
    if 0 in shape:
        listed = ", ".join(map(str, shape))
        raise Malformed(f"vector types must have positive constant sizes but got {listed}")
    scalable = tuple([i for i, size in enumerate(sizes) if size[0] == "["])
    return reader.remember(VectorType(element, shape, scalable))
