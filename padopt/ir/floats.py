"""Bit-exact conversion between floats of every builtin format and decimal text."""

import math
import struct

from padopt.text.records import Record

# How a format spends its special encodings.
IEEE, NAN_ALL_ONES, NAN_NEGATIVE_ZERO, FINITE = range(4)


class Format(Record):
    exponent_bits: int
    fraction_bits: int
    bias: int
    specials: int = IEEE
    signed: bool = True
    explicit_one: bool = False

    @property
    def width(self) -> int:
        return self.signed + self.exponent_bits + self.explicit_one + self.fraction_bits

    @property
    def sign_bit(self) -> int:
        return self.signed << (self.width - 1)


FORMATS = {
    "f16": Format(5, 10, 15),
    "bf16": Format(8, 7, 127),
    "tf32": Format(8, 10, 127),
    "f32": Format(8, 23, 127),
    "f64": Format(11, 52, 1023),
    "f80": Format(15, 63, 16383, explicit_one=True),
    "f128": Format(15, 112, 16383),
    "f8E5M2": Format(5, 2, 15),
    "f8E4M3": Format(4, 3, 7),
    "f8E3M4": Format(3, 4, 3),
    "f8E4M3FN": Format(4, 3, 7, NAN_ALL_ONES),
    "f8E5M2FNUZ": Format(5, 2, 16, NAN_NEGATIVE_ZERO),
    "f8E4M3FNUZ": Format(4, 3, 8, NAN_NEGATIVE_ZERO),
    "f8E4M3B11FNUZ": Format(4, 3, 11, NAN_NEGATIVE_ZERO),
    "f8E8M0FNU": Format(8, 0, 127, NAN_ALL_ONES, signed=False),
    "f6E2M3FN": Format(2, 3, 1, FINITE),
    "f6E3M2FN": Format(3, 2, 3, FINITE),
    "f4E2M1FN": Format(2, 1, 1, FINITE),
}
_SINGLE, _DOUBLE = FORMATS["f32"], FORMATS["f64"]


def _largest(form: Format) -> int:
    """The greatest finite magnitude, as exponent and fraction fields."""
    top = (1 << (form.exponent_bits + form.fraction_bits)) - 1
    if form.specials == IEEE:
        return top - (1 << form.fraction_bits)
    return top - (form.specials == NAN_ALL_ONES)


def positive_range(form: Format) -> tuple[float, float]:
    """The least and the greatest finite value above zero."""
    least, most = (_pack(form, False, magnitude) for magnitude in (form.signed, _largest(form)))
    return decode(form, least), decode(form, most)


def _pack(form: Format, negative: bool, magnitude: int) -> int:
    if magnitude > _largest(form):
        if form.specials == NAN_NEGATIVE_ZERO:
            return form.sign_bit
        magnitude = _largest(form) + (form.specials != FINITE)
    elif magnitude == 0 and form.specials == NAN_NEGATIVE_ZERO:
        return 0
    if form.explicit_one:
        exponent, fraction = divmod(magnitude, 1 << form.fraction_bits)
        magnitude = (exponent * 2 + (exponent > 0)) << form.fraction_bits | fraction
    return magnitude | (form.sign_bit if negative else 0)


def _round_ratio(form: Format, negative: bool, top: int, bottom: int) -> int:
    """The encoding nearest to top / bottom, ties to even."""
    if top == 0:
        return _pack(form, negative, 0)
    power = top.bit_length() - bottom.bit_length()
    power -= (top << max(-power, 0)) < (bottom << max(power, 0))
    lowest = form.signed - form.bias  # the unsigned format has no subnormals and no zero
    power = max(power, lowest)
    shift = form.fraction_bits - power
    divisor = bottom << max(-shift, 0)
    units, rest = divmod(top << max(shift, 0), divisor)
    units += 2 * rest > divisor or (2 * rest == divisor and units & 1)
    magnitude = ((power + form.bias - 1) << form.fraction_bits) + units
    return _pack(form, negative, max(magnitude, 0))


def encode(form: Format, value: float) -> int:
    """The bits of the nearest value in the format. `value` is not a NaN."""
    if form is _DOUBLE:
        return int.from_bytes(struct.pack("<d", value), "little")
    if form is _SINGLE and isinstance(value, float) and abs(value) < 3e38:
        return int.from_bytes(struct.pack("<f", value), "little")
    negative = math.copysign(1, value) < 0
    if math.isinf(value):
        return _pack(form, negative, _largest(form) + 1)
    return _round_ratio(form, negative, *abs(value).as_integer_ratio())


def _unpack(form: Format, bits: int) -> tuple[int, int] | float:
    """The magnitude as (units, power of two), or an infinity or NaN."""
    magnitude = bits & ~form.sign_bit
    exponent = magnitude >> (form.fraction_bits + form.explicit_one)
    fraction = magnitude & ((1 << form.fraction_bits) - 1)
    if form.specials == NAN_NEGATIVE_ZERO and bits == form.sign_bit:
        return math.nan
    if form.explicit_one and bool(exponent) != bool(magnitude >> form.fraction_bits & 1):
        return math.nan
    if (exponent << form.fraction_bits | fraction) > _largest(form):
        return math.inf if form.specials == IEEE and not fraction else math.nan
    if exponent == 0 and form.signed:
        return fraction, 1 - form.bias - form.fraction_bits
    return fraction | 1 << form.fraction_bits, exponent - form.bias - form.fraction_bits


def decode(form: Format, bits: int) -> float:
    """The nearest Python float."""
    parts = _unpack(form, bits)
    try:
        value = math.ldexp(*parts) if isinstance(parts, tuple) else parts
    except OverflowError:
        value = math.inf
    return -value if bits & form.sign_bit else value


def _decimal(units: int, power: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits and their power of ten, rounded as mlir-opt rounds them."""
    zeros = (units & -units).bit_length() - 1
    units, power = units >> zeros, power + zeros
    number, scale = (units << power, 0) if power >= 0 else (units * 5**-power, power)
    # Surplus digits are cut before rounding, which shows in the last place.
    surplus = max(number.bit_length() - (precision * 196 + 58) // 59, 0) * 59 // 196
    digits = str(number // 10**surplus)
    scale += surplus + max(len(digits) - precision, 0)
    digits = str(int(digits[:precision]) + (digits[precision : precision + 1] >= "5"))
    significant = digits.rstrip("0")
    return significant, scale + len(digits) - len(significant)


def _canonical(form: Format, bits: int) -> int:
    """Make the exponent agree with an explicit leading bit: without one, the value is a NaN."""
    lowest = 1 << (form.fraction_bits + 1)
    exponent = (lowest << form.exponent_bits) - lowest
    if bits >> form.fraction_bits & 1:
        return bits if bits & exponent else bits | lowest
    return bits | exponent if bits & exponent else bits


def spell(form: Format, bits: int) -> str:
    """Six digits if they read back exactly, else all digits, else the bits in hex."""
    if form.explicit_one:
        bits = _canonical(form, bits)
    parts = _unpack(form, bits)
    if not isinstance(parts, tuple):
        return f"0x{bits:X}"
    negative = bool(bits & form.sign_bit)
    sign = "-" * negative
    if parts[0] == 0:
        return sign + "0.000000e+00"
    digits, scale = _decimal(*parts, 6)
    ratio = int(digits) * 10 ** max(scale, 0), 10 ** max(-scale, 0)
    if _round_ratio(form, negative, *ratio) == bits:
        return f"{sign}{digits[0]}.{digits[1:]:0<6}e{scale + len(digits) - 1:+03d}"
    precision = 2 + (form.fraction_bits + 1) * 59 // 196
    digits, scale = _decimal(*parts, precision)
    whole = scale + len(digits)
    if whole < -2 or scale > 3 or (scale >= 0 and whole > precision):
        return f"{sign}{digits[0]}.{digits[1:] or 0}E{whole - 1:+d}"
    if scale >= 0:
        return f"0x{bits:X}"
    if whole > 0:
        return f"{sign}{digits[:whole]}.{digits[whole:]}"
    return f"{sign}0.{'0' * -whole}{digits}"
