"""A class's worksheets and their key, to print. Each student starts a new page."""

from collections.abc import Sequence

from learning.exercises.assignment import Worksheet
from learning.exercises.exercise import PLACES, Answer, Exercise, written
from learning.exercises.topics import TOPICS
from learning.figures.svg import escape
from learning.handouts import html, latex, latex_text
from learning.work import Work

_ROOMY, _TIGHT = 4, 10  # the most questions that share a page in full size, and in small type
_STYLE = """
body { max-width: 190mm }
@page { margin: 11mm 12mm }
.student { break-after: page; margin-bottom: 4em }
.student:last-child { break-after: auto }
@media print { .student { margin: 0 } details { display: none } }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 2em;
  border-bottom: 1.5px solid }
header h1 { font-size: 16pt } header p { font-size: 11pt; margin: 0 }
article { break-inside: avoid; padding-top: .7em; display: flow-root }
article h2 { margin: 0; font-size: 1.1em; border: 0 }
article table, article figure { float: right; margin: .2em 0 .2em 1.2em; max-width: 62% }
article table { font-size: .9em; line-height: 1.15 }
article svg { zoom: .62 }
.answer { white-space: nowrap; margin-top: .9em }
.answer span { display: inline-block; width: 9em; border-bottom: 1px solid }
.two { columns: 2; column-gap: 7mm; column-rule: 1px solid #ccc; font-size: 8pt; line-height: 1.25 }
.tight { font-size: 7.2pt; line-height: 1.2 } .tight .answer { margin-top: .6em }
.two th, .two td { padding: 0 .35em }
.two .answer span { width: 6.5em } .two svg { zoom: .42 }
.key { width: 100%; font-size: 9.5pt; break-inside: auto }
.key td { vertical-align: top; padding: .3em .6em; border-top: 1px solid #ddd }
.key td:nth-child(3) { font-weight: 700 } .key td:nth-child(4) { white-space: pre-line }
summary { cursor: pointer; margin: .3em 0 }
"""
_LATEX = r"""\pagestyle{empty}\setlength\parskip{2pt}\setlength\tabcolsep{3.5pt}
\setlength\columnsep{8mm}\setlength\columnseprule{0.2pt}
\renewcommand\arraystretch{0.92}
% A question: its heading, its words, and its table or map beside them.
\newcommand\question[3]{\par\noindent\begin{minipage}{\linewidth}\raggedright\vspace{2ex}
  \sbox0{#3}\ifdim\wd0>0.6\linewidth\sbox0{\resizebox{0.6\linewidth}{!}{#3}}\fi
  \edef\rest{\the\dimexpr\linewidth-\wd0-1em\relax}\global\setbox1\box0
  \begin{minipage}[t]{\rest}\raggedright\parskip0.5ex\vspace{0pt}\textbf{#1}\par#2\par\vspace{1ex}
  Answer:~\rule{7em}{0.4pt}\end{minipage}\hfill\raisebox{-\height}{\box1}\end{minipage}\par}
"""


def worksheets_html(sheets: Sequence[Worksheet]) -> Work[str]:
    pages = []
    for sheet in sheets:
        questions = "\n".join(_question(n, each) for n, each in enumerate(sheet.exercises, 1))
        count = len(sheet.exercises)
        layout = "one" if count <= _ROOMY else "two" if count <= _TIGHT else "two tight"
        pages.append(
            _page(sheet, sheet.title, f'<p>{PLACES}</p><div class="{layout}">{questions}</div>')
        )
        yield len(pages) / len(sheets)
    return html.page(sheets[0].title, "\n".join(pages), _STYLE)


def key_html(sheets: Sequence[Worksheet]) -> Work[str]:
    """The answers and what the slips give. The working opens on screen, and is not printed."""
    pages, title = list[str](), f"Key: {sheets[0].title}"
    header = "<tr><th></th><th>Topic</th><th>Answer</th><th>The usual slips give</th></tr>"
    for sheet in sheets:
        rows, workings = [], []
        for id, exercise in sheet.numbered():
            answer, topic = exercise.answer, TOPICS[exercise.topic].title
            slips = _slips(answer, in_full=len(sheet.exercises) <= _ROOMY)
            cells = (
                f"<td>{escape(cell)}</td>" for cell in (id, topic, written(answer.value), slips)
            )
            rows.append(f"<tr>{''.join(cells)}</tr>")
            steps = f"<p><b>{escape(exercise.question)}</b></p>{html.body(exercise.working())}"
            workings.append(f"<details><summary>Working for {id}</summary>{steps}</details>")
            yield len(pages) / len(sheets)
        table = f'<table class="key">{header}{"".join(rows)}</table>'
        pages.append(_page(sheet, title, table + "\n".join(workings)))
    return html.page(title, "\n".join(pages), _STYLE)


def worksheets_latex(sheets: Sequence[Worksheet]) -> Work[str]:
    pages, text = [], latex_text.escape
    for sheet in sheets:
        roomy = len(sheet.exercises) <= _ROOMY
        size = "footnotesize" if len(sheet.exercises) <= _TIGHT else "scriptsize"
        title, who = text(sheet.title), text(str(sheet.student))
        top = (
            rf"{{\Large\bfseries {title}}}\hfill{{\normalsize {who}}}"
            rf"\par\vspace{{2pt}}\hrule\vspace{{4pt}}{{\small {PLACES}}}\par\vspace{{2pt}}"
        )
        parts = [top if roomy else rf"\twocolumn[{{{top}}}]\{size}"]
        for number, exercise in enumerate(sheet.exercises, 1):
            *words, shown = exercise.story
            heading = text(f"{number}. {TOPICS[exercise.topic].title}")
            asked = rf"{latex.body(words)}\par\textit{{{text(exercise.question)}}}"
            parts.append(
                rf"\question{{{heading}}}{{{asked}}}{{{latex.box(shown, 0.48 if roomy else 0.32)}}}"
            )
        pages.append("\n".join(parts) + "\n\\clearpage")
        yield len(pages) / len(sheets)
    return latex.page(_LATEX + "\n\n".join(pages), size=10, margin=13)


def _slips(answer: Answer, in_full: bool) -> str:
    """Each on a line that says what went wrong, or all in a row by their names."""
    if in_full:
        said = ((written(slip.value), slip.advice.partition(". ")[0]) for slip in answer.slips)
        return "\n".join(f"{value}: {what.rstrip('.')}." for value, what in said)
    values: dict[str, dict[str, None]] = {}
    for slip in answer.slips:
        values.setdefault(slip.name.replace("-", " "), {})[written(slip.value)] = None
    return "; ".join(f"{name}: {' or '.join(each)}" for name, each in values.items())


def _page(sheet: Worksheet, title: str, content: str) -> str:
    top = f"<header><h1>{escape(title)}</h1><p><bdi>{escape(str(sheet.student))}</bdi></p></header>"
    return f'<section class="student">{top}\n{content}</section>'


def _question(number: int, exercise: Exercise) -> str:
    *words, shown = exercise.story
    parts = (
        html.element(shown),
        f"<h2>{number}. {TOPICS[exercise.topic].title}</h2>",
        html.body(words).replace(" = ", "&nbsp;=&nbsp;"),
        f"<p><b>{escape(exercise.question)}</b></p>",
        '<p class="answer">Answer: <span></span></p>',
    )
    return f"<article>{''.join(parts)}</article>"
