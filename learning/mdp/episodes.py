"""Episodes that people type, in the ways that courses write them.

    (1,1)->(1,2)->(1,3) … reward +1     states alone, as in Kerber's lecture
    B east -1 C east -1 D exit +10      state, action, reward, as in Sutton and Barto
    A, 0, B, 0                          the same with no actions
    B, east, C, -1                      a step to a line, its reward last, as in CS188

What is left out is taken from the MDP. A step must be one that some action can lead to.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from learning.errors import InputError
from learning.mdp.model import END, MDP, Outcome, Problem, as_mdp
from learning.mdp.numbers import read_number, signed
from learning.mdp.run import Step

MAX_CHARACTERS = 1_000_000

_SKIPPED = (
    r"(?:\#|//).*|^\s*(?:episode|trial|sequence)\ *\d*\ *[:.)]?|^\d+[.):](?!\d)|reward\ *[:=]?"
)
_ARROW = r"-+>|=>|[→⟶⇒>]"
_WORD = r"(?:(?!-+>|=>)[^\s,;*•\"'()\[\]<>→⟶⇒])+"
ENDINGS = ("x", "end", "done", "terminal", "terminal_state", "exit", "t")


class Token(NamedTuple):
    text: str
    line: int
    column: int
    joined: bool  # an arrow comes before it

    @property
    def place(self) -> str:
        return f"Line {self.line}, column {self.column}"


def read_episodes(text: str, problem: Problem) -> list[Step]:
    """The steps of all episodes. The first layout that fits the whole text is taken."""
    mdp = as_mdp(problem)
    tokens = tokens_of(text, mdp)
    if not tokens:
        example = "(1,1)->(1,2)->…" if mdp.state_pattern else "state, action, next state, reward"
        raise InputError(f"There is no sequence. Write one like '{example}', up to an exit.")
    failures = []
    for layout in ("reward first", "reward last", "no reward"):
        reader = _Reader(mdp, tokens, layout)
        try:
            return reader.read()
        except InputError as error:
            failures.append((reader.at, error))
    raise max(failures, key=lambda failure: failure[0])[1]


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. A spreadsheet's tabs count as content."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The text is too long: the limit is {MAX_CHARACTERS:,} characters.")
    for line_number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if line.strip(" "):
            yield line_number, line


def tokens_of(text: str, mdp: MDP | None = None) -> list[Token]:
    """The states, actions and numbers. Lines above the first that holds a step are a title."""
    states = {name.lower() for name in mdp.names} if mdp else set()
    names = states | {str(a) for actions in mdp.actions for a in actions} if mdp else states
    phrases = sorted((n for n in names if n and not re.fullmatch(_WORD, n)), key=len, reverse=True)
    cell = mdp.state_pattern if mdp else ""
    known = cell or "|".join(rf"{re.escape(phrase)}(?!\w)" for phrase in phrases) or "(?!)"
    token = re.compile(
        rf"(?:{_SKIPPED})(?![^\W\d])|(?P<arrow>{_ARROW})"
        rf"|(?P<word>{known}|[-+−]0,\d+|(?<=;)[-+−]?\d+,\d+|{_WORD})",
        re.IGNORECASE,
    )

    def begins_a_step(found: list[Token]) -> bool:
        if cell:
            return any(token.text[0] == "(" for token in found)
        if found and found[0].text.lower() in states:
            return True
        return any(read_number(token.text) is not None for token in found[1:4])

    tokens, joined = list[Token](), False
    for line_number, line in lines_of(text):
        found = []
        for match in token.finditer(line):
            if word := match["word"]:
                column = match.start() + len(word) - len(word.lstrip()) + 1
                if cell and re.fullmatch(cell, word):
                    word = "({},{})".format(*map(int, re.findall(r"\d+", word)))
                found.append(Token(word, line_number, column, joined))
            joined = bool(match["arrow"]) or (joined and not word)
        if tokens or begins_a_step(found):
            tokens += found
    return tokens


class _Reader:
    def __init__(self, mdp: MDP, tokens: list[Token], layout: str) -> None:
        self.mdp, self.tokens, self.layout = mdp, tokens, layout
        self.at = 0
        self.steps: list[Step] = []
        named = [(n, s) for s, n in enumerate(mdp.names) if mdp.labels[s] is not END]
        self.states = {name.lower(): state for name, state in named} | dict(named)

    def read(self) -> list[Step]:
        while self.at < len(self.tokens):
            self._read_episode()
        return self.steps

    def _read_episode(self) -> None:
        mdp, token = self.mdp, self.tokens[self.at]
        if (state := self._state(token)) is None:
            raise self._unknown(token)
        if token.joined and self.steps:
            raise InputError(
                f"{token.place}: a sequence begins with a state, and stops at an exit."
            )
        if state in mdp.exits:
            raise InputError(f"{token.place}: a sequence cannot begin at {token.text}, an exit.")
        self.at += 1
        steps: list[Step] = []
        detailed = False  # whether actions or rewards are typed
        while state not in mdp.exits:
            if steps and detailed and self._restated(state):
                self.at += 1
            elif not self._on_this_line() and not self._must_end(state):
                break
            step, typed = self._read_step(state)
            steps.append(step)
            state, detailed = step.outcome.state, detailed or typed
        if not steps or (mdp.exits and state not in mdp.exits and not detailed):
            place, name = self.tokens[self.at - 1].place, mdp.names[state]
            raise InputError(f"{place}: the sequence stops at {name}, which is not an exit.")
        if state in mdp.exits:
            self._read_ending(steps[-1].outcome)
        for step, following in pairwise(steps):
            self.steps.append(step._replace(next_action=following.action))
        self.steps.append(steps[-1]._replace(last=True))

    def _read_step(self, state: int) -> tuple[Step, bool]:
        """A step, and whether more than its next state was typed."""
        mdp, here = self.mdp, self.mdp.names[state]
        action = self._action(state)
        reward = self._reward() if self.layout == "reward first" else None
        token = self.tokens[self.at - 1]
        # The action that was typed comes first. But a course's model need not be this one.
        possible = [(a, o) for a, outcomes in enumerate(mdp.moves[state]) for o in outcomes]
        possible.sort(key=lambda pair: (pair[0] != action, pair[1].via is not None))
        named = self.tokens[self.at] if self._on_this_line() else None
        fitting = [(a, o) for a, o in possible if named and self._leads_to(o, named)]
        if named and fitting:
            self.at, token = self.at + 1, named
            if fitting[0][1].via is not None and self._state(named) is None:
                self._read_return(fitting[0][1])
        else:  # The end of an episode needs no name.
            ends = [(a, o) for a, o in possible if o.state in mdp.exits and action in (None, a)]
            fitting = [(a, o) for a, o in ends if not named or mdp.labels[o.state] is END]
        if not fitting:
            if named is None:
                raise InputError(f"{token.place}: expected the state that follows {here}.")
            if self._state(named) is None:
                raise self._unknown(named, state)
            raise InputError(f"{named.place}: no step leads from {here} to {named.text}.")
        reward = self._reward() if self.layout == "reward last" else reward
        paid = [(a, o) for a, o in fitting if reward is None or abs(o.reward - reward) < 1e-9]
        if not paid:
            gives = " or ".join(dict.fromkeys(signed(o.reward) for _, o in fitting))
            raise InputError(f"{token.place}: in this world, that step from {here} gives {gives}.")
        actions = {a for a, _ in paid}
        if action is None and len({o.reward for _, o in paid}) > 1 and not mdp.state_pattern:
            raise InputError(f"{token.place}: write this step's reward, which can differ.")
        taken = actions.pop() if action is None and len(actions) == 1 else action
        return Step(state, taken, paid[0][1], False), (action, reward) != (None, None)

    def _read_return(self, fall: Outcome) -> None:
        """A cliff is written as its cell, and then where the fall ends."""
        token = self.tokens[min(self.at, len(self.tokens) - 1)]
        if self._state(token) != fall.state:
            raise InputError(f"{token.place}: after a cliff comes {self.mdp.names[fall.state]}.")
        self.at += 1

    def _read_ending(self, last: Outcome) -> None:
        """What may follow an exit: words such as "exit", and its reward."""
        worth = self.mdp.exits[last.state]
        if self._restated(last.state) and self.mdp.labels[last.state] is not END:
            self.at += 1
        while self._on_this_line() and self._state(token := self.tokens[self.at]) is None:
            self.at += 1
            if token.text.lower() not in ENDINGS:
                if (reward := read_number(token.text)) is None:
                    raise self._unknown(token)
                if abs(reward - worth) > 1e-9 and (worth or abs(reward - last.reward) > 1e-9):
                    gives = signed(worth or last.reward)
                    raise InputError(f"{token.place}: in this world, that exit gives {gives}.")

    def _on_this_line(self) -> bool:
        """Whether the next token carries on. An arrow carries it over a line break."""
        if self.at == len(self.tokens):
            return False
        token = self.tokens[self.at]
        return token.joined or token.line == self.tokens[self.at - 1].line

    def _restated(self, state: int) -> bool:
        """Whether the next step begins by naming its state again, as (s, a, s′, r) does."""
        if self.at == len(self.tokens) or self._state(self.tokens[self.at]) != state:
            return False
        if not self._on_this_line():
            return True
        token = self.tokens[self.at]
        moves = self.mdp.moves[state]
        could_be_a_step = len(moves) == 1 and any(o.state == state for o in moves[0])
        return not could_be_a_step and not token.joined and read_number(token.text) is None

    def _must_end(self, state: int) -> bool:
        moves = self.mdp.moves[state]
        return len(moves) == len(moves[0]) == 1 and self.mdp.labels[moves[0][0].state] is END

    def _state(self, token: Token) -> int | None:
        return self.states.get(token.text, self.states.get(token.text.lower()))

    def _leads_to(self, outcome: Outcome, token: Token) -> bool:
        if self.mdp.labels[outcome.state] is END:
            return token.text.lower() in ENDINGS and self._state(token) is None
        passed = outcome.via is not None and str(outcome.via).replace(" ", "") == token.text
        return passed or outcome.state == self._state(token)

    def _action(self, state: int) -> int | None:
        if self._on_this_line():
            word = self.tokens[self.at].text.lower()
            for number, action in enumerate(self.mdp.actions[state]):
                if word in self.mdp.action_words(action):
                    self.at += 1
                    return number
        return None

    def _reward(self) -> float | None:
        reward = read_number(self.tokens[self.at].text) if self._on_this_line() else None
        self.at += reward is not None
        return reward

    def _unknown(self, token: Token, state: int | None = None) -> InputError:
        mdp, word = self.mdp, token.text[:20]
        if mdp.state_pattern and word[0] == "(":
            return InputError(f"{token.place}: {word} is a wall, a cliff or outside the world.")
        what = "a cell such as (1,2)" if mdp.state_pattern else f"a state such as {mdp.names[0]}"
        if state is not None and len(mdp.actions[state]) > 1:
            what += f" or an action such as {mdp.actions[state][0]}"
        return InputError(f"{token.place}: expected {what}, not '{word}'.")
