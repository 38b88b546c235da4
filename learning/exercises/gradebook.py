"""Marking a class. Only the answers count: each is marked here, against the teacher's key."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from io import BytesIO
from typing import Any, NamedTuple

from learning.errors import InputError
from learning.exercises.assignment import VERSION, Key, StudentKey
from learning.exercises.students import BINARY, Student, folded, read_lines
from learning.marking import Verdict
from learning.tables.decoding import decode
from learning.tables.writing import safe_lines

LARGEST_FILE = 20_000_000  # bytes, and the same for all that a zip holds
_COLUMNS = ("student", "question", "answer")
_OPENING = re.compile(r'\{\s*"')  # of a hand-in
_OWN_FILE = re.compile(
    r"links\.csv|worksheets\.\w+|key(-[-0-9a-f]+)?\.(html|json)|moodle\.xml|gradebook(-\d+)?\.csv"
)
_GENERAL = {
    "coarse": "Too few decimal places.",
    "early-rounding": "Close, but rounded too early.",
    "unreadable": "The answer is incomplete, or is no number.",
}


class Marked(NamedTuple):
    student: Student
    verdicts: dict[str, Verdict | None]  # by question; None where there is no answer
    right: int  # how many of them
    handed_in: bool

    @property
    def mark(self) -> float:
        return self.right / len(self.verdicts)


class CommonSlip(NamedTuple):
    topic: str
    slip: str
    students: int
    advice: str


class Gradebook:
    """Give it files with `add`. What cannot be marked is noted in `problems`, and left out."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self.problems: list[str] = []
        self._answers: dict[str, dict[str, str]] = {}  # by student, then by question
        self._sources: dict[str, str] = {}  # where each student's first answers came from
        self._by_id = {entry.student.id: entry for entry in key.students}
        self._called: dict[str, set[str]] = {}  # ids, by all that a table may call a student
        for student in (entry.student for entry in key.students):
            for name in (student.name, student.email, re.sub(r"^s?0*(?=[0-9]+$)", "", student.id)):
                self._called.setdefault(folded(name), set()).add(student.id)
            self._called.setdefault(_in_any_order(student.name), set()).add(student.id)
        self._called |= {folded(id): {id} for id in self._by_id}
        self._called.pop("", None)

    def add(self, name: str, content: bytes) -> None:
        """Hand-ins, a table of student, question and answer, or a zip of these."""
        try:
            if len(content) > LARGEST_FILE:
                raise InputError(f"{name} has more than {LARGEST_FILE:,} bytes.")
            if name.lower().endswith(".zip"):
                for inner, unpacked in _unzipped(name, content):
                    if not is_own_file(inner.rpartition("/")[2]):
                        self.add(f"{name}: {inner}", unpacked)
            elif content.startswith(BINARY):
                self._add_table(name, content)
            elif _OPENING.search(text := _typed_text(name, content)):
                self._add_hand_ins(name, text)
            else:
                self._add_table(name, content)
        except InputError as error:
            self.problems.append(f"Damaged: {error}")

    def marked(self) -> Iterator[Marked]:
        """Every student of the class, in the key's order."""
        return map(self._marked, self.key.students)

    def _add_hand_ins(self, name: str, text: str) -> None:
        """One or more, perhaps pasted among other words."""
        decoder, end = json.JSONDecoder(strict=False), 0
        for start in (found.start() for found in _OPENING.finditer(text)):
            if start >= end:
                try:
                    record, end = decoder.raw_decode(text, start)
                    self._add_hand_in(name, record)
                except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                    self.problems.append(f"Damaged: {name} holds a hand-in that is not whole.")
                    following = re.compile(r'\{\s*"version"').search(text, start + 1)
                    end = following.start() if following else len(text)

    def _add_hand_in(self, name: str, record: dict[str, Any]) -> None:
        if record["version"] != VERSION:
            version = f"version {record['version']!s:.20}, and this release reads {VERSION}"
            self.problems.append(f"Damaged: {name} has {version}.")
            return
        id, answers = str(record["student"]), record["answers"]
        answers = {q: "" if typed is None else str(typed) for q, typed in answers.items()}
        if record["assignment"] != self.key.assignment:
            self.problems.append(f"Foreign: {name}, by “{id[:120]}”, is for another homework.")
        elif not (entry := self._by_id.get(id)):
            self.problems.append(f"Foreign: {name} is by “{id[:120]}”, who is not in this class.")
        elif record["variants"] != entry.variants:
            self.problems.append(f"Foreign: {name} answers other questions than {entry.student}'s.")
        elif id in self._answers:
            how = "the same" if answers == self._answers[id] else "other"
            self.problems.append(
                f"Repeated: {name} is by {entry.student} again, with {how} answers. "
                f"Only {self._sources[id]} is marked."
            )
        else:
            self._answers[id], self._sources[id] = answers, name

    def _add_table(self, name: str, content: bytes) -> None:
        lines = read_lines(content, name)
        headings = lines[0].cells if lines else ()
        header = [folded(cell).removesuffix("id").strip(" _") for cell in headings]
        if set(_COLUMNS) <= set(header):
            columns, lines = [header.index(column) for column in _COLUMNS], lines[1:]
        elif len(header) == 3 and folded(lines[0].cells[0]) in self._called:
            columns = [0, 1, 2]
        else:
            raise InputError(f"{name} is no hand-in, and no table of {', '.join(_COLUMNS)}.")
        strangers = set()
        for place, cells in lines:
            who, which, typed = (cells[column].strip() for column in columns)
            ids = self._called.get(folded(who)) or self._called.get(_in_any_order(who), set())
            if len(ids) != 1:
                if who not in strangers:
                    why = "is the name of several students" if ids else "is not in this class"
                    self.problems.append(f"Foreign: {place}: “{who[:120]}” {why}.")
                strangers.add(who)
                continue
            entry = self._by_id[min(ids)]
            student, question = entry.student, _question(entry, which)
            answers = self._answers.setdefault(student.id, {})
            self._sources.setdefault(student.id, name)
            if not question:
                self.problems.append(f"Foreign: {place}: {student} has no question “{which[:40]}”.")
            elif answers.get(question):
                again = f"{student} answers {question} again. The first answer is marked"
                self.problems.append(f"Repeated: {place}: {again}.")
            else:
                answers[question] = typed

    def _marked(self, entry: StudentKey) -> Marked:
        answers = self._answers.get(entry.student.id, {})
        verdicts: dict[str, Verdict | None] = {}
        for id, (_, answer) in entry.questions.items():
            try:
                typed = answers.get(id, "").strip()
                verdicts[id] = answer.mark(typed) if typed else None
            except InputError as error:
                verdicts[id] = Verdict(False, "unreadable", str(error))
        right = sum(verdict.right for verdict in verdicts.values() if verdict)
        return Marked(entry.student, verdicts, right, entry.student.id in self._answers)


def commonest_slips(key: Key, marked: list[Marked]) -> list[CommonSlip]:
    counts, advice = Counter[tuple[str, str]](), dict[tuple[str, str], str]()
    for entry, result in zip(key.students, marked, strict=True):
        made = {}
        for id, (topic, answer) in entry.questions.items():
            if (verdict := result.verdicts[id]) and verdict.slip:
                own = (slip.advice for slip in answer.slips if slip.name == verdict.slip)
                made[topic, verdict.slip] = _GENERAL.get(verdict.slip) or next(own)
        counts.update(list(made))
        advice |= made
    return [CommonSlip(*slip, count, advice[slip]) for slip, count in counts.most_common()]


def gradebook_csv(marked: list[Marked]) -> str:
    ids = list(marked[0].verdicts)
    rows = []
    for result in marked:
        verdicts = result.verdicts
        points = (str(int(verdict.right)) if verdict else "" for verdict in verdicts.values())
        slips = " ".join(f"{id}:{v.slip}" for id, v in verdicts.items() if v and v.slip)
        status = "marked" if result.handed_in else "missing"
        rows.append((*result.student, f"{result.mark:.4g}", *points, slips, status))
    header = "student", "name", "email", "mark", *ids, "slips", "status"
    return "".join(safe_lines([header, *rows]))


def _question(entry: StudentKey, which: str) -> str | None:
    """A table may say "q2", "2", or the topic if it comes only once."""
    which = folded(which).replace(" ", "")
    found = [id for id, (topic, _) in entry.questions.items() if which in (id, id[1:], topic)]
    return found[0] if len(found) == 1 else None


def _in_any_order(name: str) -> str:
    """The same for “Doe, Jane” and “Jane Doe”."""
    return ",".join(sorted(folded(name).replace(",", " ").split()))


def _typed_text(name: str, content: bytes) -> str:
    """Without what a course site's text box or a mail program does to a pasted hand-in."""
    text = decode(content, name)[0]
    if name.lower().endswith((".html", ".htm")):
        text = unescape(re.sub(r"<[^<>]*>", "", text))
    if re.search(r"\{\s*“", text):
        text = re.sub("[“”]", '"', text)
    return text.replace("\xa0", " ")


def is_own_file(name: str) -> bool:
    """One that making or marking wrote. In a folder or a zip of hand-ins, these are passed over."""
    return bool(_OWN_FILE.fullmatch(name))


def key_in(name: str, content: bytes) -> bytes | None:
    """The key, if this file is one, or is a zip with one in it."""
    if name.lower().endswith(".zip"):
        with suppress(InputError):  # marking will report it
            files = _unzipped(name, content)
            return next((key for inner, key in files if f"/{inner}".endswith("/key.json")), None)
    return content if name.lower().endswith(".json") and b'"students"' in content[:1000] else None


def _unzipped(name: str, content: bytes) -> Iterator[tuple[str, bytes]]:
    import zlib
    from zipfile import BadZipFile, ZipFile

    try:
        with ZipFile(BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > LARGEST_FILE:
                raise InputError(f"{name} holds more than {LARGEST_FILE:,} bytes.")
            for inner in archive.namelist():
                if not re.search(r"/$|(^|/)\.", inner):  # folders, and what a Mac adds
                    nested = inner.lower().endswith(".zip")
                    yield inner + " (a zip in a zip)" * nested, archive.read(inner)
    except (BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(f"{name} is not a whole zip file, or has a password.") from None
