"""Fenced `mlir` blocks in CommonMark, with MkDocs' containers and MyST's code directives."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from padopt.project.snippets.layout import HostLayout, line_starts
from padopt.text.limits import NESTING
from padopt.text.spans import Span

_MLIR_INFO = re.compile(
    r"""(?: \{[ \t]*                          # {mlir}
          | (?:\{(?:[^}]*[ \t])?)?\.          # .mlir, {#id .mlir}
          | (?P<directive>\{(?:code|code-block|sourcecode)\}[ \t]+)
        )? mlir (?![\w.+-])""",
    re.IGNORECASE | re.VERBOSE,
)
_DIRECTIVE_OPTION = re.compile(r":[\w-]+:")
_MKDOCS_CONTAINER = re.compile(r"""(?:!!!|\?\?\?\+?)[ \t]*[\w"]|===[!+]{0,2}[ \t]+["']""")
# A line that the site's generator replaces: MkDocs' snippets, mdBook, Jinja, Liquid and Hugo.
_TEMPLATE_LINE = re.compile(r"-+8<-+|\\?\{\{.*\}\}\s*$|\{%.*%\}\s*$")
# TableGen can't hold `}]`, and a page generator would read `]]`, so writers escape brackets.
_ESCAPE = re.compile(r"\\(?=[\[\]])")
_MKDOCS_INDENT = 4


def scan(text: str) -> HostLayout:
    layout = HostLayout([], [], [], [])
    scan_part(text, Span(0, len(text)), layout, indented_code=True)
    return layout


def scan_part(text: str, part: Span, layout: HostLayout, *, indented_code: bool) -> None:
    """Add to `layout`. Without `indented_code`, a fence counts at any indentation."""
    markdown = text[part.start : part.end].replace("\r", " ")  # the parser would drop them
    lines = markdown.split("\n")
    starts = line_starts(lines, *part)
    for token in _parser(indented_code).parse(markdown):
        if token.map is None:
            continue
        first, last = token.map
        if token.type == "fence":
            _add_fence(token, Span(first + 1, last), lines, starts, layout)
        elif token.type == "html_block":
            layout.comments.append(Span(starts[first], starts[last]))


def _add_fence(
    fence: Token, rows: Span, lines: list[str], starts: list[int], layout: HostLayout
) -> None:
    info = _MLIR_INFO.match(fence.info.strip())
    if not info or not fence.content:
        return
    first, content = rows.start, fence.content.removesuffix("\n").split("\n")
    # Where the closing fence is missing, that of the next block ends this one.
    has_run_on = any(re.match(rf"\s*{fence.markup}+[A-Za-z]", line) for line in content)
    if has_run_on or first + len(content) >= rows.end:
        start = starts[first - 1] + lines[first - 1].index(fence.markup)
        layout.open_fences.append(Span(start, starts[first - 1] + len(lines[first - 1].rstrip())))
    if has_run_on:
        return
    layout.blocks.append(Span(starts[first], starts[first + len(content)]))
    in_options = bool(info["directive"])
    for line, indented in enumerate(content, first):
        code = indented.lstrip(" \t")
        in_options = in_options and bool(_DIRECTIVE_OPTION.match(code))
        if in_options or _TEMPLATE_LINE.match(code):
            code = ""
        # The parser only ever strips a line's start, such as the `>` of a quote.
        layout.margins.append(Span(starts[line], starts[line] + len(lines[line]) - len(code)))
        for escape in _ESCAPE.finditer(lines[line]):
            layout.margins.append(Span(starts[line] + escape.start(), starts[line] + escape.end()))


@cache
def _parser(indented_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": NESTING})
    parser.core.ruler.enableOnly(["block"])
    parser.block.ruler.before("fence", "mkdocs", _mkdocs_container, {"alt": ["paragraph"]})
    if not indented_code:
        # A paragraph would swallow an indented fence that follows it with no blank line.
        parser.block.ruler.at("paragraph", _line_of_prose)
        parser.disable(["code", "lheading", "reference"])
    return parser


def _line_of_prose(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    state.line = first + 1
    return True


def _mkdocs_container(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """An admonition or a tab, whose indented body is Markdown and not a code block."""
    start = state.bMarks[first] + state.tShift[first]
    if state.is_code_block(first):
        return False
    if not _MKDOCS_CONTAINER.match(state.src, start, state.eMarks[first]):
        return False
    if silent:
        return True
    indent = state.sCount[first] + _MKDOCS_INDENT
    end = first + 1
    while end < limit and (state.isEmpty(end) or state.sCount[end] >= indent):
        end += 1
    outer_indent, state.blkIndent = state.blkIndent, indent
    state.push("container_open", "div", 1)
    state.md.block.tokenize(state, first + 1, end)
    state.push("container_close", "div", -1)
    state.blkIndent, state.line = outer_indent, end
    return True
