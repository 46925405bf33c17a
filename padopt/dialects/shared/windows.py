"""The arithmetic of a window that slides along one dimension."""

from padopt.text.records import Record


def dilated(size: int, dilation: int) -> int:
    """The length that `size` elements cover when they stand `dilation` apart."""
    return (size - 1) * dilation + 1 if size else 0


class Window(Record):
    """`base_dilation` spreads the input out, and `dilation` the window."""

    size: int
    stride: int = 1
    low: int = 0
    high: int = 0
    dilation: int = 1
    base_dilation: int = 1

    def travel(self, length: int) -> int:
        """How far the window can move along an input. Negative if it doesn't fit."""
        padded = self.low + dilated(length, self.base_dilation) + self.high
        return padded - dilated(self.size, self.dilation)

    def positions(self, length: int) -> int:
        return max(self.travel(length) // self.stride + 1, 0)
