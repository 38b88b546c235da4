"""A handout as one HTML file that needs nothing else, and prints well."""

from collections.abc import Iterable

from learning.figures.svg import FONT, escape
from learning.handouts.blocks import Block, Formula, Handout, Heading, Picture, Rows, Text

_STYLE = f"""
@page {{ margin: 16mm 18mm }}
body {{ font: 10.5pt/1.4 {FONT}; color: #222; background: #fff; max-width: 180mm;
  margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }}
@media print {{ body {{ margin: 0; padding: 0; max-width: none }} }}
h1 {{ font-size: 1.7em; margin: 0 }}
h2 {{ font-size: 1.2em; margin: 1.4em 0 .4em; border-bottom: 1px solid #bbb }}
h3 {{ font-size: 1em; margin: 1em 0 .2em }}
h1, h2, h3 {{ break-after: avoid; line-height: 1.25 }}
p {{ margin: .4em 0 }}
.subtitle {{ color: #555; margin: .2em 0 1em }}
.sums {{ margin: .25em 0 .25em 2.4em; text-indent: -1.2em; break-inside: avoid }}
.sums + .sums {{ break-before: avoid }}
.over {{ display: inline-block; vertical-align: middle; text-align: center; text-indent: 0;
  font-size: .8em; line-height: 1.15; margin: 0 .12em }}
.over > span {{ display: block; padding: 0 .1em }}
.over > span:first-child {{ border-bottom: 1px solid }}
.over > i {{ display: block; height: 0; width: 0; overflow: hidden }}
table {{ border-collapse: collapse; margin: .6em auto; border-block: 1.5px solid;
  font-variant-numeric: tabular-nums; break-inside: avoid }}
th {{ border-bottom: 1px solid; font-weight: 600 }}
th, td {{ padding: .08em .6em; text-align: left }}
figure {{ margin: .8em 0; text-align: center; break-inside: avoid }}
svg {{ max-width: 100%; max-height: 200mm; height: auto }}
"""


def document(handout: Handout) -> str:
    top = f'<h1>{escape(handout.title)}</h1>\n<p class="subtitle">{escape(handout.subtitle)}</p>\n'
    return page(handout.title, top + body(handout.blocks))


def page(title: str, content: str, style: str = "") -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}{style}</style>\n</head>\n"
        f"<body>\n{content}\n</body>\n</html>\n"
    )


def body(blocks: Iterable[Block]) -> str:
    return "\n".join(map(element, blocks))


def element(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level + 1}>{escape(text)}</h{level + 1}>"
        case Text(text, strong):
            return f"<p><b>{escape(text)}</b></p>" if strong else f"<p>{escape(text)}</p>"
        case Formula(_, label):
            lead = f"{escape(label)}:&ensp;" if label else ""
            return f'<p class="sums">{lead}{"".join(map(_piece, block.pieces()))}</p>'
        case Rows():
            return table(block)
        case Picture(figure, description, _):
            return f'<figure role="img" aria-label="{escape(description)}">{figure}</figure>'


def table(block: Rows, style: str = "") -> str:
    """`style` is for each cell, where the page has no style sheet of ours."""
    styles = [style + ("text-align:right" if number else "") for number in block.numeric]
    styles = [f' style="{each}"' if each else "" for each in styles]

    def row(cells: Iterable[str], tag: str, strong: bool = False) -> str:
        texts = (f"<b>{escape(cell)}</b>" if strong else escape(cell) for cell in cells)
        pairs = zip(styles, texts, strict=True)
        return f"<tr>{''.join(f'<{tag}{look}>{text}</{tag}>' for look, text in pairs)}</tr>"

    rows = "\n".join(row(cells, "td", n == block.strong) for n, cells in enumerate(block.rows))
    return f"<table><thead>{row(block.header, 'th')}</thead>\n<tbody>{rows}</tbody></table>"


def _piece(piece: str | tuple[str, str]) -> str:
    """A fraction keeps its stroke, out of sight, for screen readers and for copying."""
    if isinstance(piece, str):
        return escape(piece)
    return f'<span class="over"><span>{piece[0]}</span><i>/</i><span>{piece[1]}</span></span>'
