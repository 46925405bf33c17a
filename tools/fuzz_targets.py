"""What the fuzzer can aim at: for each kind of input, its seeds, its slips and a run of padopt.

Texts hold one character for each byte. A run raises only where padopt is at fault.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import padopt
from padopt.cli import main
from padopt.text.source import SPLIT_MARKER
from tools.mutations import mutate, mutate_format, mutate_json, mutate_layout, mutate_script

TESTS = Path(__file__).parents[1] / "tests"
LONGEST_INPUT = 10_000

_LONGEST_SAMPLE = 2_500
_MOST_SEEDS = 400
_SECTIONS = ("ops", "types", "attributes")
_FAULTY = "func.func @f(%a: i32) {\n  %0 = arith.addf %a, %a : i32\n  return %b : i32\n}\n"


class Material(NamedTuple):
    samples: Path
    pack: Path | None = None


class Target(NamedTuple):
    seeds: Callable[[Material], Iterable[str]]
    mutate: Callable[[str, Random], str]
    run: Callable[[bytes], None]


def _texts(material: Material) -> list[str]:
    return [path.read_text("latin-1") for path in sorted(material.samples.rglob("*.mlir"))]


def _some(texts: Iterable[str]) -> list[str]:
    short = sorted({text for text in texts if text.strip() and len(text) <= LONGEST_INPUT})
    return Random(0).sample(short, min(len(short), _MOST_SEEDS))


def _programs(material: Material) -> Iterator[str]:
    """Without comments. A long one is cut after each top-level region."""
    for text in _texts(material):
        for part in text.split(SPLIT_MARKER):
            code = re.sub(r"(?m)^[ \t]*(//.*)?\n", "", part)
            pieces = [code] if len(code) <= _LONGEST_SAMPLE else re.split(r"(?<=\n}\n)", code)
            yield from [piece for piece in pieces if len(piece) <= _LONGEST_SAMPLE]


def _heads(material: Material) -> list[str]:
    """The start of each file, comments and all."""
    return _some(text[:_LONGEST_SAMPLE].rpartition("\n")[0] + "\n" for text in _texts(material))


def _read_and_print(text: bytes, packs: Iterable[Path] = ()) -> None:
    with suppress(padopt.MlirError):
        document = padopt.parse(text, allow_unregistered_dialect=True, dialects=packs)
        for printed in (document.to_text(debug_info=True), document.to_text(generic=True)):
            padopt.parse(printed, allow_unregistered_dialect=True, dialects=packs)
    for fragments in (False, True):
        with suppress(padopt.MlirError):
            padopt.lint(text, fragments=fragments, dialects=packs)


def _lint(data: bytes) -> None:
    with suppress(padopt.MlirError):
        padopt.lint(data, name="test.mlir")


def _format(data: bytes) -> None:
    for name, text in (("a.mlir", data), ("a.md", b"```mlir\n" + data + b"\n```\n")):
        with suppress(padopt.MlirError):
            once = padopt.format(text, name=name)
            assert padopt.format(once, name=name) == once, "formatting again changes the text"


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)


def _part_of(pack: dict[str, Any], program: str) -> dict[str, Any]:
    """What the program names, and what that refers to."""
    part = {**pack, "constraints": {}, "enums": {}, "dialects": {}}
    waiting, seen = re.findall(r"\b\w+\.[\w.]+", program), set()
    while waiting:
        name = waiting.pop().lstrip("!#")
        if name in seen:
            continue
        seen.add(name)
        prefix, _, short = name.partition(".")
        for key in ("constraints", "enums"):
            if name in pack[key]:
                part[key][name] = pack[key][name]
                waiting += _strings_in(pack[key][name])
        for key in _SECTIONS:
            if (entry := pack["dialects"].get(prefix, {}).get(key, {}).get(short)) is not None:
                dialect = part["dialects"].setdefault(prefix, {"incomplete": list(_SECTIONS)})
                dialect.setdefault(key, {})[short] = entry
                waiting += _strings_in(entry)
    return part


def _packs_with_programs(material: Material) -> list[str]:
    """A pack on the first line, and then a program that uses all of it."""
    if material.pack is None:
        return []
    pack = json.loads(material.pack.read_bytes())
    parts = ((_part_of(pack, program), program) for program in _programs(material))
    return _some(
        f"{json.dumps(part, separators=(',', ':'))}\n{program}"
        for part, program in parts
        if part["dialects"]
    )


def _in_pack_or_program(slip: Callable[[str, Random], str]) -> Callable[[str, Random], str]:
    def mutate_either(text: str, random: Random) -> str:
        pack, _, program = text.partition("\n")
        if random.random() < 0.8:
            return f"{slip(pack, random)}\n{program}"
        return f"{pack}\n{mutate(program, random)}"

    return mutate_either


def _mutate_a_format(pack: str, random: Random) -> str:
    found = list(re.finditer(r'(?<="format":)"(?:[^"\\]|\\.)*"', pack))
    with suppress(IndexError, ValueError):
        match = random.choice(found)
        new = json.dumps(mutate_format(json.loads(match[0]), random))
        return pack[: match.start()] + new + pack[match.end() :]
    return pack


def _use_pack(data: bytes) -> None:
    """The generic form reaches a format's printer even if the program doesn't fit its reader."""
    pack, _, program = data.partition(b"\n")
    with TemporaryDirectory() as folder:
        (path := Path(folder, "pack.json")).write_bytes(pack)
        _read_and_print(program, [path])
        with suppress(padopt.MlirError):
            generic = padopt.parse(program).to_text(generic=True)
            _read_and_print(generic.encode("utf-8", "surrogateescape"), [path])


def _lint_with_baseline(data: bytes | None, *flag_lists: list[str]) -> str:
    """The baseline, after a run on a faulty file with each list of flags."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with TemporaryDirectory() as folder, chdir(folder):
        Path("a.mlir").write_text(_FAULTY)
        if data is not None:
            Path("baseline.json").write_bytes(data)
        with redirect_stdout(output), redirect_stderr(output):
            for flags in flag_lists:
                main(["lint", *flags, "baseline.json"])
        return Path("baseline.json").read_text("latin-1")


def _use_baseline(data: bytes) -> None:
    _lint_with_baseline(data, ["--baseline"], ["a.mlir", "--write-baseline"], ["--baseline"])


TARGETS = {
    "mlir": Target(lambda material: _some(_programs(material)), mutate, _read_and_print),
    "formatter": Target(_heads, mutate_layout, _format),
    "run-lines": Target(_heads, mutate_script, _lint),
    "packs": Target(_packs_with_programs, _in_pack_or_program(mutate_json), _use_pack),
    "formats": Target(_packs_with_programs, _in_pack_or_program(_mutate_a_format), _use_pack),
    "baselines": Target(
        lambda _: [_lint_with_baseline(None, ["--write-baseline"])], mutate_json, _use_baseline
    ),
}
