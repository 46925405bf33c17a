"""Takes a model's weights out of the text, so that no later step pays for them."""

import re
from bisect import bisect_right

from padopt.text.edits import Edit

_LONG = 10_000  # characters
_WEIGHTS = re.compile(rf'"0x[0-9A-Fa-f]{{{_LONG},}}+"|dense<\[[^<>"/]{{{_LONG},}}+(?=>)')
_STAND_INS = {'"': '"0x"', "d": "dense<[]"}


class WithoutWeights:
    """`text` has a short stand-in for each long hex string, and each long list of numbers."""

    def __init__(self, whole: str) -> None:
        pieces: list[str] = []
        self._ends: list[int] = []  # of the stand-ins, in `text`
        self._losses = [0]
        done = 0
        for found in _WEIGHTS.finditer(whole):
            start, end = found.span()
            pieces += whole[done:start], _STAND_INS[whole[start]]
            self._losses.append(self._losses[-1] + end - start - len(pieces[-1]))
            self._ends.append(end - self._losses[-1])
            done = end
        self.text = "".join([*pieces, whole[done:]])

    def offset_in_whole(self, offset: int) -> int:
        return offset + self._losses[bisect_right(self._ends, offset)]

    def edit_of_whole(self, edit: Edit) -> Edit:
        return Edit(self.offset_in_whole(edit.start), self.offset_in_whole(edit.end), edit.new)
