"""Writes `tests/exports`: small programs of different kinds, as JAX exports them.

Run it where jax 0.10.2 is installed: `python -m tools.jax_exports`.
"""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

jax: Any = import_module("jax")
jnp: Any = import_module("jax.numpy")
lax: Any = jax.lax
Spec: Any = jax.sharding.PartitionSpec

_FOLDER = Path(__file__).parent.parent / "tests" / "exports"


def _array(*shape: Any, dtype: str = "float32", sharding: Any = None) -> Any:
    return jax.ShapeDtypeStruct(shape, dtype, sharding=sharding)


def _text(function: Callable[..., Any], *arguments: Any, debug_info: bool = False) -> str:
    return str(jax.jit(function).lower(*arguments).as_text(debug_info=debug_info))


def pooled_loss(kernel: Any, image: Any) -> Any:
    features = lax.conv_general_dilated(image, kernel, (2, 2), "SAME", rhs_dilation=(1, 2))
    pooled = lax.reduce_window(features, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "SAME")
    return jnp.sum(pooled[:, :, ::2, 1:] ** 2)


def recurrent(weights: Any, inputs: Any) -> Any:
    def step(state: Any, item: Any) -> Any:
        state = jnp.tanh(jnp.dot(state, weights, precision="highest") + item)
        return state, state.sum()

    return lax.scan(step, inputs[0], inputs), jnp.cumsum(inputs, axis=0)


def branches(which: Any, x: Any) -> Any:
    y = lax.switch(which, [jnp.sin, jnp.exp, jnp.negative], x)
    y = lax.cond(which > 1, jnp.sqrt, jnp.abs, lax.optimization_barrier(y))
    return lax.fori_loop(0, which, lambda i, z: z.at[i].mul(2.0), y)


def ranking(scores: Any, table: Any) -> Any:
    best, rows = lax.top_k(scores, 3)
    return best, table[rows], table.at[rows].add(1.0), jnp.argsort(scores), jnp.argmax(scores)


def sampling(key: Any) -> Any:
    bits = lax.rng_bit_generator(jnp.zeros(4, "uint32"), (2, 2))
    return jax.random.normal(jax.random.wrap_key_data(key), (3,)), bits


def algebra(matrix: Any) -> Any:
    factor = jnp.linalg.cholesky(matrix)
    solved = lax.linalg.triangular_solve(factor, matrix, lower=True)
    spectrum = jnp.fft.irfft(jnp.fft.rfft(solved) * 1j)
    return lax.lgamma(spectrum), lax.erf(spectrum), lax.nextafter(matrix, factor)


def quantized(x: Any, weights: Any, scale: Any) -> Any:
    narrow = jnp.clip(jnp.round(x / scale), -128, 127).astype("int8")
    sums = lax.dot(narrow, weights.astype("int8"), preferred_element_type="int32")
    coarse = lax.reduce_precision(x, 5, 10).astype("float8_e4m3fn")
    return sums * scale, lax.dot(x, x.T, precision="BF16_BF16_F32"), coarse


def ragged(x: Any) -> Any:
    spread = lax.pad(x, 0.0, [(1, 2, 1), (-1, 0, 0)])
    return jnp.concatenate([spread, spread]).reshape(-1)[1:], jnp.arange(x.shape[0])


def on_the_host(x: Any) -> Any:
    jax.debug.print("x = {}", x, ordered=True)
    return jax.pure_callback(abs, x, x)


def _programs() -> Iterator[tuple[str, str]]:
    gradient = jax.grad(pooled_loss, argnums=(0, 1))
    yield "gradient", _text(gradient, _array(4, 3, 3, 3), _array(1, 3, 12, 12))
    yield "scan", _text(recurrent, _array(4, 4), _array(5, 4))
    yield "branches", _text(branches, _array(dtype="int32"), _array(6))
    yield "ranking", _text(ranking, _array(8), _array(8, 4))
    yield "sampling", _text(sampling, _array(2, dtype="uint32"))
    yield "algebra", _text(algebra, _array(4, 4))
    yield "quantized", _text(quantized, _array(2, 8), _array(8, 4, dtype="int4"), _array())
    yield "callbacks", _text(on_the_host, _array(2, 3))
    rows = _array(*jax.export.symbolic_shape("n, 4"))
    yield "symbolic", jax.export.export(jax.jit(ragged))(rows).mlir_module()
    yield "locations", _text(branches, _array(dtype="int32"), _array(6), debug_info=True)

    mesh = jax.make_mesh((2, 2), ("x", "y"), axis_types=(jax.sharding.AxisType.Auto,) * 2)
    tiles = _array(8, 8, sharding=jax.NamedSharding(mesh, Spec("x", "y")))

    def sharded(a: Any, b: Any) -> Any:
        layout = jax.NamedSharding(mesh, Spec(("x", "y"), Spec.UNCONSTRAINED))
        return lax.with_sharding_constraint(a @ b, layout)

    def collectives(a: Any) -> Any:
        a = lax.all_gather(a, "y", axis=1, tiled=True) + lax.axis_index("x")
        a = lax.all_to_all(lax.ppermute(a, "x", [(0, 1), (1, 0)]), "x", 0, 0, tiled=True)
        return lax.psum_scatter(a, "y", scatter_dimension=1, tiled=True) / lax.psum(a.sum(), "x")

    yield "sharded", _text(sharded, tiles, tiles)
    split = Spec("x", "y")
    per_device = jax.shard_map(collectives, mesh=mesh, in_specs=split, out_specs=split)
    yield "collectives", _text(per_device, tiles)


def main() -> None:
    jax.config.update("jax_num_cpu_devices", 4)
    jax.config.update("jax_hlo_source_file_canonicalization_regex", re.escape(f"{Path.cwd()}/"))
    _FOLDER.mkdir(exist_ok=True)
    for name, text in _programs():
        (_FOLDER / f"{name}.mlir").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
