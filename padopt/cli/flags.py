"""The flags of the main command, and reading them by mlir-opt's conventions.

Those are not click's: any flag takes one dash or two, a switch takes `=true` or `=false`, an
optional value is only ever attached with `=`, and the order of rewrites matters.
"""

from collections.abc import Callable, Iterator

from padopt.rewrites import REWRITES, Rewrite
from padopt.text.records import Record
from padopt.text.source import SPLIT_MARKER, to_byte_text

SUBCOMMANDS = {
    "lint": "Find bugs in MLIR files and folders.",
    "format": "Tidy the spaces of MLIR files.",
    "run": "Run a function, and stop at undefined behaviour.",
    "equiv": "Run two files on the same inputs, to catch a miscompile.",
    "bisect": "Find the pass in a log after which a program computes something else.",
    "diff": "Show how the IR of two files differs, whatever their values are named.",
    "reduce": "Shrink a file while a command still fails on it.",
    "rules": "List the lint rules, or describe one.",
    "explain": "Show the sizes, index ranges and verdicts behind the lint rules.",
    "server": "Serve an editor, by the Language Server Protocol.",
    "learn": "Learn a project's own dialects from its TableGen files.",
    "ops": "List the ops that padopt knows, or describe one.",
}
"""Each is the `command` of the module of its name in this package."""

DIALECTS_HELP = "Also know the dialects in this pack from 'padopt learn'. May be repeated."


class Invocation:
    """What one run of the main command is asked to do. The class holds the defaults."""

    input = "-"
    output = "-"
    split_marker: str | None = None
    output_split_marker = SPLIT_MARKER
    verify_diagnostics: str | None = None
    verify_roundtrip = False
    allow_unregistered_dialect = False
    allow_negative_padding = False
    no_implicit_module = False
    generic = False
    debug_info = False
    local_scope = False
    elide_elements_above: int | None = None
    disable_threading = False
    verify_each = True
    print_op_on_diagnostic = True
    show_dialects = False
    colour: bool | None = None
    packs: tuple[str, ...] = ()
    unregistered: tuple[str, ...] = ()
    rewrites: tuple[tuple[Rewrite, object], ...] = ()


class HelpWanted(Exception):
    """`--help` or `--version` was given; the message is `help` or `version`."""


class Misuse(Exception):
    """The arguments are wrong. The message says how."""


class UnknownFlag(Misuse):
    """The message is the argument as it was typed."""


def _switch(value: str) -> bool:
    if value.lower() not in ("", "true", "1", "false", "0"):
        raise ValueError("true or false")
    return value.lower() not in ("false", "0")


def _count(value: str) -> int:
    if not (value.isascii() and value.isdigit() and len(value) < 20):
        raise ValueError("a number from 0 up")
    return int(value)


def _path(value: str) -> str:
    if not value:
        raise ValueError("a file name")
    return value


def _names(value: str) -> tuple[str, ...]:
    if not all(names := tuple(name.strip() for name in value.split(","))):
        raise ValueError("names, separated by commas")
    return names


def _marker(value: str) -> str:
    return to_byte_text(value) or SPLIT_MARKER


def _strictness(value: str) -> str:
    if value not in ("", "all", "only-expected"):
        raise ValueError("all or only-expected")
    return value or "all"


class Flag(Record):
    name: str
    setting: str
    help: str
    convert: Callable[[str], object] = _switch
    """Gets "" for a value that is left out. Its ValueError says what the flag takes."""
    metavar: str | None = None
    needs_value: bool = False


FLAGS = (
    Flag("o", "output", "Write to FILE, which is replaced only on success.", _path, "FILE", True),
    Flag(
        "split-input-file",
        "split_marker",
        f"Process the parts between markers on their own (default: '{SPLIT_MARKER}').",
        _marker,
        "MARKER",
    ),
    Flag(
        "output-split-marker",
        "output_split_marker",
        f"The line between the outputs of parts (default: '{SPLIT_MARKER}').",
        to_byte_text,
        "MARKER",
        True,
    ),
    Flag(
        "verify-diagnostics",
        "verify_diagnostics",
        "Check diagnostics against the input's expected-* annotations.",
        _strictness,
        "only-expected",
    ),
    Flag("dialects", "packs", DIALECTS_HELP, _path, "FILE", True),
    Flag("verify-roundtrip", "verify_roundtrip", "Check that the printed IR reads back the same."),
    Flag(
        "allow-unregistered-dialect",
        "allow_unregistered_dialect",
        "Accept ops, types and attributes of unknown dialects.",
    ),
    Flag(
        "unregister-dialects",
        "unregistered",
        "Carry these dialects' generic ops and attributes unverified, as for another version.",
        _names,
        "NAMES",
        True,
    ),
    Flag(
        "allow-negative-padding",
        "allow_negative_padding",
        "Accept negative tensor.pad amounts, as mlir-opt does.",
    ),
    Flag("no-implicit-module", "no_implicit_module", "Don't wrap the top-level op in a module."),
    Flag("mlir-print-op-generic", "generic", "Print every op in the generic form."),
    Flag("mlir-print-debuginfo", "debug_info", "Print locations."),
    Flag("mlir-print-local-scope", "local_scope", "Print attributes in place, without aliases."),
    Flag(
        "mlir-elide-elementsattrs-if-larger",
        "elide_elements_above",
        "Leave out the data of constants with more than N elements.",
        _count,
        "N",
        True,
    ),
    Flag("color", "colour", "Colour diagnostics even in a pipe; with =false, never."),
    Flag("show-dialects", "show_dialects", "List the dialects that are known, and exit."),
    Flag("verify-each", "verify_each", "Accepted; the IR is verified after each rewrite anyway."),
    Flag(
        "mlir-print-op-on-diagnostic",
        "print_op_on_diagnostic",
        "Accepted; a diagnostic never has its op as a note.",
    ),
    Flag("mlir-disable-threading", "disable_threading", "Accepted; a run uses one thread anyway."),
)


def read_arguments(arguments: list[str]) -> Invocation:
    flags = {flag.name: flag for flag in FLAGS}
    rewrites = {rewrite.flag: rewrite for rewrite in REWRITES}
    settings = Invocation()
    inputs: list[str] = []
    words = iter(arguments)
    for word in words:
        name, equals, attached = word.removeprefix("-").removeprefix("-").partition("=")
        value = attached if equals else None
        if word == "--":
            inputs.extend(words)
        elif word == "-" or not word.startswith("-"):
            inputs.append(word)
        elif name == "dialects":
            settings.packs += (str(_read_value(flags[name], value, words)),)
        elif name in flags:
            setattr(settings, flags[name].setting, _read_value(flags[name], value, words))
        elif name in rewrites:
            try:
                settings.rewrites += ((rewrites[name], rewrites[name].read(value)),)
            except ValueError as problem:
                raise Misuse(str(problem)) from None
        elif name in ("h", "help", "version"):
            raise HelpWanted("version" if name == "version" else "help")
        else:
            raise UnknownFlag(word)
    if len(inputs) > 1:
        raise Misuse(
            f"expected one input file, but got {inputs[0]!r} and {inputs[1]!r}; "
            "'padopt lint' checks many files at once"
        )
    if inputs:
        settings.input = inputs[0]
    return settings


def dashed(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name}"


def _read_value(flag: Flag, value: str | None, following: Iterator[str]) -> object:
    if value is None and flag.needs_value:
        value = next(following, None)
        if value is None:
            raise Misuse(f"{dashed(flag.name)} needs a value")
    try:
        return flag.convert(value or "")
    except ValueError as wanted:
        raise Misuse(f"{dashed(flag.name)} takes {wanted}, but got {value!r}") from None
