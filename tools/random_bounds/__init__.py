"""Compares the analysis with brute force, on random loop nests, indexing maps and pads.

python -m tools.random_bounds --count 20000 --seed 1
"""
