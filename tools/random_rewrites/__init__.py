"""Runs random programs after each rewrite, and compares their values with NumPy's."""
