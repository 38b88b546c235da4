"""`sweet-sorter homework`: make a class's homework in a folder, and mark what comes back."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path
from statistics import fmean

from game.rules.practice.files import CAUTION, FILES, notes_on, writing_files
from learning.errors import InputError
from learning.exercises.assignment import TITLE, read_key, setting
from learning.exercises.course import SHOP, Course, pattern_of, world_pattern
from learning.exercises.gradebook import Gradebook, commonest_slips, gradebook_csv, is_own_file
from learning.exercises.students import numbered_students, read_students
from learning.exercises.topics import TOPICS
from learning.grids.files import load_world
from learning.grids.world import REWARD_RULES
from learning.notation import LECTURE, NOTATIONS
from learning.tables.builtin import BUILTINS, builtin_table
from learning.tables.readers import read_bytes, read_table
from learning.trees.exports.words import counted, one_line
from learning.work import finish
from web.commands.play import DEFAULT_PORT

_SITE = f"http://127.0.0.1:{DEFAULT_PORT}/"


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, dest="action", metavar="make|mark")
    make = actions.add_parser("make", help="write links, worksheets and keys", epilog=CAUTION)
    option = make.add_argument
    option("folder", metavar="DIR", type=Path)
    option("--topics", required=True, help=f"a question for each, by commas: {', '.join(TOPICS)}")
    option("--students", required=True, metavar="N|FILE", help="how many, or a class list")
    option("--seed", type=int, default=1, help="another gives other variants (default: 1)")
    option("--site", default=_SITE, help="the game's address (default: %(default)s)")
    option("--title", default=TITLE)
    option("--notation", type=str.lower, choices=NOTATIONS, default=LECTURE.name)
    option("--rewards", type=str.lower, choices=REWARD_RULES, help="when a world pays")
    option("--table", help="a file or a built-in table, as the pattern for tree topics")
    option("--target", help="that table's class column, if it is not the last")
    option("--world", help="a file or a built-in grid world, as the pattern for the others")
    mark = actions.add_parser("mark", help="write a gradebook, and list the commonest slips")
    mark.add_argument("folder", metavar="DIR", type=Path, help="the folder with key.json")
    kinds = "hand-ins, folders or zips of them, or tables of student,question,answer"
    mark.add_argument("files", metavar="FILE", type=Path, nargs="+", help=kinds)
    mark.add_argument("--json", action="store_true", help="print the result as JSON")


def run(options: Namespace) -> None:
    try:
        (_make if options.action == "make" else _mark)(options)
    except OSError as error:
        if error.filename is None:
            raise
        raise InputError(f"Could not write {error.filename}: {error.strerror}.") from error


class Folder:
    """A homework's folder. It notes what it writes, so that it replaces nothing else."""

    def __init__(self, path: Path) -> None:
        self.path, self._list = path, path / ".written.json"
        try:
            self._written = dict(json.loads(self._list.read_bytes())["sha256"])
        except (FileNotFoundError, NotADirectoryError):
            self._written = {}
        except (ValueError, TypeError, LookupError):
            raise InputError(f"{self._list} is damaged. Choose another folder.") from None

    def is_free(self, name: str) -> bool:
        """Nothing has this name, or a file that is still as it was written here."""
        path = self.path / name
        if path.is_symlink() or not path.is_file():
            return not (path.is_symlink() or path.exists())
        return sha256(path.read_bytes()).hexdigest() == self._written.get(name)

    def write(self, name: str, content: bytes) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content)
        self._written[name] = sha256(content).hexdigest()
        self._list.write_text(json.dumps({"version": 1, "sha256": self._written}))

    def new_name(self, stem: str, ending: str, replacing: bool = False) -> str:
        """Such as gradebook-2.csv. If `replacing`, it may be that of a file written here."""
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{ending}" for n in count(1))
        free = filter(self.is_free, names)
        return next(name for name in free if replacing or not (self.path / name).exists())


def _make(options: Namespace) -> None:
    site, folder = options.site.partition("#")[0].strip(), Folder(options.folder)
    if not site.lower().startswith(("http://", "https://")):
        raise InputError(f"--site must start with https:// or http://, not “{site[:60]}”.")
    if others := [name for name in FILES if not folder.is_free(name)]:
        raise InputError(
            f"{folder.path} has {', '.join(others)}, which this command did not write, or which "
            "changed since. Nothing is overwritten: move them, or choose another folder."
        )
    try:
        students, notes = numbered_students(int(options.students)), list[str]()
    except InputError:
        raise
    except ValueError:
        students, notes = read_students(read_bytes(options.students), options.students)
    topics = options.topics.replace(",", " ").split()
    sheets = finish(setting(topics, students, options.seed, _course(options), options.title))
    files = finish(writing_files(sheets, options.seed, lambda link: f"{site}#{link}"))
    if (key := folder.path / "key.json").exists():
        earlier = read_key(content := key.read_bytes())
        kept = {(sheet.assignment, sheet.student.id) for sheet in sheets}
        if any((earlier.assignment, each.student.id) not in kept for each in earlier.students):
            # Their links may be out already.
            name = folder.new_name(f"key-{earlier.assignment}", ".json")
            folder.write(name, content)
            notes.append(f"This replaces another homework or class, whose key is kept as {name}.")
    for name, content in files.items():
        folder.write(name, content)
    if site == _SITE:
        notes.append("These links open on this computer only. --site gives your class's address.")
    _tell(*notes, *notes_on(sheets))
    print(f"{counted(len(sheets), 'student')}, {counted(len(topics), 'question')} each:")
    for name, purpose in FILES.items():
        print(f"  {folder.path / name}: {purpose}")
    print(CAUTION)


def _course(options: Namespace) -> Course:
    table, world, rewards = SHOP, "", "state"
    if options.table in BUILTINS and not Path(options.table).exists():
        table = pattern_of(builtin_table(options.table))
    elif options.table:
        table = pattern_of(read_table(options.table, target=options.target))
    if options.world:
        world, rewards = world_pattern(load_world(options.world))
    return Course(NOTATIONS[options.notation], options.rewards or rewards, table, world)


def _mark(options: Namespace) -> None:
    path = options.folder if options.folder.is_file() else options.folder / "key.json"
    book, folder = Gradebook(read_key(read_bytes(path), str(path))), Folder(path.parent)
    for file in _files(options.files):
        try:
            book.add(str(file), read_bytes(file))
        except InputError as error:
            book.problems.append(f"Missing: {error}")
    marked = list(book.marked())
    slips, handed = commonest_slips(book.key, marked), [m for m in marked if m.handed_in]
    missing = [result.student for result in marked if not result.handed_in]
    name = folder.new_name("gradebook", ".csv", replacing=bool(handed))  # a typo loses no marks
    folder.write(name, gradebook_csv(marked).encode("utf-8-sig", errors="replace"))
    _tell(*book.problems, *(f"Missing: {student} handed nothing in." for student in missing))
    if options.json:
        result = {
            "version": 1,
            "marks": {result.student.id: result.mark for result in marked},
            "missing": [student.id for student in missing],
            "problems": book.problems,
            "slips": [slip._asdict() for slip in slips],
            "gradebook": str(folder.path / name),
        }
        print(json.dumps(result, ensure_ascii=False, indent=1))
        return
    mean = f", with a mean of {fmean(m.mark for m in handed):.0%}" if handed else ""
    print(f"Marked {len(handed)} of {counted(len(marked), 'student')}{mean}: {folder.path / name}")
    print("The commonest slips:" if slips else "No usual slip was made.")
    for slip in slips[:10]:
        print(one_line(f"{slip.students:5}  {slip.topic}, {slip.slip}: {slip.advice}"))


def _files(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            inside = sorted(file for file in path.rglob("*") if file.is_file())
            yield from (
                file for file in inside if not (file.name[0] == "." or is_own_file(file.name))
            )
        else:
            yield path


def _tell(*notes: str) -> None:
    for note in notes:
        print(one_line(note), file=sys.stderr)
