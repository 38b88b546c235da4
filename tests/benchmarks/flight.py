"""The tree against its teachers, on 100 unseen courses: `python -m tests.benchmarks.flight`."""

import sys
from time import process_time

from learning.applications.flight.log import recording
from learning.applications.flight.pilots import TEACHERS
from learning.applications.flight.school import cloning, examining, examining_tree
from learning.trees.pruning import cost_complexity_pruning
from learning.work import finish

# No setting was chosen on these. They show that the result does not hang on the leaf cost.
FRESH = range(3_000_000, 3_000_300)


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
    print(f"\n| On {len(FRESH)} fresh courses | Leaves | Clean gates |\n|---|---|---|")
    for teacher in TEACHERS:
        print(f"| {teacher.name} | | {finish(examining(teacher.pilot, FRESH)).score:.1%} |")
    for cost in (2, 5, 20, 90, 200):
        tree = finish(cost_complexity_pruning(clone.whole, cost))
        score = finish(examining_tree(tree, FRESH)).score
        print(f"| Leaf cost {cost} | {tree.leaf_count} | {score:.1%} |")
    *others, pruned = marks.values()
    if pruned.score <= max(other.score for other in others):
        sys.exit("The pruned tree should fly best.")


if __name__ == "__main__":
    main()
