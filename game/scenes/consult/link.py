"""A turn of the consultation as the fields of a link, so that a reload or Back returns to it."""

import json
from collections.abc import Callable
from typing import Any

from game import links
from game.links import Fields
from game.rules.consulting import Expert
from game.scenes.consult.talk import Talk
from game.shell import Shell
from learning.applications.expert.casebook import by_name, is_value, numbered
from learning.applications.expert.teaching import Change
from learning.errors import InputError
from learning.tables.table import Table


def turn_fields(talk: Talk, table: Table) -> Fields:
    dialogue = talk.dialogue
    answers, correction = by_name(dialogue.consultation.answers, table), dialogue.correction
    turn = "learnt" if dialogue.change else "wrong" if talk.objecting else ""
    return {
        "answers": links.pack(json.dumps(answers)) if answers else "",
        "correction": "" if correction is None else json.dumps(correction),
        "turn": turn or ("why" if talk.why or talk.how else ""),
    }


def resumed_talk(
    shell: Shell, expert: Expert, keep: Callable[[Change], object], fields: Fields
) -> Talk:
    """The talk at a link's turn. A link never teaches: it shows only what was taught here."""
    named = _json(links.unpack(fields, "answers") if "answers" in fields else "{}")
    label, turn = _json(fields.get("correction", "null")), fields.get("turn")
    if not isinstance(named, dict) or not (label is None or is_value(label)):
        raise InputError("This link is damaged: its answers cannot be read.")
    answers, last = numbered(named, expert.table, "This link"), expert.dialogue
    same = (last.consultation.answers, last.correction) == (answers, label)
    if not (turn == "learnt" and last.change and same):
        expert.restart(answers)
        if label is not None and turn != "learnt":
            expert.dialogue.resume_correction(label)
    talk = Talk(shell, expert, keep)
    if turn == "wrong":
        talk.dispute()
    elif turn == "why":
        talk.explain()
    return talk


def _json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return []
