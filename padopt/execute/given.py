"""The values of `--input`: files of NumPy's, and MLIR literals."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from padopt.dialects import built_in_registry
from padopt.execute.constants import data_of
from padopt.execute.numbers import Data
from padopt.execute.stops import Unsupported
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import ArrayAttr
from padopt.options import ParseOptions
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import Fault
from padopt.text.limits import deep_stack
from padopt.text.source import Source, to_byte_text, to_readable


def read_inputs(values: Sequence[str]) -> list[Data]:
    """Raises `ValueError`, which names the value and says what is wrong with it."""
    inputs = []
    for value in values:
        is_file = value.lower().endswith((".npy", ".npz")) or os.path.exists(value)
        inputs += _load(value) if is_file else [_literal(value)]
    return inputs


def _load(path: str) -> list[Data]:
    try:
        loaded = np.load(path)
        if isinstance(loaded, np.ndarray):
            return [loaded]
        with loaded:
            # `run -o` adds masks, which are no values.
            names = [name for name in loaded.files if not re.fullmatch(r"undefined_\d+", name)]
            if sorted(names) == sorted(numbered := [f"arr_{n}" for n in range(len(names))]):
                names = numbered
            return [loaded[name] for name in names]
    except OSError as error:
        raise ValueError(f"cannot read '{path}': {error.strerror or error}") from None
    except MemoryError:
        raise ValueError(f"'{path}' has more elements than fit in memory") from None
    except Exception:  # a damaged file fails in NumPy, zipfile, zlib or tokenize, each in its way
        raise ValueError(f"'{path}' is no .npy or .npz file of numbers") from None


def _literal(text: str) -> Data:
    # A bare number is no `i64`, and may be spelt as `run` prints it.
    for read in int, float:
        with suppress(ValueError):
            return np.asarray(read(text))
    if pair := re.fullmatch(r"\((.+),(.+)\)", text):
        with suppress(ValueError):
            return np.asarray(complex(*map(float, pair.groups())))
    source = Source("--input", to_byte_text(f'"input.value"() {{v = {text}\n}} : () -> ()'))
    try:
        with deep_stack():
            root = parse_chunk(source.chunks()[0], built_in_registry(), ParseOptions(True))
            (op,) = root.body.operations
            (attribute,) = op.attributes.values()
            return _numbers(attribute, root)
    except Fault as fault:
        cause = f": {to_readable(str(fault))}"
    except (Unsupported, ValueError):
        cause = ""
    raise ValueError(
        f"'{text[:80]}' is neither a file nor a literal such as '3 : index' or "
        f"'dense<1.0> : tensor<2x3xf32>'{cause}"
    )


def _numbers(attribute: Attribute, root: Operation) -> Data:
    if isinstance(attribute, ArrayAttr):
        return np.array([_numbers(item, root) for item in attribute.items])
    return np.asarray(data_of(attribute, root))
