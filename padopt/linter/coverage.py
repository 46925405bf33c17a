"""How much of what was read was checked, as labels among a run's statistics."""

from collections import Counter

from padopt.text.records import Record

CHECKED_OPS = "ops checked"
OPAQUE_OPS = "ops opaque"
PARTLY_CHECKED_OPS = "of those checked, with some C++ syntax skimmed"
UNKNOWN_DIALECT = "opaque in the unknown dialect "
LEARNED_DIALECT = "opaque in the learned dialect "
"""Each of the two is followed by a dialect's name."""


class Coverage(Record):
    """`unknown` and `learned` count the opaque ops of each such dialect.

    `partly` are those among the `checked` that have some syntax in C++, which was skimmed.
    """

    checked: int
    partly: int
    total: int
    unknown: Counter[str]
    learned: Counter[str]

    @property
    def percent(self) -> str:
        """Rounded down, so that 100% means all."""
        return f"{self.checked * 1000 // self.total / 10:g}%"


def coverage_of(statistics: Counter[str]) -> Coverage:
    def by_dialect(start: str) -> Counter[str]:
        labels = sorted(label for label in statistics if label.startswith(start))
        return Counter({label.removeprefix(start): statistics[label] for label in labels})

    checked, opaque = statistics[CHECKED_OPS], statistics[OPAQUE_OPS]
    unknown, learned = by_dialect(UNKNOWN_DIALECT), by_dialect(LEARNED_DIALECT)
    return Coverage(checked, statistics[PARTLY_CHECKED_OPS], checked + opaque, unknown, learned)
