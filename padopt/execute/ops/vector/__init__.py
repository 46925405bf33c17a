"""The vector dialect. `vscale` is 1."""

from padopt.execute.ops.vector import arithmetic, lanes, memory

__all__ = ["arithmetic", "lanes", "memory"]
