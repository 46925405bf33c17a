"""Compares the analysis with brute force, on random programs of several kinds.

python -m tools.random_bounds --count 20000 --seed 1
"""
