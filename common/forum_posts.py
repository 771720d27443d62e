"""A post for a forum, and its spelling in each format. Only the writers make markup, and they escape all text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from common.phrases import Text

# It shows as nothing, and no forum reads a tag or a mention through it.
BREAK = "\u200b"


@dataclass(frozen=True)
class Styled:
    style: Literal["b", "i", "u", "s"]
    parts: tuple["Inline", ...]


Inline = Styled | Text


@dataclass(frozen=True)
class Heading:
    text: Text


@dataclass(frozen=True)
class Paragraph:
    """A newline in one of its parts breaks the line."""

    parts: tuple[Inline, ...]


@dataclass(frozen=True)
class Table:
    """A table that is aligned with spaces, since some forums have no tables."""

    rows: tuple[tuple[Text, ...], ...]


@dataclass(frozen=True)
class Quote:
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Spoiler:
    title: Text
    blocks: tuple["Block", ...]


Block = Heading | Paragraph | Table | Quote | Spoiler


def bold(*parts: Inline) -> Styled:
    return Styled("b", parts)


def italic(*parts: Inline) -> Styled:
    return Styled("i", parts)


def paragraph(lines: Iterable[Sequence[Inline]]) -> Paragraph:
    return Paragraph(tuple(part for line in lines for part in ("\n", *line))[1:])


def _set_out(table: Table) -> str:
    rows = [[str(cell) for cell in row] for row in table.rows]
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows), default=0))]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _prefixed(text: str, prefix: str) -> str:
    return "\n".join(f"{prefix}{line}" if line else prefix.rstrip() for line in text.split("\n"))


class PlainText:
    def write(self, blocks: Iterable[Block]) -> str:
        return "\n\n".join(filter(str.strip, map(self._block, blocks)))

    def _block(self, block: Block) -> str:
        match block:
            case Heading():
                return self.heading(block.text)
            case Paragraph():
                return self.lines(self._inline(block.parts))
            case Table():
                return self.fixed(_set_out(block))
            case Quote():
                return self.quote(self.write(block.blocks))
            case Spoiler():
                return self.spoiler(self._block(Paragraph((bold(block.title),))), self.write(block.blocks))

    def _inline(self, parts: Iterable[Inline]) -> str:
        return "".join(
            self.styled(part.style, self._inline(part.parts)) if isinstance(part, Styled) else self.text(str(part))
            for part in parts
        )

    def text(self, text: str) -> str:
        return text

    def styled(self, style: str, written: str) -> str:
        return written

    def lines(self, written: str) -> str:
        return written

    def heading(self, text: Text) -> str:
        return f"{text}\n{'=' * len(str(text))}"

    def fixed(self, text: str) -> str:
        return text

    def quote(self, written: str) -> str:
        return _prefixed(written, "> ")

    def spoiler(self, title: str, written: str) -> str:
        return f"{title}\n\n{written}"


class Markdown(PlainText):
    MARKS = {"b": "**", "i": "*", "u": "", "s": "~~"}

    def text(self, text: str) -> str:
        escaped = re.sub(r"[\\`*_\[\]<>&~|#]", r"\\\g<0>", re.sub(r"\r\n?", "\n", text))
        return escaped.replace("@", f"@{BREAK}")

    def styled(self, style: str, written: str) -> str:
        """Wraps the text in marks, inside any spaces, since a mark must touch its word."""
        core, mark = written.strip(), self.MARKS[style]
        return written.replace(core, f"{mark}{core}{mark}", 1) if core else written

    def lines(self, written: str) -> str:
        """Escapes the start of each line, which could otherwise make a list, a rule or a block of code."""
        lines = (re.sub(r"^(\d+(?=[.)])|(?=[-+=:]))", r"\1\\", line.strip()) for line in written.split("\n"))
        return "\n".join(f"{line}  " if line else "" for line in lines).replace("  \n\n", "\n\n").strip()

    def heading(self, text: Text) -> str:
        return f"### {self.text(' '.join(str(text).split()))}"

    def fixed(self, text: str) -> str:
        """Fences the text and breaks up its backticks, since chat apps end a block at any three."""
        inside = re.sub(r"`(?=`)|@", rf"\g<0>{BREAK}", text)
        return f"```\n{inside}\n```"


class BBCode(PlainText):
    """BBCode has no escape, so brackets are broken with an invisible space, and no name is put inside a tag."""

    def text(self, text: str) -> str:
        return re.sub(r"\[(?!\d)|@", rf"\g<0>{BREAK}", text)

    def styled(self, style: str, written: str) -> str:
        return f"[{style}]{written}[/{style}]" if written else ""

    def heading(self, text: Text) -> str:
        return self.styled("b", self.styled("u", self.text(str(text))))

    def fixed(self, text: str) -> str:
        return f"[code]\n{self.text(text)}\n[/code]"

    def quote(self, written: str) -> str:
        return self.styled("quote", written)

    def spoiler(self, title: str, written: str) -> str:
        return f"{title}\n{self.styled('spoiler', written)}"


FORMATS = {"text": PlainText(), "markdown": Markdown(), "bbcode": BBCode()}
