"""Comments that are meant as FileCheck directives, and that no run of FileCheck reads."""

import re
from collections.abc import Iterator
from functools import cache

from padopt.project.lit import LitPart, LitTest
from padopt.project.lit.filecheck import SUFFIXES, directive_pattern
from padopt.text.records import Record
from padopt.text.spans import Span
from padopt.text.spelling import is_one_slip

_DEFAULT = "CHECK"
_SUFFIX = rf"(?:{'|'.join(SUFFIXES)}|COUNT-\d+)"
_COMMENT = rf"""        (?P<word>[A-Za-z][\w-]*+ (?:[ ]-?[ ]?[A-Z][A-Z\d_-]++(?=:))?)
        (?: (?P<modifier>[{{(\[][\w ]*+[}})\]]) (?P<late>-{_SUFFIX})? (?=[: ]) )?
        (?P<colon>[ \t]*+:|[;.](?!\S))?
        (?P<rest>.*)"""
_WITH_SUFFIX = re.compile(rf"(.+?)(-{_SUFFIX})?")
_COUNT = re.compile(r"(.*?)-?(\d+)")
_LIT_KEYWORDS = ("RUN", "COM", "REQUIRES", "UNSUPPORTED", "XFAIL", "DEFINE", "REDEFINE")
_SET_ASIDE = re.compile(
    r"(?:^|[-_])(?:DISABLED?|TODO|FIXME|NOTES?|SKIP(?:PED)?|X+|COM|OFF|WIP|BROKEN|IGNORED?|PARKED)"
    r"(?:$|[-_])|^(?:X+|NO[-_]?|DONT[-_]?)CHECK|^(?:C[-_]HECK|CH[-_]ECK|CHE[-_]CK|CHEC[-_]K)",
    re.IGNORECASE,
)
_REMARK = re.compile(r"[ \t]*+[(\[][A-Za-z][^)\]]*+[)\]][ \t]*+:")  # as in `CHECK (off for now):`
_ENGLISH = re.compile(
    r"(?<!\S)(?:the|a|an|is|are|was|be|of|that|this|it|we|should|must|not|stays|remains|has|have)"
    r" [A-Za-z%@]|[\w%@] (?:is|are|stays|remains|should|must|gets)\b"
)
_PATTERN_SYNTAX = re.compile(r"\[\[(?:#|\$?[A-Za-z_]\w*+[:\]])|\{\{")
_CODE = re.compile(r"[%@^#!][\w\[{\"]|\[\[|\{\{|[a-z]\.[a-z]|[=<{};]")
_WORDS = re.compile(r"(?:\s*+[A-Za-z'-]++[,.:]?(?!\S)){2}")
_SENTENCE = re.compile(r"(?:,? (?:[a-z'-]++|[A-Z]++-[A-Z]++)){3}| (?:that|the|whether) ")
_HEADINGS = ("WARNING", "BUG", "HACK", "EXAMPLE", "IMPORTANT", "USAGE")
_LONG_WORD = 7  # letters; shorter prefixes often differ by one on purpose, as RDNA3 and CDNA3 do


class UnreadCheck(Record):
    """`span` covers the directive's name and colon.

    It is well formed if it has a `prefix`. Otherwise `meant` holds what it might have been.
    """

    span: Span
    written: str
    prefix: str | None
    meant: list[str]


def unread_checks(test: LitTest, part: LitPart) -> Iterator[UnreadCheck]:
    text = test.source.text
    runs = [run.options for run in part.file_checks]
    enabled = tuple(sorted({prefix for options in runs for prefix in options.prefixes}))
    comments = tuple(sorted({*_LIT_KEYWORDS, *(p for run in runs for p in run.comment_prefixes)}))
    suspects = [
        comment
        for comment in _suspect_comments(_DEFAULT in enabled).finditer(text, *part.span)
        if not directive_pattern(enabled, comments).search(
            text, text.rfind("\n", 0, comment.start()) + 1, comment.end()
        )
        and not _is_in_string(text, comment.start())
    ]
    halves = [_halves(comment["word"]) for comment in suspects]
    families = {stem for stem, suffix in halves if suffix}
    known = sorted({*enabled, _DEFAULT})
    for comment in suspects:
        if unread := _judge(comment, enabled, known, families):
            yield unread


@cache
def _suspect_comments(has_default: bool) -> re.Pattern[str]:
    """Passes over the commonest comments: sound directives, and sentences."""
    sound = rf"RUN:|{_DEFAULT}(?:-{_SUFFIX})?:" if has_default else "RUN:"
    prose = r"[A-Za-z][a-z]*+[ ][a-z]"
    return re.compile(rf"//[/ \t]*+(?!{sound}|{prose}){_COMMENT}", re.ASCII | re.VERBOSE)


def _is_in_string(text: str, offset: int) -> bool:
    return text.count('"', text.rfind("\n", 0, offset) + 1, offset) % 2 == 1


def _halves(word: str) -> tuple[str, str]:
    found = _WITH_SUFFIX.fullmatch(word)
    assert found is not None
    return found[1], found[2] or ""


def _judge(
    comment: re.Match[str], enabled: tuple[str, ...], known: list[str], families: set[str]
) -> UnreadCheck | None:
    word, modifier, colon, rest = comment.group("word", "modifier", "colon", "rest")
    word += comment["late"] or ""
    stem, suffix = _halves(word)
    span = Span(comment.start("word"), comment.start("rest"))
    written = comment.string[span.start : span.end]
    has_colon = bool(colon) and colon.endswith((":", ";"))
    is_prose = bool(_WORDS.match(rest)) and not _CODE.search(rest)
    is_prose |= not has_colon and bool(_ENGLISH.search(rest) or _SENTENCE.match(rest))
    is_shouted = sum(map(str.isupper, word)) * 2 > sum(map(str.isalpha, word))
    literal = "{LITERAL}" if modifier and _resembles(modifier[1:-1].strip(), "LITERAL") else ""
    if not (rest.strip() or "-" in word) or (modifier and not literal):
        return None
    if not has_colon and _REMARK.match(rest):
        return None
    if stem in known:
        if colon == ":" and modifier in (None, literal) and not comment["late"]:
            return UnreadCheck(span, written, stem, [])
        is_word_alone = bool(colon or suffix) or rest.startswith((" ", "\t"))
        is_prose &= not suffix or bool(_SENTENCE.match(rest))
        if has_colon or (is_word_alone and not (is_prose or _is_heading(word, rest))):
            return UnreadCheck(span, written, None, [f"{word}{literal}:"])
        return None
    if not has_colon or word in _HEADINGS or (word.isalpha() and _SENTENCE.match(rest)):
        return None
    meant = _corrections(word, known)
    # `CHECK-NOTE: my.op` is a slip, unlike a note in words.
    is_slip = meant and word.upper().endswith("-NOTE") and not _is_english(rest)
    if _SET_ASIDE.search(word) and not is_slip:
        return None
    is_qualified = bool(suffix) or "-" in word or "_" in word
    if not (is_shouted or is_qualified):
        is_check = _resembles(word, _DEFAULT) and _CODE.search(rest) and not _is_english(rest)
        return UnreadCheck(span, written, None, [f"{_DEFAULT}{literal}:"]) if is_check else None
    if meant and (len(word) >= _LONG_WORD or not is_prose or _resembles(word, _DEFAULT)):
        return UnreadCheck(span, written, None, [f"{each}{literal}:" for each in meant])
    if " " in word:
        return None
    if any(_is_jumble(word, prefix) for prefix in known):
        return UnreadCheck(span, written, None, [])
    is_directive = (
        stem in families
        or word.startswith(_DEFAULT + "-")
        or (_PATTERN_SYNTAX.search(rest) and not _WORDS.match(rest))
        or (not is_prose and any(is_one_slip(word, prefix) for prefix in enabled))
    )
    return UnreadCheck(span, written, stem, []) if is_shouted and is_directive else None


def _is_english(rest: str) -> bool:
    return bool(_WORDS.match(rest) or _ENGLISH.search(rest))


def _is_heading(word: str, rest: str) -> bool:
    """A project's own prefix is often an ordinary word, which may also start a sentence."""
    is_own = word != _DEFAULT and word.isalpha()
    return is_own and rest.lstrip()[:1].isalpha() and not _CODE.search(rest)


def _resembles(written: str, meant: str) -> bool:
    written = written.upper().replace("_", "-")
    return written == meant or is_one_slip(written, meant)


def _corrections(word: str, prefixes: list[str]) -> list[str]:
    """The directives that are nearest to the word, if it is hardly meant as another prefix."""
    plain = re.sub(r"[ _-]+", "-", word.upper())
    parts = plain.split("-")
    if "LITERAL" in parts[1:]:
        parts.remove("LITERAL")
        return [name + "{LITERAL}" for name in _nearest("-".join(parts), prefixes)]
    return _nearest(plain, prefixes)


def _nearest(plain: str, prefixes: list[str]) -> list[str]:
    count = _COUNT.fullmatch(plain)
    suffixes = [*SUFFIXES, *([f"COUNT-{count[2]}"] if count else ())]
    candidates = {
        (prefix + ending).upper().replace("_", "-"): prefix + ending
        for prefix in prefixes
        for ending in ("", *(f"-{suffix}" for suffix in suffixes))
    }
    if plain in candidates:
        return [candidates[plain]]
    near = [key for key in candidates if is_one_slip(plain, key) and _is_accident(plain, key)]
    if not near:  # a slip in the prefix and another in the suffix
        stem, _, ending = plain.rpartition("-")
        near = [
            f"{_DEFAULT}-{suffix}"
            for suffix in SUFFIXES
            if is_one_slip(stem, _DEFAULT) and is_one_slip(ending, suffix)
        ]
    return [candidates[key] for key in near]


def _is_accident(written: str, meant: str) -> bool:
    ours, theirs = written.split("-"), meant.split("-")
    if "".join(ours) == "".join(theirs):
        return True
    if len(ours) != len(theirs):
        return theirs[-1] in SUFFIXES
    slipped, word = next(pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1])
    if re.sub(r"\D", "", slipped) != re.sub(r"\D", "", word):
        return False
    is_swap = sorted(slipped) == sorted(word) and len(word) > 3
    return (
        word in (_DEFAULT, "COUNT", *SUFFIXES)
        or is_swap
        or len(word.rstrip("0123456789")) >= _LONG_WORD
    )


def _is_jumble(word: str, prefix: str) -> bool:
    """Such as `CHECK-DAG-NEXT`, or a `CHECK-COUNT` with no number."""
    endings = word.removeprefix(prefix + "-").split("-")
    return word.startswith(prefix + "-") and all(e in (*SUFFIXES, "COUNT") for e in endings)
