"""The enum that several dialects share."""

from padopt.syntax.formats.enums import Enum, IntegerEnum

# How an atomic update or a parallel reduction combines two values.
COMBINING_KINDS = IntegerEnum(
    Enum(
        "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori "
        "xori"
    )
)
