"""The slips that can be told in an op of an unknown dialect: in its name, and in its operands'."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

from padopt.ir import Operation
from padopt.schema import Registry
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import SYNTAX, Fault
from padopt.text.spelling import is_one_slip

UNDECLARED = "use of undeclared SSA value name"
_DISTINCT = 5  # letters; shorter names of real dialects differ by one, as scf and pcf do
_OTHER_UPSTREAM_DIALECTS = frozenset(
    [
        "acc",
        "amdgpu",
        "amx",
        "arm_neon",
        "arm_sme",
        "arm_sve",
        "async",
        "cir",
        "dlti",
        "emitc",
        "fir",
        "gpu",
        "hlfir",
        "irdl",
        "llvm",
        "mesh",
        "ml_program",
        "mpi",
        "nvgpu",
        "nvvm",
        "omp",
        "pdl",
        "pdl_interp",
        "polynomial",
        "ptr",
        "rocdl",
        "shape",
        "shard",
        "smt",
        "sparse_tensor",
        "spirv",
        "transform",
        "vcix",
        "wasmssa",
        "x86",
        "x86vector",
        "xegpu",
        "xevm",
    ]
)
_match_binding = re.compile(r"\s*+=(?!=)").match
_match_parameter = re.compile(r'\s*+(?:"[^"\n]*+"\s*+)?(?:[:{]|loc\()').match
# The skimmer takes `{}` and `{ my.end }` for dictionaries.
_find_unread_region = re.compile(r"\{(?:\s|//[^\n]*+)*+(?:[\w.]++(?:\s|//[^\n]*+)*+)?[}%]").search


def meant_op(registry: Registry, name: str) -> str | None:
    """The known op that this one would be, but for a slip in its dialect's name."""
    prefix, _, rest = name.partition(".")
    candidates = [f"{dialect}.{rest}" for dialect in _near_dialects(registry, prefix)]
    return next((candidate for candidate in candidates if registry.op(candidate)), None)


def misspelt_dialect(name: str, meant: str, offset: int) -> Fault:
    message = f"Dialect `{name.partition('.')[0]}' not found for op '{name}'"
    return Fault(message, offset, SYNTAX).hint(f"did you mean '{meant}'?")


@lru_cache(maxsize=256)
def _near_dialects(registry: Registry, prefix: str) -> list[str]:
    if prefix in _OTHER_UPSTREAM_DIALECTS:
        return []
    return [name for name in registry.dialect_names if _is_accident(prefix, name)]


def _is_accident(written: str, meant: str) -> bool:
    if not is_one_slip(written, meant):
        return False
    if sorted(written) == sorted(meant) or re.sub(r"(.)\1", r"\1", written) == meant:
        return True
    if len(written) < len(meant):
        return len(written) > 2
    # Projects name their own dialects after upstream's: linalgx, xarith, tensor2.
    return len(meant) >= _DISTINCT and meant not in written


class LooseNames:
    """The names in unknown ops without a region that nothing has defined yet."""

    def __init__(self) -> None:
        self._refs: list[Ref] = []

    def add(self, text: str, op: Operation, names: list[Ref], defined: Container[str]) -> None:
        loose = [(n.partition("#")[0], at) for n, at in names if n.partition("#")[0] not in defined]
        if not loose or _find_unread_region(text, op.offset, op.end):
            return
        symbol = text.find("@", op.offset, op.end) if not op.results else -1
        for name, offset in loose:
            after = offset + len(name)
            if _match_binding(text, after) or (
                0 <= symbol < offset and _match_parameter(text, after)
            ):
                return  # it names things of its own, as the declaration of a function does
        self._refs += loose

    def expect(self, ref: Ref, defined: Container[str]) -> None:
        """A name that is sure to be an operand."""
        if (name := ref[0].partition("#")[0]) not in defined:
            self._refs.append((name, ref[1]))

    def resolve(self, since: int, defined: Container[str]) -> None:
        """Drop those from this offset on that turn out to be defined."""
        recent = []
        while self._refs and self._refs[-1][1] >= since:
            recent.append(self._refs.pop())
        self._refs += [ref for ref in reversed(recent) if ref[0] not in defined]

    def faults(self, excused: Container[str]) -> Iterator[Fault]:
        for name, offset in dict(reversed(self._refs)).items():
            if name not in excused:
                yield Fault(UNDECLARED, offset)
