"""Indentation. A statement goes where mlir-opt puts it, and its further lines move along."""

import re
from bisect import bisect_left
from collections.abc import Callable

from padopt.formatter.outline import Bracket, Line, Outline
from padopt.formatter.spacing import Spans
from padopt.formatter.statements import (
    is_label,
    may_hang_region,
    opens_region,
    printed_line,
    starts_statement,
)
from padopt.text.edits import Edit

_STEP = 2
_TAB_STOP = 4
_DIRECTIVE = re.compile(r"//[/ \t]*+(?!NOTE|TODO|FIXME)[A-Z][A-Z\d_-]+(?:\{\w+\})?:")
_METADATA = "{-#"


class _Body:
    """A region, or the top level. `owner` is the column of its labels and its closing brace."""

    def __init__(self, owner: int, indent: int, parent: "_Statement | None") -> None:
        self.owner = owner
        self.indent = indent
        self.parent = parent
        self.last: _Statement | None = None


class _Statement:
    def __init__(self, line: Line, old: int, new: int, is_label: bool) -> None:
        self.line = line
        self.old = old
        self.new = new
        self.is_label = is_label


def indentation_edits(
    text: str,
    outline: Outline,
    spacing: list[Edit],
    is_exempt: Callable[[int], bool],
    embedded: bool,
) -> list[Edit]:
    """`spacing` are the edits within lines, which move the brackets that later lines align to."""
    return _Layout(text, outline, spacing, is_exempt, embedded).edits()


class _Layout:
    """Columns count from the `margin`, which in a snippet is the host's indentation."""

    def __init__(
        self,
        text: str,
        outline: Outline,
        spacing: list[Edit],
        is_exempt: Callable[[int], bool],
        embedded: bool,
    ) -> None:
        self._text = text
        self._lines = lines = outline.lines
        self._spacing = spacing
        self._is_exempt = is_exempt
        self._embedded = embedded
        self._verbatim = Spans([span for span in outline.verbatim if text[span.start] == "<"])
        self._follows_marker = text[lines[0].start - 1 : lines[0].start] not in ("", "\n")
        widths = [line.first - line.start for line in lines if line.first < line.end]
        self._margin = min(widths, default=0) if embedded else 0
        self._old = [
            len(text[line.start + self._margin : line.first].expandtabs(_TAB_STOP))
            for line in lines
        ]
        self._new = list(self._old)
        self._top = _Body(0, 0, None)
        self._bodies: dict[Bracket, _Body | None] = {}
        self._statements: list[_Statement | None] = [None] * len(lines)
        self._carriers: set[int] = set()  # lines from which their region is indented
        self._trailing: set[int] = set()  # lines that go on with a comment after code

    def edits(self) -> list[Edit]:
        text, lines, edits = self._text, self._lines, []
        comments: list[int] = []
        before = ""
        movable = []
        for number, line in enumerate(lines):
            if line.first >= line.end or (number == 0 and self._follows_marker):
                continue
            is_fixed = self._is_exempt(line.start) or self._verbatim.around(line.start - 1)
            movable += [] if is_fixed else [number]
            if line.comment == line.first:
                comments += [] if is_fixed else [number]
                continue
            self._place_code(number, before, bool(is_fixed))
            if comments:
                self._place_comments(comments, number)
                comments = []
            code_end = line.end if line.comment < 0 else line.comment
            before = text[line.first : code_end].rstrip()[-len(" into") :]
        self._place_comments(comments, None)
        for number in movable:
            start, first = lines[number].start + self._margin, lines[number].first
            if text[start:first] != (spaces := " " * self._new[number]):
                edits.append(Edit(start, first, spaces))
        return edits

    # Code

    def _place_code(self, number: int, before: str, is_fixed: bool) -> None:
        text, line, old = self._text, self._lines[number], self._old[number]
        own = self._body_of(line.inside)
        statement = None
        if line.inside is None or own:
            body = own or self._top
            last = body.last
            if line.inside and line.inside.close == line.first:
                new, statement = body.owner, body.parent
            elif is_label(text, line.first, before):
                body.indent = body.owner + _STEP  # news only to the top level of a snippet
                new = body.owner
                statement = body.last = _Statement(line, old, old if is_fixed else new, True)
            elif last is None or last.is_label or self._starts_after(last, number, before):
                new = body.indent
                statement = body.last = _Statement(line, old, old if is_fixed else new, False)
            else:
                new, statement = self._continued(last, number), last
        else:
            statement = self._statements[line.inside.line]
            new = self._continued(statement, number) if statement else old
        self._statements[number] = statement
        self._new[number] = old if is_fixed else max(new, 0)

    def _starts_after(self, last: _Statement, number: int, before: str) -> bool:
        first = self._lines[number].first
        if self._embedded and self._lines[number].inside is None and self._old[number] == 0:
            return True  # docs show types and attributes on their own
        starts = starts_statement(self._text, first, before, self._old[number] > last.old)
        return starts and (
            self._text[first] == "%" or self._is_unprinted(last, self._lines[number])
        )

    def _continued(self, statement: _Statement, number: int) -> int:
        text, line, old = self._text, self._lines[number], self._old[number]
        if text.startswith(_METADATA, statement.line.first):
            return statement.new + _STEP * self._depth(line)
        if printed := printed_line(text, statement.line.first, line.first):
            follows_op = self._lines[number - 1] is statement.line
            if follows_op or not printed.carries_region:
                self._carriers.update([number] if printed.carries_region else [])
                return statement.new + printed.indent
        bracket = line.inside
        while bracket and not self._body_of(bracket):
            if old >= self._old_column(bracket.line, bracket.offset):
                return old + self._shift(bracket.line, bracket.offset)
            bracket = bracket.outer
        return old + statement.new - statement.old

    def _depth(self, line: Line) -> int:
        closes = self._text.startswith(("}", "#-}"), line.first)
        return (line.inside.depth if line.inside else 0) - closes

    def _body_of(self, bracket: Bracket | None) -> _Body | None:
        """None unless the bracket opens a region."""
        if bracket is None or bracket.char != "{":
            return None
        if bracket not in self._bodies:
            self._bodies[bracket] = self._open_body(bracket)
        return self._bodies[bracket]

    def _open_body(self, brace: Bracket) -> _Body | None:
        text, statement = self._text, self._statements[brace.line]
        if statement is None or text.startswith(_METADATA, statement.line.first):
            return None
        if (brace.outer and brace.outer.char == "<") or not opens_region(text, brace.offset):
            return None
        number, owner = brace.line, statement.new
        line, old = self._lines[number], self._old[number]
        follows_region = (
            line.inside is not None
            and line.inside.close == line.first
            and self._body_of(line.inside)
        )
        closes_line = self._lines[brace.closing_line].first == brace.close
        is_carried = closes_line and statement.old < old == self._old[brace.closing_line]
        is_carried &= line.inside is brace.outer and may_hang_region(text, statement.line.first)
        if (
            follows_region
            or number in self._carriers
            or (is_carried and self._is_unprinted(statement, line))
        ):
            owner = self._new[number]
        body = _Body(owner, owner + _STEP, statement)
        rest = text[brace.offset + 1 : line.end if line.comment < 0 else line.comment]
        if rest.strip():  # its first statement shares the line, and may go on
            body.last = _Statement(line, old, self._new[number], rest.lstrip().startswith("^"))
        return body

    def _is_unprinted(self, statement: _Statement, line: Line) -> bool:
        return printed_line(self._text, statement.line.first, line.first) is None

    def _old_column(self, number: int, offset: int) -> int:
        return self._old[number] + offset - self._lines[number].first

    def _shift(self, number: int, offset: int) -> int:
        """How far the character at this offset of a line moves."""
        first = bisect_left(self._spacing, (self._lines[number].start,))
        earlier = self._spacing[first : bisect_left(self._spacing, (offset + 1,))]
        growth = sum(len(new) - (end - start) for start, end, new in earlier)
        return self._new[number] - self._old[number] + growth

    # Comments

    def _place_comments(self, numbers: list[int], code: int | None) -> None:
        """`code` is the line that they precede."""
        groups: list[list[int]] = []
        for number in numbers:
            if groups and groups[-1][-1] == number - 1:
                groups[-1].append(number)
            elif self._goes_on_with_comment(number):
                self._trailing.add(number)
                self._new[number] = max(self._old[number] + self._comment_shift(number - 1), 0)
            else:
                groups.append([number])
        for group in groups:
            left = min(self._old[number] for number in group)
            old, new = self._anchor(code, left)
            lines = [self._lines[number] for number in group]
            has_checks = any(_DIRECTIVE.match(self._text, line.first) for line in lines)
            if has_checks:
                # Checks that stand out to the left are aligned with those of other statements.
                shift = new - old if left >= old and left != new else min(new - left, 0)
            for number in group:
                self._new[number] = self._old[number] + shift if has_checks else new

    def _goes_on_with_comment(self, number: int) -> bool:
        """Whether it stands right below a comment that follows code, or below more of that."""
        above = self._lines[number - 1]
        if not number or above.comment < 0:
            return False
        is_aligned = self._old_column(number - 1, above.comment) == self._old[number]
        return is_aligned and (above.comment > above.first or number - 1 in self._trailing)

    def _comment_shift(self, number: int) -> int:
        return self._shift(number, self._lines[number].comment)

    def _anchor(self, code: int | None, left: int) -> tuple[int, int]:
        """The old and new column of the code that a comment at `left` belongs with."""
        if code is None:
            return 0, 0
        line, old, new = self._lines[code], self._old[code], self._new[code]
        body = self._body_of(line.inside)
        closes = line.inside is not None and line.inside.close == line.first
        if body and (closes or self._text[line.first] == "^") and left > old:
            return left, body.indent
        return (left, left + new - old) if closes and not body and left > old else (old, new)
