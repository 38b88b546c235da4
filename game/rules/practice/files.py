"""The files of a homework, as the page and the command line both give them."""

from collections.abc import Callable, Sequence
from io import BytesIO

from game.links import LONGEST_LINK, write_link
from game.rules.practice.links import PLACE, worksheet_fields
from learning.errors import InputError
from learning.exercises.assignment import Worksheet, key_text, pattern_notes
from learning.exercises.moodle import moodle_xml
from learning.exercises.printing import key_html, worksheets_html, worksheets_latex
from learning.handouts.latex_text import is_printable
from learning.tables.writing import safe_lines
from learning.work import Work, part

FILES = {
    "links.csv": "each student's own link",
    "worksheets.html": "to print, a student a page",
    "worksheets.tex": "the same in LaTeX",
    "key.html": "answers, slips and working",
    "key.json": "keep this: marking needs it",
    "moodle.xml": "a category for each topic",
}
CAUTION = (
    "A link holds no answers, but a static page cannot stop a student from working them out in "
    "the labs. Exams belong on paper."
)


def link_of(sheet: Worksheet) -> str:
    link = write_link(PLACE, worksheet_fields(sheet))
    if len(link) > LONGEST_LINK - 100:
        raise InputError("The pattern is too large for a link. Try a smaller table or world.")
    return link


def writing_files(
    sheets: Sequence[Worksheet], seed: int, address: Callable[[str], str]
) -> Work[dict[str, bytes]]:
    """Each of the `FILES`. `address` makes a whole address of a link."""
    links = tuple((*sheet.student, address(link_of(sheet))) for sheet in sheets)
    texts = {
        "links.csv": "\ufeff" + "".join(safe_lines([("student", "name", "email", "link"), *links])),
        "worksheets.html": (yield from part(worksheets_html(sheets), 0, 0.15)),
        "worksheets.tex": (yield from part(worksheets_latex(sheets), 0.15, 0.3)),
        "key.html": (yield from part(key_html(sheets), 0.3, 0.65)),
        "moodle.xml": (yield from part(moodle_xml(sheets), 0.65, 1)),
        "key.json": key_text(sheets, seed),
    }
    return {name: texts[name].encode(errors="replace") for name in FILES}


def notes_on(sheets: Sequence[Worksheet]) -> list[str]:
    """What the teacher should know about these files."""
    notes = pattern_notes(sheets[0])
    if not all(is_printable(str(sheet.student)) for sheet in sheets):
        notes.append(
            "pdfLaTeX lacks the letters of some names, so it prints them in Latin letters or as "
            "codes. worksheets.html shows them as they are."
        )
    return notes


def zipped(files: dict[str, bytes]) -> bytes:
    from zipfile import ZIP_DEFLATED, ZipFile

    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
