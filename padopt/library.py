"""The library's functions: ordinary strings in and out."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

from padopt.compare.verdicts import Comparison, Criteria
from padopt.dialects import built_in_registry, without_dialects
from padopt.document import Document
from padopt.messages import Finding, Message, MlirError, error_of, message_of
from padopt.options import ParseOptions, VerifyOptions
from padopt.rewrites import Input
from padopt.schema import Registry
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import Fault
from padopt.text.edits import apply_edits
from padopt.text.limits import deep_stack
from padopt.text.source import (
    Source,
    UnreadableInput,
    decode,
    to_byte_text,
    to_readable,
    with_line_feeds,
)
from padopt.text.spelling import unknown_name
from padopt.verify.reading import read_leniently

Packs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def parse(
    text: str | bytes,
    *,
    name: str = "<string>",
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
    allow_unknown_ops: bool = False,
    dialects: Packs = (),
    unregister_dialects: Sequence[str] = (),
) -> Document:
    """Parse MLIR text, and verify it unless told not to. `name` is the file name in messages."""
    if isinstance(unregister_dialects, str):
        unregister_dialects = [unregister_dialects]
    registry = without_dialects(_registry(_paths(dialects)), unregister_dialects)
    verifying = VerifyOptions(allow_negative_padding)

    def read(source: Source) -> Document:
        errors = None
        try:
            with deep_stack():
                if allow_unknown_ops:
                    module, errors = read_leniently(source.chunks()[0], registry, verifying)
                else:
                    parsing = ParseOptions(allow_unregistered_dialect)
                    module = parse_chunk(source.chunks()[0], registry, parsing)
        except Fault as fault:
            raise error_of(fault, source) from None
        origin = Input(source, registry, verifying)
        document = Document(module, origin, lambda new: read(Source(source.name, new)), errors)
        if verify:
            document.verify()
        return document

    return read(_source(text, name, "parse"))


def parse_file(
    path: str | os.PathLike[str],
    *,
    verify: bool = True,
    allow_unregistered_dialect: bool = False,
    allow_negative_padding: bool = False,
    allow_unknown_ops: bool = False,
    dialects: Packs = (),
    unregister_dialects: Sequence[str] = (),
) -> Document:
    """`parse` for a file. Raises `OSError` if it can't be opened."""
    with open(path, "rb") as file:
        data = file.read()
    return parse(
        data,
        name=os.fspath(path),
        verify=verify,
        allow_unregistered_dialect=allow_unregistered_dialect,
        allow_negative_padding=allow_negative_padding,
        allow_unknown_ops=allow_unknown_ops,
        dialects=dialects,
        unregister_dialects=unregister_dialects,
    )


def equiv(
    before: Document,
    after: Document,
    entry: str | None = None,
    *,
    seed: int = 0,
    rtol: float | None = None,
    atol: float | None = None,
) -> Comparison:
    """Run each public function of `before`, or `entry`, in both documents on the same inputs.

    Raises `MlirError` if a document is invalid, or if `before` has no such entry.
    """
    from padopt.compare.modules import compare_modules
    from padopt.compare.sides import Side

    before._verify_once()
    after._verify_once()
    old, new = (Side.of(each.module, each._source) for each in (before, after))
    try:
        return compare_modules(old, new, entry, Criteria(seed, rtol, atol))
    except Fault as fault:
        raise error_of(fault, before._source) from None


def lint(
    text: str | bytes,
    *,
    name: str = "<string>",
    select: Iterable[str] | None = None,
    ignore: Iterable[str] = (),
    fragments: bool = False,
    dialects: Packs = (),
) -> list[Finding]:
    """The findings of `padopt lint`, by position. The suffix of `name` decides the format."""
    from padopt.linter.checker import diagnose
    from padopt.project.config import Settings

    selected = None if select is None else _rule_names(select)
    packs = _paths(dialects)
    _registry(packs)  # so that a bad pack is an `MlirError`
    settings = Settings(
        select=selected, ignore=_rule_names(ignore), fragments=fragments, dialects=packs
    )
    source = _source(text, name, "lint")
    source = with_line_feeds(source.name, source.text)
    with deep_stack():
        found = [
            (message_of(each, source), each.rule) for each in diagnose(source, settings, Counter())
        ]
    return sorted(
        {Finding(m.file, m.line, m.column, m.severity, rule, m.text, m.notes) for m, rule in found}
    )


def _rule_names(names: Iterable[str]) -> frozenset[str]:
    from padopt.linter.rules import RULES

    chosen = frozenset([names] if isinstance(names, str) else names)
    for name in sorted(chosen - RULES.keys()):
        raise ValueError(unknown_name("rule", name, RULES))
    return chosen


def format(text: str | bytes, *, name: str = "<string>", dialects: Packs = ()) -> str:
    """The text after `padopt format`. The suffix of `name` decides the format."""
    from padopt.formatter import format_source

    source, packs = _source(text, name, "format"), _paths(dialects)
    edits = format_source(source, _registry(packs) if packs else None).edits
    return to_readable(apply_edits(source.text, edits), "surrogateescape")


def _source(text: str | bytes, name: str, function: str) -> Source:
    if not isinstance(text, str | bytes):
        advice = "; see parse_file" if function == "parse" else ""
        raise TypeError(f"{function} takes str or bytes, not {type(text).__name__}{advice}")
    try:
        data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
        return Source(to_byte_text(name), decode(data))
    except (UnreadableInput, UnicodeError) as cause:
        raise MlirError([Message(name, 1, 1, "error", str(cause))]) from None


def _paths(dialects: Packs) -> tuple[str, ...]:
    listed = [dialects] if isinstance(dialects, str | os.PathLike) else dialects
    return tuple(os.fspath(each) for each in listed)


def _registry(paths: tuple[str, ...]) -> Registry:
    if not paths:
        return built_in_registry()

    from padopt.packs import PackError, load_registry

    try:
        return load_registry(paths)
    except PackError as error:
        raise MlirError([Message(error.path, 1, 1, "error", str(error))]) from None
