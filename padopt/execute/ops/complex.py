"""The complex dialect."""

from functools import partial

from padopt.execute import elementwise
from padopt.execute.kernels import Action, builds
from padopt.ir import Operation
from padopt.meaning.scalars import FUNCTIONS, Function
from padopt.meaning.steps import Elementwise

_SAME = "abs add atan2 bitcast conj cos div exp expm1 log log1p mul neg pow rsqrt sign sin sqrt sub"
_RENAMED = {"create": "complex", "eq": "equal", "neq": "not_equal", "re": "real", "im": "imag"}
_RENAMED |= {"powi": "pow_integer"}


def _applying(function: Function, op: Operation) -> Action:
    return elementwise.build(op, Elementwise(op.result, function, op.operands))


for _name in (*_SAME.split(), "tan", "tanh", "angle", *_RENAMED):
    _function = FUNCTIONS.get(_RENAMED.get(_name, _name)) or Function(_name, 1, None)
    builds(f"complex.{_name}", lanewise=True)(partial(_applying, _function))
