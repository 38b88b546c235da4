"""Write data/campaign/proofs.json again: `python -m tests.game.campaign.prove [ID ...]`."""

import json
import sys

from game.rules.campaign.puzzles import PROOFS, reading_chapters
from game.rules.campaign.solver import proving
from game.rules.campaign.tasks import make_task
from learning.work import finish

PUZZLES = {p.id: p for chapter in finish(reading_chapters()) for p in chapter.puzzles}

if __name__ == "__main__":
    records = json.loads(PROOFS.read_text()) if sys.argv[1:] else {}
    for id in sys.argv[1:] or PUZZLES:
        proof = finish(proving(make_task(PUZZLES[id].rules)))
        records[id] = proof.record()
        print(f"{id:16} {proof.random_wins:6.1%} {records[id]}")
    lines = (f"{json.dumps(id)}: {json.dumps(records[id])}" for id in PUZZLES)
    PROOFS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
