"""Takes a model's weights out of the text, so that no later step pays for them."""

import re
from bisect import bisect_right

from padopt.text.edits import Edit, apply_edits, offsets_after

# mlir-opt prints no list this long: past 100 elements, it writes a hex string.
_WEIGHTS = re.compile(r'"0x[0-9A-Fa-f]{200,}+"|dense<\[[^<>"/]{3000,}+(?=>)')
_STAND_INS = {'"': '"0x"', "d": "dense<[]"}


class WithoutWeights:
    """`text` has a short stand-in for each long hex string, and each long list of numbers."""

    def __init__(self, whole: str) -> None:
        cuts = [Edit(*at.span(), _STAND_INS[whole[at.start()]]) for at in _WEIGHTS.finditer(whole)]
        self.text = apply_edits(whole, cuts)
        moved = offsets_after(cuts)
        self._ends = [moved(cut.end) for cut in cuts]
        self._losses = [0, *(cut.end - moved(cut.end) for cut in cuts)]

    def offset_in_whole(self, offset: int) -> int:
        return offset + self._losses[bisect_right(self._ends, offset)]

    def edit_of_whole(self, edit: Edit) -> Edit:
        return Edit(self.offset_in_whole(edit.start), self.offset_in_whole(edit.end), edit.new)
