"""Comments that are meant as `expected-*` annotations, whether or not mlir-opt reads them so."""

import re
from collections.abc import Iterator

from padopt.text.expectations import ANNOTATION
from padopt.text.records import Record
from padopt.text.spans import Span
from padopt.text.spelling import is_one_slip

_NAMES = [
    f"expected-{severity}{ending}"
    for severity in ("error", "warning", "remark", "note")
    for ending in ("", "-re")
]
_SHORTENED = {name.replace("expected", "expect"): name for name in _NAMES}
_PLACES = ("above", "below", "unknown")
_COMMENT = re.compile(
    r"//[/ \t]*+(?P<name>(?i:[a-z]{0,2}[xp])[A-Za-z_-]++(?: [a-z]++)?)"
    r"(?P<place>[ \t:]*+(?:@?[ ]*+[+-]?[ ]*+\w++)?[ \t:]*+)(?=\{)(?P<text>.*)"
)
_PLACE = re.compile(r" *(?:@(?:[+-]\d+|above|below|unknown))? *")


class Misread(Record):
    """`replacement` is the one repair of `span`, if there is just one."""

    span: Span
    problem: str
    replacement: str | None


def misread_annotations(text: str, span: Span) -> Iterator[Misread]:
    for comment in _COMMENT.finditer(text, *span):
        written = comment["name"]
        name = _meant(written) if len(written) > len("expected") else None
        if name is None or ANNOTATION.search(comment[0].rstrip()):
            continue
        place = comment["place"] if _PLACE.fullmatch(comment["place"]) else _place(comment["place"])
        body = comment["text"].rstrip()
        head = Span(comment.start("name"), comment.start("text"))
        if not (body.startswith("{{") and "}}" in body):
            yield Misread(head, "its text must stand between '{{' and '}}' on one line", None)
        elif not body.endswith("}}"):
            yield Misread(head, "nothing may follow its closing '}}'", None)
        elif place is None:
            yield Misread(head, "its line must be '@+N', '@-N', '@above' or '@below'", None)
        else:
            yield Misread(head, f"did you mean '{(name + place).strip()}'?", name + place)


def _meant(written: str) -> str | None:
    plain = re.sub("[_ ]", "-", written.lower())
    if plain in _NAMES:
        return plain
    return _SHORTENED.get(plain) or next((n for n in _NAMES if is_one_slip(plain, n)), None)


def _place(written: str) -> str | None:
    word = re.sub(r"[\s:@]", "", written).lower()
    if not word:
        return " "
    if re.fullmatch(r"[+-]\d+", word):
        return f" @{word} "
    return next((f" @{each} " for each in _PLACES if word == each or is_one_slip(word, each)), None)
