"""Running IR on NumPy arrays, and stopping where its behaviour is undefined.

- `arrays` and `buffers` have the values; `numbers` says how each element type is held.
- `program` compiles blocks to actions, and `machine` runs them. `calls` is the way in.
- An op whose row has a meaning runs by the kernel of that meaning: `elementwise`, `movement`,
  `reductions` or `structured`. The other kernels are in `ops`, by dialect.
- `lanes` runs many iterations of a loop nest at once, where `nests` or an op's maps allow it.

This module imports nothing, so that only a run pays for NumPy.
"""
