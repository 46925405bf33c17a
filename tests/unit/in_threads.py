"""A program: works on the given files' parts from eight threads, then alone, and compares.

It runs in a process of its own, so that the threads also race to load and compile everything.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import padopt

THREADS = 8


def answers(text, pack):
    findings = padopt.lint(text, dialects=pack)
    try:
        document = padopt.parse(text, allow_unregistered_dialect=True, dialects=pack)
    except padopt.MlirError as error:
        return findings, str(error)
    return findings, document.to_text(), document.to_text(generic=True), padopt.format(text)


def fresh_types(number):
    """Valid only if both mentions of each type are one object."""
    return "".join(
        f"func.func @f{size}(%a: tensor<{number}x{size}xi{number + 2}>) "
        f"-> tensor<{number} x{size}xi{number + 2}> {{ return %a : tensor<{number}x{size} xi"
        f"{number + 2}> }}\n"
        for size in range(4)
    )


def main(seed, pack, *paths):
    parts = [part for path in paths for part in Path(path).read_bytes().split(b"// -----\n")]
    texts = Random(int(seed)).sample(parts, 150)
    texts += [fresh_types(number) for number in range(25) for _ in range(THREADS)]
    packs = [[pack], []] * len(texts)
    limit = sys.getrecursionlimit()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(THREADS) as pool:
        together = list(pool.map(answers, texts, packs))
    assert sys.getrecursionlimit() == limit
    for text, pack, answer in zip(texts, packs, together, strict=False):
        assert answer == answers(text, pack), text
    print(len(together), "answers agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
