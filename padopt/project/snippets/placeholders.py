"""What the writer of a page puts where the reader is to fill in a size, a type or some ops."""

import re

from padopt.text.spans import Span

_PLACEHOLDER = re.compile(
    r"""//.* | "(?:[^"\\\n]|\\.)*+"
      | (?P<placeholder>
            (?<![\w>]) < [A-Za-z][\w ,.'/-]*+ >             # <rest of the body>
          | (?<=\w<) (?:(?:\d++|\?|\*|\[\d++\])x)*+          # the shape of vector<4xLxE>
            (?: \[?(?![FI]\d|BF16)[A-Z] | <[A-Za-z] | [\[(][A-Za-z] | \$?\{\w+\}
              | (?!b?f\d|[su]?i\d|ix)[a-z]\w*?[ ]?x[ ]?[\w?(\[{$] ) [\w?*+\[\](){}$<. -]*+
          | (?<=[:>(,][ ]) (?:[A-Z]\d?|[A-Z_]{2,}|[if]N)\b (?![\w.<(])  # the type in `: T`
          | (?<![\w%@#!^]) \$ (?:\w++|\{\w++\})              # $type, of a template
        )""",
    re.VERBOSE,
)


def is_at_placeholder(code: str, offset: int) -> bool:
    """Whether an error at this offset is about one. It may point at the space before it."""
    line = Span(code.rfind("\n", 0, offset) + 1, code.find("\n", offset) + 1 or len(code))
    return any(
        found["placeholder"] and offset < found.end() and not code[offset : found.start()].strip()
        for found in _PLACEHOLDER.finditer(code, *line)
    )
