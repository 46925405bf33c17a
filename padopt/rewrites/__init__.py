"""The table of rewrites. Each is a flag of the command, and its module is loaded on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from padopt.options import VerifyOptions
from padopt.text.records import Record
from padopt.text.source import Source

if TYPE_CHECKING:
    from padopt.ir import Operation
    from padopt.schema import Registry

_LARGEST_MULTIPLE = 2**31


class Input:
    """Where a module came from, and how it was read and verified."""

    def __init__(self, source: Source, registry: "Registry", verifying: VerifyOptions) -> None:
        self.source = source
        self.registry = registry
        self.verifying = verifying


class Rewrite(Record):
    flag: str
    """The flag's name, without dashes in front."""
    help: str
    metavar: str | None = None
    """Set if the flag takes `=VALUE`."""
    convert: Callable[[str], object] | None = None
    """Reads the value, which is "" if it is left out. Its ValueError says what the flag takes."""

    def read(self, value: str | None) -> object:
        """The setting that the text after `=` stands for. Raises ValueError."""
        if self.convert is None:
            if value is not None:
                raise ValueError(f"--{self.flag} takes no value, but got {value!r}")
            return None
        try:
            return self.convert(value or "")
        except ValueError as wanted:
            found = repr(value) if value else "no value"
            raise ValueError(f"--{self.flag} takes {wanted}, but got {found}") from None

    def apply(self, module: "Operation", setting: object, origin: Input) -> None:
        """Change a verified module in place. After a `Fault`, the module is of no further use."""
        import_module(f"{__name__}.{self.flag.replace('-', '_')}").rewrite(module, setting, origin)


def _strategy(value: str) -> str:
    if value not in ("fold", "copy"):
        raise ValueError("fold or copy")
    return value


def _multiples(value: str) -> tuple[int, ...]:
    words = [word.strip() for word in value.split(",")]
    if not all(w.isascii() and w.isdigit() and len(w) < 20 for w in words):
        raise ValueError("a number from 0 up for each loop, separated by commas")
    if any(int(word) > _LARGEST_MULTIPLE for word in words):
        raise ValueError(f"multiples of at most {_LARGEST_MULTIPLE}")
    return tuple(map(int, words))


REWRITES: tuple[Rewrite, ...] = (
    Rewrite("upgrade-legacy", "Turn linalg.pad_tensor into tensor.pad, and old names into new."),
    Rewrite("lower-tosa-pad", "Turn tosa.pad into tensor.pad."),
    Rewrite("lower-stablehlo-pad", "Turn stablehlo.pad into tensor.pad, or a fill and slices."),
    Rewrite("decompose-pad", "Turn tensor.pad into a filled tensor and an insert_slice."),
    Rewrite(
        "lower-padded-view",
        "Turn linalg.padded_view into guarded accesses (fold) or a buffer of its own (copy).",
        "fold|copy",
        _strategy,
    ),
    Rewrite(
        "pad-iteration-domain",
        "Round the loops of linalg ops on tensors up to these multiples; 0 leaves a loop alone.",
        "M0,M1,...",
        _multiples,
    ),
    Rewrite(
        "generate-runtime-verification",
        "Assert before linalg ops and pads that their indices, sizes and amounts are valid.",
    ),
)
