"""Rewrite seeded random programs, run them with mlir-runner-22, and compare with NumPy.

Each failure is printed with its program. `--family F --seed N --count 1` repeats it.
"""

import argparse
import sys
from collections import Counter

from tools.random_rewrites.running import FAMILIES, OUTCOMES, WRONG, is_available, try_seed


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.random_rewrites", description=__doc__)
    parser.add_argument("--count", type=int, default=20, help="programs for each family")
    parser.add_argument("--seed", type=int, default=0, help="the first program's seed")
    parser.add_argument("--family", action="append", choices=FAMILIES, help="default: all")
    options = parser.parse_args()
    if not is_available():
        parser.error("mlir-opt-22, mlir-runner-22 and their runtime library are needed")
    failures = 0
    for family in options.family or FAMILIES:
        outcomes: Counter[str] = Counter()
        for seed in range(options.seed, options.seed + options.count):
            outcome, details = try_seed(family, seed)
            outcomes[outcome] += 1
            if outcome == WRONG:
                print(f"--family {family} --seed {seed}: {details}")
        failures += outcomes[WRONG]
        print(f"{family}:", ", ".join(f"{outcomes[kind]} {kind}" for kind in OUTCOMES), flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
