"""The kernels of ops that have no meaning on their row: one module for each dialect."""
