"""The tree against its teachers, on 100 unseen courses: `python -m tests.benchmarks.flight`."""

import sys
from time import process_time

from learning.applications.flight.log import recording
from learning.applications.flight.pilots import TEACHERS
from learning.applications.flight.school import cloning, examining, examining_tree
from learning.work import finish


def main():
    start = process_time()
    log = finish(recording())
    logged = process_time()
    clone = finish(cloning(log))
    grown = process_time()
    marks = {teacher.name: finish(examining(teacher.pilot)) for teacher in TEACHERS}
    for name, tree in zip(("Unpruned tree", "Pruned tree"), clone, strict=True):
        marks[f"{name}, {tree.leaf_count:,} leaves"] = finish(examining_tree(tree))
    print("| Pilot | Clean gates | Slips |\n|---|---|---|")
    for name, (score, slips) in marks.items():
        print(f"| {name} | {score:.1%} | {slips:.1%} |")
    print(
        f"\n{len(log):,} examples. CPU time: log {logged - start:.1f} s, "
        f"tree {grown - logged:.1f} s, exam {process_time() - grown:.1f} s."
    )
    *others, pruned = marks.values()
    if pruned.score <= max(other.score for other in others):
        sys.exit("The pruned tree should fly best.")


if __name__ == "__main__":
    main()
