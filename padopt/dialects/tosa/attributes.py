"""The dialect's attributes: modes, zero points and the target environment."""

from padopt.dialects.shared.constraints import with_default
from padopt.ir import Operation
from padopt.ir.types import FloatType
from padopt.meaning.scalars import Function, variant
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import AttrDef, enum_attribute
from padopt.syntax.formats.values import Integer, ListOf


def _mode(mnemonic: str, class_name: str, cases: str) -> AttrDef:
    return enum_attribute(f"tosa.{mnemonic}", Enum(cases, class_name=f"::mlir::tosa::{class_name}"))


MODES = {
    "nan_mode": _mode("nan_mode", "NanPropagationMode", "PROPAGATE IGNORE"),
    "mode": _mode("resize_mode", "ResizeMode", "NEAREST_NEIGHBOR BILINEAR"),
    "rounding_mode": _mode(
        "rounding_mode", "RoundingMode", "SINGLE_ROUND INEXACT_ROUND DOUBLE_ROUND"
    ),
    "block_size": _mode("block_size", "BlockSize", "BLOCK_SIZE_32"),
}
"""The enums that a custom form spells as a bare keyword, by the name of the op's attribute."""

RESIZE_MODE = MODES["mode"].constraint("Supported resize/upsampling strategies")
ROUNDING_MODE = MODES["rounding_mode"].constraint("Supported rounding modes")
BLOCK_SIZE = MODES["block_size"].constraint("Block size for the block_scaled formats")
PROPAGATES_NAN = {
    "nan_mode": with_default(
        MODES["nan_mode"].constraint("Supported NaN propagation strategies"),
        MODES["nan_mode"]("PROPAGATE"),
    )
}

_TARGET_ENUMS = {
    "specification_version": Enum("1.0 1.1.draft", "TOSA specification version"),
    "level": Enum("none 8k", "supported TOSA levels"),
    "prof": Enum("pro_int pro_fp none", "supported TOSA profiles"),
    "ext": Enum(
        "none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround "
        "dynamic mxfp int64 shape",
        "supported TOSA extensions",
    ),
}
_TARGET = AttrDef(
    "tosa.target_env",
    "`<` `specification_version` `=` $version `,` `level` `=` $level `,` "
    "`profiles` `=` `[` $profiles `]` `,` `extensions` `=` `[` $extensions `]` `>`",
    {
        "version": _TARGET_ENUMS["specification_version"],
        "level": _TARGET_ENUMS["level"],
        "profiles": ListOf(_TARGET_ENUMS["prof"]),
        "extensions": ListOf(_TARGET_ENUMS["ext"]),
    },
)
_ZERO_POINTS = {
    "unary_quant": ("input_zp", "output_zp"),
    "conv_quant": ("input_zp", "weight_zp"),
    "matmul_quant": ("a_zp", "b_zp"),
    "pad_quant": ("input_zp",),
}

ATTRIBUTES = [
    *MODES.values(),
    *[enum_attribute(f"tosa.{mnemonic}", enum) for mnemonic, enum in _TARGET_ENUMS.items()],
    *[
        AttrDef(f"tosa.{mnemonic}", "`<` struct(params) `>`", dict.fromkeys(names, Integer()))
        for mnemonic, names in _ZERO_POINTS.items()
    ],
    _TARGET,
]


def by_nan_mode(op: Operation, name: str) -> Function:
    """The function for the op's elements, which passes over a NaN if the op says so."""
    type_ = op.operands[0].element_type
    ignores = "nan_mode" in op.attributes and op.keyword("nan_mode") == "IGNORE"
    return variant(name + "_num" * (ignores and isinstance(type_, FloatType)), type_)
