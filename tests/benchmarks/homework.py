"""Seconds to make and to mark ten questions for 120 students, or for as many as are given."""

import csv
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from game.links import fields_of
from game.rules.practice.links import worksheet_of
from learning.notation import LECTURE
from web.commands import main

# The ten that take longest.
TOPICS = "gain,best-split,id3-tree,gini-threshold,regression-split"
TOPICS += ",value-sweep,best-action,lms,td-update,q-update"


def timed(*arguments):
    start = process_time()
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        assert main(["homework", *map(str, arguments)]) == 0
    return process_time() - start


def measure(students):
    with TemporaryDirectory() as name:
        folder, hand_ins = Path(name), Path(name, "in")
        making = timed("make", folder, "--topics", TOPICS, "--students", students)
        hand_ins.mkdir()
        for row in csv.DictReader((folder / "links.csv").read_text("utf-8-sig").splitlines()):
            sheet = worksheet_of(fields_of(row["link"].partition("#")[2]), LECTURE)
            answers = {id: str(each.answer.slips[0].value) for id, each in sheet.numbered()}
            (hand_ins / f"{row['student']}.json").write_text(sheet.hand_in(answers), "utf-8")
        marking = timed("mark", folder, hand_ins)
    print(f"{students} students: {making:.2f} s to make, {marking:.2f} s to mark")


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 120)
