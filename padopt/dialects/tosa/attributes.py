"""The dialect's attributes: modes, zero points and the target environment."""

import re
from collections.abc import Callable
from functools import partial

from padopt.dialects.shared.constraints import with_default
from padopt.dialects.shared.enums import KeywordEnum
from padopt.dialects.tosa.types import read_integer
from padopt.ir import Attribute
from padopt.ir.attributes import EnumAttr
from padopt.ir.node import Speller
from padopt.text.diagnostics import Malformed

NAN_MODE = KeywordEnum("tosa.nan_mode", "Supported NaN propagation strategies", "PROPAGATE IGNORE")
RESIZE_MODE = KeywordEnum(
    "tosa.resize_mode", "Supported resize/upsampling strategies", "NEAREST_NEIGHBOR BILINEAR"
)
ROUNDING_MODE = KeywordEnum(
    "tosa.rounding_mode", "Supported rounding modes", "SINGLE_ROUND INEXACT_ROUND DOUBLE_ROUND"
)
BLOCK_SIZE = KeywordEnum(
    "tosa.block_size", "Block size for the block_scaled formats", "BLOCK_SIZE_32"
)
MODES = {
    "nan_mode": NAN_MODE,
    "mode": RESIZE_MODE,
    "rounding_mode": ROUNDING_MODE,
    "block_size": BLOCK_SIZE,
}
"""The enums that a custom form spells as a bare keyword, by the name of the op's attribute."""

PROPAGATES_NAN = {
    "nan_mode": with_default(NAN_MODE.constraint, EnumAttr(NAN_MODE.kind, "PROPAGATE"))
}

_VERSION = KeywordEnum("tosa.specification_version", "", '"1.0" "1.1.draft"')
_LEVEL = KeywordEnum("tosa.level", "", 'none "8k"')
_PROFILE = KeywordEnum("tosa.prof", "", "pro_int pro_fp none")
_EXTENSION = KeywordEnum(
    "tosa.ext",
    "",
    "none int16 int4 bf16 fp8e4m3 fp8e5m2 fft variable controlflow doubleround inexactround "
    "dynamic mxfp int64 shape",
)
_ZERO_POINTS = {
    "unary_quant": ("input_zp", "output_zp"),
    "conv_quant": ("input_zp", "weight_zp"),
    "matmul_quant": ("a_zp", "b_zp"),
    "pad_quant": ("input_zp",),
}


class RecordAttr(Attribute):
    """`#tosa.mnemonic<name = value, ...>`, with each value in its printed spelling."""

    mnemonic: str
    fields: tuple[tuple[str, str], ...]

    def spell(self, speller: Speller) -> str:
        fields = ", ".join([f"{name} = {value}" for name, value in self.fields])
        return f"#tosa.{self.mnemonic}<{fields}>"


def _case(enum: KeywordEnum, text: str) -> str:
    """A case as it prints. Any case may be written in quotes."""
    word = text.strip()
    bare = word[1:-1] if word[:1] == '"' == word[-1:] else word
    case = bare if bare in enum.cases else word
    enum.read(case)
    return case


def _read_case(enum: KeywordEnum, text: str) -> Attribute:
    return EnumAttr(enum.kind, _case(enum, text))


def _read_zero_points(mnemonic: str, text: str) -> Attribute:
    names = _ZERO_POINTS[mnemonic]
    written = [entry.partition("=") for entry in text.split(",")]
    values = {name.strip(): value.strip() for name, _, value in written}
    if len(written) != len(names) or set(values) != set(names):
        raise Malformed(f"expected {' and '.join([f'{name} = <integer>' for name in names])}")
    return RecordAttr(mnemonic, tuple([(n, str(read_integer(values[n], 64))) for n in names]))


def _read_target(text: str) -> Attribute:
    found = re.fullmatch(
        r"specification_version\s*=([^,]*),\s*level\s*=([^,]*),"
        r"\s*profiles\s*=\s*\[([^]]*)\]\s*,\s*extensions\s*=\s*\[([^]]*)\]",
        text,
    )
    if found is None:
        raise Malformed(
            "expected specification_version = ..., level = ..., profiles = [...], "
            "extensions = [...]"
        )

    def cases(enum: KeywordEnum, listed: str) -> str:
        return f"[{', '.join([_case(enum, word) for word in listed.split(',')])}]"

    fields = (
        ("specification_version", _case(_VERSION, found[1])),
        ("level", _case(_LEVEL, found[2])),
        ("profiles", cases(_PROFILE, found[3])),
        ("extensions", cases(_EXTENSION, found[4])),
    )
    return RecordAttr("target_env", fields)


READERS: dict[str, Callable[[str], Attribute]] = {
    **{
        enum.mnemonic: partial(_read_case, enum)
        for enum in (*MODES.values(), _VERSION, _LEVEL, _PROFILE, _EXTENSION)
    },
    **{mnemonic: partial(_read_zero_points, mnemonic) for mnemonic in _ZERO_POINTS},
    "target_env": _read_target,
}
