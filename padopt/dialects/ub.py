"""The ub dialect."""

from padopt.dialects.shared.constraints import ANY_TYPE
from padopt.meaning.steps import as_undefined
from padopt.schema import Dialect, OpDef
from padopt.schema.effects import TOTAL, Effects
from padopt.schema.traits import TERMINATOR
from padopt.syntax.formats.nodes import AttrDef

_POISON = AttrDef("ub.poison")
_VALUE = _POISON.constraint("PoisonAttrInterface instance")._replace(default=_POISON(), syntax=None)

DIALECT = Dialect(
    [
        OpDef(
            "ub.poison",
            "attr-dict (`<` $value^ `>`)? `:` type($result)",
            results={"result": ANY_TYPE},
            attributes={"value": _VALUE},
            meaning=as_undefined,
            effects=TOTAL,
            constant="value",
        ),
        OpDef("ub.unreachable", "attr-dict", traits=TERMINATOR, effects=Effects(may_stop=True)),
    ],
    attributes=[_POISON],
)
