"""An op's own attributes, where they are written as one `<{...}>`."""

from padopt.ir import Attribute, Operation
from padopt.ir.attributes import DenseArrayAttr, DictionaryAttr
from padopt.ir.operation import modern_segments_name
from padopt.ir.types import I32
from padopt.text.diagnostics import Fault


def set_properties(op: Operation, properties: Attribute) -> None:
    def invalid(why: str) -> Fault:
        return op.plain_error(f"invalid properties {properties} for op {op.name}: {why}")

    definition = op.definition
    assert definition is not None
    if not definition.attributes and not definition.segments:
        raise invalid("this operation does not support properties")
    if not isinstance(properties, DictionaryAttr):
        raise invalid("expected DictionaryAttr to set properties")
    for name, value in properties.entries:
        if constraint := definition.attributes.get(name):
            if not constraint.is_of_class(value):
                raise invalid(f"Invalid attribute `{name}` in property conversion: {value}")
            op.attributes[name] = value
        elif wanted := definition.segments.get(name := modern_segments_name(name)):
            if not isinstance(value, DenseArrayAttr) or value.element is not I32:
                raise invalid("expected DenseI32ArrayAttr for key `value`")
            if (found := len(value.values)) != wanted:
                raise invalid(f"size mismatch in attribute conversion: {found} vs {wanted}")
            op.attributes[name] = value
