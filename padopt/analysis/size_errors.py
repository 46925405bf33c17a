"""Ops that the verifier rejects for their sizes alone, which still have something to show."""

import re

from padopt.analysis.facts import Origin
from padopt.analysis.frames import Frame
from padopt.analysis.origins import pad_behind
from padopt.ir import Operation

_AFTER_STRUCTURE = re.compile(
    r"inferred input/output operand #|unexpected result less than 0"
    r"|offset \d+ is out-of-bounds|runs out-of-bounds"
    r"|to be wholly divisible by stride|calculated output \w+ did not match"
    r"|^'stablehlo\.\w+' op inferred type|^inferred shape '"
    r"|(contracting|batching) dimension sizes must match|number of output elements|cannot reshape"
    r"|have the same number of elements|has different number of elements"
    r"|collapsed type to be static value|collapsed dim size"
    r"|invalid (contracting|batch) dimension map"
)
"""The verifier gets to these messages only once the op's operands and attributes are in order."""

_ABOUT_SIZES = re.compile(r"shape|size|dim|out-of-bounds|divisible|calculated output")


def has_sound_structure(message: str) -> bool:
    """Whether the handler of an op with this error can be trusted to run."""
    return bool(_AFTER_STRUCTURE.search(message))


def pads_to_blame(op: Operation, message: str) -> list[Origin]:
    """The pads that gave their sizes to the operands of an op with this error."""
    if not (has_sound_structure(message) or _ABOUT_SIZES.search(message)):
        return []
    pads = (pad_behind(operand, Frame()) for operand in op.operands)
    return list({pad.op: pad for pad in pads if pad}.values())
