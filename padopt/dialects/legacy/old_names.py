"""The names that ops had in older releases of MLIR."""

import re
from collections.abc import Iterable

from padopt.ir import Attribute
from padopt.ir.operation import Definition


def _same_name(dialect: str, names: str) -> dict[str, str]:
    return {name: f"{dialect}.{name}" for name in names.split()}


# The former standard dialect, written with or without `std.`.
_STANDARD = {
    **_same_name("arith", "addf addi bitcast cmpf cmpi constant divf fptosi fptoui index_cast"),
    **_same_name("arith", "maxsi maxui minsi minui mulf muli negf remf select sitofp subf subi"),
    **_same_name("arith", "trunci uitofp"),
    **_same_name("cf", "assert br cond_br switch"),
    **_same_name("func", "call call_indirect return"),
    **_same_name("math", "absf atan atan2 copysign cos exp exp2 log log10 log2 powf rsqrt"),
    **_same_name("math", "sin sqrt tanh"),
    "and": "arith.andi",
    "ceildivi_signed": "arith.ceildivsi",
    "ceilf": "math.ceil",
    "divi_signed": "arith.divsi",
    "divi_unsigned": "arith.divui",
    "floordivi_signed": "arith.floordivsi",
    "floorf": "math.floor",
    "fmaf": "math.fma",
    "fpext": "arith.extf",
    "fptrunc": "arith.truncf",
    "maxf": "arith.maximumf",
    "minf": "arith.minimumf",
    "or": "arith.ori",
    "remi_signed": "arith.remsi",
    "remi_unsigned": "arith.remui",
    "sexti": "arith.extsi",
    "shift_left": "arith.shli",
    "shift_right_signed": "arith.shrsi",
    "shift_right_unsigned": "arith.shrui",
    "xor": "arith.xori",
    "zexti": "arith.extui",
}

AMBIGUOUS = ("constant", "func")
"""Bare names that may be old ones even where the default dialect has such an op."""

EVERYDAY = ("return", "call")
"""Bare names that start an op wherever they start a line."""

COMMON_WORDS = {
    *_same_name("", "alloc alloca dealloc load store subview view constant select bitcast"),
    *_same_name("", "and or xor assert br cond_br switch"),
    *_same_name("", "atan atan2 copysign cos exp exp2 log log10 log2 rsqrt sin sqrt tanh"),
}
"""Bare names that many dialects have, so that outside a function they may be any one's."""

_BARE_IN_GENERIC_FORM = {"func": "func.func", "module": "builtin.module"}

_RENAMED = {
    "func": "func.func",
    "builtin.func": "func.func",
    "arith.maxf": "arith.maximumf",
    "arith.minf": "arith.minimumf",
    "math.abs": "math.absf",
}

# Only the linter reads these. The syntax of some has changed as well.
_MOVED = {
    **_same_name("memref", "alloc alloca dealloc load store subview view"),
    "bufferization.to_memref": "bufferization.to_buffer",
    "extract_element": "tensor.extract",
    "linalg.collapse_shape": "memref.collapse_shape",
    "linalg.expand_shape": "memref.expand_shape",
    "linalg.init_tensor": "tensor.empty",
    "linalg.tensor_collapse_shape": "tensor.collapse_shape",
    "linalg.tensor_expand_shape": "tensor.expand_shape",
    "memref.buffer_cast": "bufferization.to_buffer",
    "memref.clone": "bufferization.clone",
    "memref.tensor_load": "bufferization.to_tensor",
    "memref.tensor_store": "bufferization.materialize_in_destination",
    "memref_cast": "memref.cast",
    "scf.foreach_thread": "scf.forall",
    "subtensor": "tensor.extract_slice",
    "subtensor_insert": "tensor.insert_slice",
    "tensor.pack": "linalg.pack",
    "tensor.unpack": "linalg.unpack",
    "tensor_cast": "tensor.cast",
    "tosa.div": "tosa.intdiv",
    "tosa.int_div": "tosa.intdiv",
}


def _names_function(text: str, start: int) -> bool:
    """Whether the text after `constant`, in custom or generic form, has a symbol as its value."""
    depth, is_generic, previous = 0, False, ""
    for found in re.compile(r'//[^\n\0]*|"(?:[^"\\\n]|\\.)*"|\w+|\S').finditer(text, start):
        token = found[0]
        if token == "\0":
            break
        if token in "({":
            is_generic |= token == "(" and not depth
            depth += 1
        elif token in ")}":
            depth -= 1
        elif (is_generic and depth == 1 and previous == "value=") or (
            depth <= 0 and not token.startswith(("//", "<"))
        ):
            return token == "@"
        previous = previous + token if token == "=" else token
    return False


def modern_name(
    name: str, include_moved: bool, after: tuple[str, int] = ("", 0), generic: bool = False
) -> str | None:
    """Today's name for an old one. The text after it settles `constant`."""
    if generic and "." not in name:
        return _BARE_IN_GENERIC_FORM.get(name)
    if name == "return" and not include_moved:
        # In a function's own body it needs no table. Elsewhere it is where a lost `}` first shows.
        return None
    bare = name.removeprefix("std.")
    if bare == "constant" and _names_function(*after):
        return "func.constant"
    modern = _STANDARD.get(bare) or _RENAMED.get(name)
    return modern or (_MOVED.get(bare) if include_moved else None)


def is_current_in_a_function(name: str, modern: str) -> bool:
    """Whether a bare name is still the usual one for its op, inside a function."""
    return modern == f"func.{name}" and name != "func"


def modern_entries(
    definition: Definition, entries: Iterable[tuple[str, Attribute]]
) -> list[tuple[str, Attribute]]:
    """The attributes of an old op in generic form, as today's op holds them."""
    from padopt.dialects.legacy import old_attributes  # few files need it

    return old_attributes.modern_entries(definition, entries)
