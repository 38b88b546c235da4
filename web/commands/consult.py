"""`sweet-sorter consult`: answer a tree's questions, ask for its reasons, and correct it."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from platformdirs import user_data_path

from learning.applications.expert.casebook import (
    by_name,
    read_lessons,
    revising,
    table_marks,
    write_lessons,
)
from learning.applications.expert.consultation import read_choice
from learning.applications.expert.dialogue import Dialogue
from learning.applications.expert.knowledge import Knowledge, Lesson, search, studying
from learning.applications.expert.wording import target_phrase
from learning.errors import InputError
from learning.tables.builtin import BUILTINS
from learning.tables.cells import fold
from learning.tables.decoding import decode
from learning.tables.readers import read_bytes
from learning.tables.table import Table, Value, show
from learning.trees.exports.words import counted, one_line
from web.commands.options import add_learning, add_table, is_builtin, settings_of, table_of
from web.commands.terminal import check_output, print_json, remark, with_progress

_UNKNOWN = ("?", "i don't know", "i don’t know", "don't know", "dont know", "unknown")
_MOST_LISTED = 30
_CASES_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    add_table(parser)
    add_learning(parser)
    parser.set_defaults(algorithm="id3")
    add = parser.add_argument_group("rules and taught cases").add_argument
    listing = "print the rules, or those with these words, and ask nothing"
    add("--rules", nargs="?", const="", metavar="WORDS", help=listing)
    add("--cases", metavar="FILE", help="keep taught cases here (default: in your data folder)")


def run(options: Namespace) -> None:
    if options.table == "-" and options.rules is None:
        raise InputError("The answers are read from standard input, so the table must be a file.")
    check_output(options.cases, [options.table])
    settings, table = settings_of(options), table_of(options)
    if table.regression:
        raise InputError(
            f'"{table.target}" is a number to predict, and rules need classes. '
            "Choose another column with --target, or add --task classify."
        )
    knowledge = with_progress("Learning the rules", studying(table, settings))
    casebook = Path(options.cases or _usual_casebook(os.path.basename(options.table), table))
    if lessons := _kept(casebook, table):
        knowledge = with_progress("Learning your cases", revising(knowledge, lessons))
        remark(f"With {counted(len(lessons), 'case')} that you taught, from {casebook}")
    if options.table == "packing" and is_builtin(options.table):
        remark(BUILTINS[options.table].note)
    if options.rules is not None:
        _print_rules(knowledge, options.rules, options.json)
        return
    dialogue = Dialogue(knowledge)
    result = Interview(dialogue, aside=options.json).hold()
    if dialogue.change:
        lessons = _kept(casebook, table)  # again, since another consultation may have added one
        _keep(casebook, write_lessons([*lessons, dialogue.knowledge.lessons[-1]], table))
    if options.json:
        print_json(result)


class Interview:
    """A dialogue in lines of text. With `aside`, they go to standard error."""

    def __init__(self, dialogue: Dialogue, aside: bool) -> None:
        self.dialogue = dialogue
        self.cases = dialogue.knowledge.cases
        self.out = sys.stderr if aside else sys.stdout

    def hold(self) -> dict[str, object]:
        """Hold one consultation, and give what came of it."""
        dialogue = self.dialogue
        rules, cases = dialogue.knowledge.rule_count, len(self.cases)
        self.say(f"I know {counted(rules, 'rule')}, learnt from {counted(cases, 'case')}.")
        self.say("Type an answer, or: ? (I don't know), why, back, quit.")
        while not dialogue.change:
            while dialogue.column is not None:
                self.ask(dialogue.column)
            if not dialogue.change:
                result = self.conclude()
                if not self.hear_objection():
                    return result
        change = dialogue.change
        self.say("\nI have learnt the case. The rules that changed:")
        for sign, texts in (("-", change.removed), ("+", change.added)):
            for text in texts:
                self.say(f"  {sign} {text}")
        return {
            **result,
            "taught": dialogue.correction,
            "removed": change.removed,
            "added": change.added,
        }

    def ask(self, column: int) -> None:
        dialogue, choices = self.dialogue, self.dialogue.choices()
        menu = _menu(choices) or f"(a {self.cases.columns[column].kind})"
        self.say(f"\n{one_line(dialogue.question())} {menu}")
        if (text := self.hear()) is None:
            raise InputError(f'The answers ended before "{self.cases.names[column]}".')
        word = fold(text).removesuffix("?") or "?"
        if (choice := _chosen(text, choices)) is not None:
            dialogue.answer(choice)
        elif text and word in _UNKNOWN:
            dialogue.answer(None)
        elif word in ("why", "why do you ask"):
            self.say(*(f"  {one_line(line)}" for line in dialogue.why(_MOST_LISTED)))
        elif word == "back":
            dialogue.back()
        elif word == "done" and dialogue.correction is not None:
            dialogue.learn(dialogue.correction)
        elif choices and not text.startswith("="):
            self.say("  That is not among the answers. To give a new one, start it with =.")
        else:
            try:
                dialogue.answer(dialogue.read(text.removeprefix("=")))
            except InputError as error:
                self.say(f"  {error}")

    def conclude(self) -> dict[str, object]:
        consultation = self.dialogue.consultation
        self.say("", one_line(f"{self.cases.target}: {show(consultation.verdict)}"))
        if caveat := consultation.caveat():
            self.say(caveat)
        return {
            "answers": by_name(consultation.answers, self.cases),
            "verdict": consultation.verdict,
            "rules": [reason.rule.text for reason in consultation.how()],
        }

    def hear_objection(self) -> bool:
        """Whether the user has more to say than that the verdict is right."""
        while True:
            self.say("\nIs that right? yes, no, how (do you know), back")
            word = fold(self.hear() or "yes").removesuffix("?")
            if word in ("yes", "y"):
                return False
            if word in ("how", "how do you know", "why"):
                self.explain()
            elif word == "back":
                self.dialogue.back()
                return True
            elif word in ("no", "n") and (label := self.hear_class()) is not None:
                self.dialogue.correct(label)
                if not self.dialogue.change:
                    self.say(
                        "\nWhat makes this case different? Type done when you have said enough."
                    )
                return True

    def hear_class(self) -> Value:
        classes = self.dialogue.knowledge.classes
        while True:
            target = one_line(target_phrase(self.cases.target))
            self.say(f"\nWhat should {target} be? {_menu(classes)}")
            if not (text := self.hear()):
                return None
            label = _chosen(text, classes)
            if label is None and text.startswith("=") and text[1:].strip():
                label = self.dialogue.read_class(text[1:])
            if label is not None:
                return None if label == self.dialogue.consultation.verdict else label
            self.say("  That is not among the classes. To give a new one, start it with =.")

    def explain(self) -> None:
        consultation = self.dialogue.consultation
        for rule, weight, address in consultation.how():
            share = f", {weight:.0%} of the vote" if weight < 1 else ""
            self.say(f"  {rule.text}  ({counted(rule.cases, 'case')}{share})")
            rows = [] if address is None else consultation.cases_behind(address)
            if rows and not rule.cases:
                self.say("    The most similar cases:")
            for row in rows[:_CASES_SHOWN]:
                self.say(f"    {consultation.knowledge.case_text(row)}")
            if len(rows) > _CASES_SHOWN:
                self.say(f"    and {len(rows) - _CASES_SHOWN:,} more")

    def say(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.out)

    def hear(self) -> str | None:
        """The next line, or None if there are no more."""
        print("> ", end="", file=self.out, flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            self.say(one_line(line.strip()))
        if fold(line) == "quit":
            raise SystemExit(0)
        return line.strip() if line else None


def _is_numbered(choices: tuple[Value, ...]) -> bool:
    """Choices get numbers, unless one could be mistaken for another's."""
    return not any(show(choice).isdecimal() for choice in choices)


def _menu(choices: tuple[Value, ...]) -> str:
    numbered = _is_numbered(choices)
    items = [
        f"[{number}] " * numbered + one_line(show(choice))
        for number, choice in enumerate(choices[:_MOST_LISTED], 1)
    ]
    if len(choices) > _MOST_LISTED:
        items.append(f"and {len(choices) - _MOST_LISTED:,} more")
    return ("  " if numbered else ", ").join(items)


def _chosen(text: str, choices: tuple[Value, ...]) -> Value:
    if _is_numbered(choices) and text in map(str, range(1, len(choices) + 1)):
        return choices[int(text) - 1]
    return read_choice(text, choices)


def _print_rules(knowledge: Knowledge, query: str, as_json: bool) -> None:
    rules = search(with_progress("Writing", knowledge.listing()), query)
    if as_json:
        print_json({"rules": [{"rule": rule.text, "cases": rule.cases} for rule in rules]})
        return
    for rule in rules:
        print(f"{rule.text}  ({counted(rule.cases, 'case')})")
    remark(f"{len(rules):,} of {counted(knowledge.rule_count, 'rule')}")


def _usual_casebook(name: str, table: Table) -> Path:
    folder = user_data_path("sweet-sorter") / "cases"
    paths = [folder / f"{mark}.json" for mark in table_marks(name, table)]
    return next(filter(Path.exists, paths), paths[0])


def _kept(casebook: Path, table: Table) -> list[Lesson]:
    if not casebook.exists():
        return []
    text = decode(read_bytes(casebook), str(casebook))[0]
    return read_lessons(text, table, str(casebook))


def _keep(casebook: Path, text: str) -> None:
    """Write beside the file and then swap, so that a failure loses no earlier case."""
    draft = casebook.with_name(f"{casebook.name}.{os.getpid()}.new")
    try:
        casebook.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(text, encoding="utf-8")
        draft.replace(casebook)
    except OSError as error:
        raise InputError(f"{casebook} cannot be written: {error.strerror}.") from error
    remark(f"Kept in {casebook}")
