"""The Markdown in TableGen's `[{ ... }]` literals, which is where descriptions are written."""

import re

from padopt.project.snippets.layout import HostLayout
from padopt.project.snippets.markdown import scan_part
from padopt.text.spans import Span

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*) | /\*.*?(?:\*/|\Z) | "(?:[^"\\\n]|\\.)*+"?
      | \[\{ (?P<literal>.*?) (?: \}\] (?P<pasted>\s*[#,])? | \Z )""",
    re.DOTALL | re.VERBOSE,
)


def scan(text: str) -> HostLayout:
    layout = HostLayout([], [], [], [])
    for token in _TOKEN.finditer(text):
        if token["comment"]:
            layout.comments.append(Span(*token.span()))
        elif "mlir" in (token["literal"] or "").lower():
            literal = Span(*token.span("literal"))
            scan_part(text, literal, layout, indented_code=False)
            if token["pasted"] and layout.blocks and layout.blocks[-1].end == literal.end:
                layout.blocks.pop()  # only TableGen knows the rest of this block
            if token["pasted"] and layout.open_fences and layout.open_fences[-1] > (literal.start,):
                layout.open_fences.pop()
    return layout
