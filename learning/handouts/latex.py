"""A handout as one LaTeX file. It needs only TeX Live's base and recommended packages, and TikZ."""

import re
from collections.abc import Iterable

from learning.handouts.blocks import Block, Formula, Handout, Heading, Picture, Rows, Text
from learning.handouts.latex_text import SIGNS, escape
from learning.handouts.tikz import tikz

_PREAMBLE = r"""\documentclass[a4paper,%(size)dpt]{article}
\usepackage[margin=%(margin)dmm]{geometry}
\usepackage{iftex,amsmath,booktabs,longtable,graphicx,tikz}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\else\usepackage{fontspec}\fi
%% Text in a script that pdfLaTeX lacks is printed in Latin letters, or as its codes. To print it as
%% it is, use LuaLaTeX or XeLaTeX, choose a font with \setmainfont, and change #2 to #1.
\DeclareRobustCommand\foreign[2]{#2}
\newcommand\sums[1]{{\raggedright\leftskip1em\hangindent1.5em\lineskiplimit3pt\lineskip3pt
  \parskip2pt\noindent#1\par}}
\newcommand\fitted[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\setlength\parindent{0pt}\setlength\parskip{4pt plus 1pt}\setlength\emergencystretch{3em}
\setcounter{secnumdepth}{0}\raggedbottom
\begin{document}
"""
_LONG = 40  # rows, past which a table may run over pages
_SIGN_OR_WORD = re.compile(f"([-0-9.+=(),/ {''.join(SIGNS)}])")


def document(handout: Handout) -> str:
    top = rf"{{\LARGE\bfseries {escape(handout.title)}\par}}{escape(handout.subtitle)}\par\medskip"
    return page(f"{top}\n\n{body(handout.blocks)}")


def page(content: str, size: int = 11, margin: int = 22) -> str:
    return _PREAMBLE % {"size": size, "margin": margin} + content + "\n\\end{document}\n"


def body(blocks: Iterable[Block]) -> str:
    parts, last = [], None
    for block in blocks:
        together = isinstance(block, Formula) and isinstance(last, Formula)
        parts.append(r"\nopagebreak[3]" * together + element(block))
        last = block
    return "\n\n".join(parts)


def element(block: Block) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * level}section{{{escape(text)}}}"
        case Text(text, strong):
            words = escape(text).replace(escape("γ = "), f"{escape('γ')}~=~")
            return rf"\textbf{{{words}}}" if strong else words
        case Formula(_, label):
            lead = rf"{escape(label)}:\enspace " if label else ""
            return rf"\sums{{{lead}${''.join(map(_math, block.pieces()))}$}}"
        case Rows() if len(block.rows) > _LONG:
            return _table(block, "longtable")
    return rf"\begin{{center}}\fitted{{{box(block)}}}\end{{center}}"


def box(block: Block, scale: float = 0.7) -> str:
    """A table or a picture by itself, to be placed by the caller."""
    if isinstance(block, Picture):
        return tikz(block.figure, scale)
    return _table(block, "tabular") if isinstance(block, Rows) else element(block)


def _math(piece: str | tuple[str, str]) -> str:
    if not isinstance(piece, str):
        return rf"\frac{{{piece[0]}}}{{{piece[1]}}}"
    parts = []
    for part in filter(None, _SIGN_OR_WORD.split(re.sub(r"(?<=\w) (?=\w)", "\xa0", piece))):
        if part in SIGNS:
            parts.append(SIGNS[part] + " ")
        elif _SIGN_OR_WORD.fullmatch(part) or (
            len(part) == 1 and part.isascii() and part.isalpha()
        ):
            parts.append(part)
        else:
            parts.append(rf"\text{{{escape(part)}}}")
    return "".join(parts)


def _table(block: Rows, kind: str) -> str:
    def line(cells: Iterable[str], strong: bool = False) -> str:
        # Braces, since a rule or a row's end would take a ( that follows for its own.
        texts = (rf"\textbf{{{text}}}" if strong else f"{{{text}}}" for text in map(escape, cells))
        return " & ".join(texts) + r" \\"

    return "\n".join(
        [
            rf"\begin{{{kind}}}{{{''.join('lr'[number] for number in block.numeric)}}}\toprule",
            line(block.header) + r" \midrule" + (r"\endhead" if kind == "longtable" else ""),
            *(line(row, n == block.strong) for n, row in enumerate(block.rows)),
            rf"\bottomrule\end{{{kind}}}",
        ]
    )
