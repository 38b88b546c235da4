"""A handout as one Markdown file. Its figures are inside it, at the end, as SVG data."""

import re
from base64 import b64encode
from collections.abc import Iterable

from learning.handouts.blocks import Formula, Handout, Heading, Picture, Rows, Text

_MARKUP = re.compile(r"[\\`*_\[\]<>|&#$~]|^[-+](?![0-9])")


def document(handout: Handout) -> str:
    parts, figures = [f"# {escape(handout.title)}", escape(handout.subtitle)], list[str]()
    for block in handout.blocks:
        match block:
            case Heading(text, level):
                parts.append(f"{'#' * (level + 1)} {escape(text)}")
            case Text(text, strong):
                parts.append(f"**{escape(text)}**" if strong else escape(text))
            case Formula(sums, label):
                line = "- " + escape(f"{label}: {sums}" if label else sums)
                parts.append(f"{parts.pop()}\n{line}" if parts[-1].startswith("- ") else line)
            case Rows():
                parts.append(_table(block))
            case Picture(figure, description, _):
                name, data = f"figure-{len(figures) + 1}", b64encode(str(figure).encode()).decode()
                parts.append(f"![{escape(description)}][{name}]")
                figures.append(f"[{name}]: data:image/svg+xml;base64,{data}")
    return "\n\n".join(parts + figures) + "\n"


def escape(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    return _MARKUP.sub(r"\\\g<0>", line)


def _table(block: Rows) -> str:
    def line(cells: Iterable[str], strong: bool = False) -> str:
        texts = (f"**{text}**" if strong and text else text for text in map(escape, cells))
        return f"| {' | '.join(texts)} |"

    rule = "|" + "".join("---:|" if number else "---|" for number in block.numeric)
    rows = (line(row, n == block.strong) for n, row in enumerate(block.rows))
    return "\n".join([line(block.header), rule, *rows])
