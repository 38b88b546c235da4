"""The MDP that some episodes show, for an exam question that gives episodes and no model."""

import re
from collections import Counter

from learning.errors import InputError
from learning.mdp.episodes import ENDINGS, Token, tokens_of
from learning.mdp.model import END, MDP
from learning.mdp.numbers import read_number

# How a line may go, with w for a word and n for a number.
_STEP_TO_A_LINE = re.compile("(wwwn)+")
_WITH_ACTIONS = re.compile("(wwn)+w?")
_WITHOUT_ACTIONS = re.compile("(wn)+w?")

_COMPASSES = (("north", "east", "south", "west"), ("up", "right", "down", "left"))

_Seen = tuple[str, str, str | None, float]  # state, action, next state and reward


def observed_mdp(text: str) -> MDP:
    """Each outcome is as likely as it is frequent.

    Courses let an action that was never tried count as 0. So a state offers every action that was
    seen anywhere, or all four if they are directions, and an untried one ends the episode for
    nothing. Only `exit` stands alone.
    """
    lines: dict[int, list[Token]] = {}
    for token in tokens_of(text):
        lines.setdefault(token.line, []).append(token)
    steps = [step for tokens in lines.values() for step in _steps(tokens)]
    if not steps:
        raise InputError("There is no sequence. Write one like 'B, east, C, -1'.")
    counts: dict[str, dict[str, Counter[tuple[str | None, float]]]] = {s: {} for s, *_ in steps}
    for state, action, after, reward in steps:
        ends = after is None or (after.lower() in ENDINGS and after not in counts)
        counts[state].setdefault(action, Counter())[END if ends else after, reward] += 1
    actions = [action for action in dict.fromkeys(step[1] for step in steps) if action != "exit"]
    actions = next(([*four] for four in _COMPASSES if actions and {*actions} <= {*four}), actions)
    transitions = {}
    for state, tried in counts.items():
        untried = {} if [*tried] == ["exit"] else {action: [(1.0, END, 0.0)] for action in actions}
        transitions[state] = untried | {
            action: [(n / seen.total(), *outcome) for outcome, n in seen.items()]
            for action, seen in tried.items()
        }
    return MDP(transitions, name="Given episodes")


def _steps(tokens: list[Token]) -> list[_Seen]:
    words, numbers = [token.text for token in tokens], [read_number(t.text) for t in tokens]
    shape = "".join("w" if number is None else "n" for number in numbers)
    rewards = [number for number in numbers if number is not None]
    actions = [word.lower() for word in words]
    if _STEP_TO_A_LINE.fullmatch(shape):
        return [*zip(words[::4], actions[1::4], words[2::4], rewards, strict=True)]
    if _WITH_ACTIONS.fullmatch(shape):
        return [*zip(words[::3], actions[1::3], [*words[3::3], None], rewards, strict=False)]
    if _WITHOUT_ACTIONS.fullmatch(shape):
        steps = zip(words[::2], [*words[2::2], None], rewards, strict=False)
        return [(state, "go", after, reward) for state, after, reward in steps]
    raise InputError(
        f"{tokens[0].place}: with no world, states need names and every step needs its reward, as "
        "in 'B, east, C, -1', 'B east -1 C' or 'A, 0, B'."
    )
