"""Hypothesis strategies for the text of builtin types and attributes."""

from hypothesis import strategies as st

from padopt.ir.floats import FORMATS


def _format(template, *parts):
    return st.builds(template.format, *parts)


def _joined(items, separator=", "):
    return st.lists(items, max_size=3).map(separator.join)


def _integer_attribute(width):
    return _format(f"{{}} : i{width}", st.integers(-(2 ** (width - 1)), 2**width - 1))


def _float_literals(name):
    form = FORMATS[name]
    decimals = st.floats(None if form.signed else 0, allow_nan=False, allow_infinity=False)
    return _format("0x{:X}", st.integers(0, 2**form.width - 1)) | _format("{:.17e}", decimals)


def _dense(element, literals):
    return st.lists(literals, max_size=4).map(
        lambda items: f"dense<[{', '.join(items)}]> : tensor<{len(items)}x{element}>"
    )


_float_types = st.sampled_from(sorted(FORMATS))
# As in mlir-opt, a decimal literal is read as an f64, so wider floats may not read back.
_exact_types = st.sampled_from([name for name, form in FORMATS.items() if form.width <= 64])
_scalars = _float_types | st.sampled_from(["index", "i1", "i7", "si8", "ui64"])
_shapes = _joined(st.sampled_from(["0x", "1x", "7x", "?x"]), "") | st.just("*x")
_strings = st.binary(max_size=4).map(lambda data: "".join(f"\\{byte:02X}" for byte in data))

_types = st.recursive(
    _scalars
    | _format("tensor<{}{}>", _shapes, _scalars)
    | _format("memref<{}{}, {}>", _shapes, _scalars, st.integers(0, 2))
    | _format("vector<2x[4]x{}>", _scalars)
    | _format("complex<{}>", _float_types),
    lambda inner: (
        _format("tuple<{}>", _joined(inner)) | _format("({}) -> ({})", *[_joined(inner)] * 2)
    ),
    max_leaves=5,
)

# A composite has a short repr, which Hypothesis builds for each strategy that holds it.
types = st.composite(lambda draw: draw(_types))()

attributes = st.recursive(
    types
    | st.sampled_from([1, 8, 64, 65]).flatmap(_integer_attribute)
    | _exact_types.flatmap(lambda name: _format(f"{{}} : {name}", _float_literals(name)))
    | _exact_types.flatmap(lambda name: _dense(name, _float_literals(name)))
    | _dense("i4", st.integers(-8, 15).map(str))
    | _format('"{}"', _strings)
    | _format('@"s{}"', _strings)
    | _format('loc("{}":1:2)', _strings)
    | _format("affine_map<(i) -> (i + {})>", st.integers(-2, 2)),
    lambda inner: _format("[{}]", _joined(inner)) | _format('{{"k{}" = {}}}', _strings, inner),
    max_leaves=5,
)
