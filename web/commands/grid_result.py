"""What `sweet-sorter grid` found, as text and as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from learning.grids.directions import ARROWS
from learning.grids.model import Model
from learning.grids.text import symbol
from learning.grids.world import REWARD_RULES, Cell, World
from learning.mdp.estimate import Estimate
from learning.mdp.model import END, MDP, State
from learning.mdp.numbers import number
from learning.mdp.settings import AGENT_NAMES
from learning.mdp.sweeps import Sweep
from learning.mdp.training import UPDATES_LOGGED, Report
from learning.mdp.working import Update
from learning.notation import Notation

MOST_TIES_SHOWN = 4


@dataclass
class Result:
    mdp: MDP
    estimate: Estimate
    policy: str | None  # the one that was asked for: best or random
    sweeps: int | None = None
    report: Report | None = None  # an agent's
    credit: str = ""

    @property
    def world(self) -> World | None:
        return self.mdp.world if isinstance(self.mdp, Model) else None

    @property
    def caption(self) -> str:
        if self.report:
            run = self.report.run
            agent = AGENT_NAMES[run.settings.agent]
            return f"{agent} after {_count(run.episodes, 'episode')} ({_count(run.steps, 'step')})"
        if self.sweeps is None:
            return "the exact answer" + " for the random policy" * (self.policy == "random")
        method = f"evaluating the {self.policy} policy" if self.policy else "value iteration"
        return f"after {_count(self.sweeps, 'sweep')} of {method}"

    def facts(self) -> dict[str, Any]:
        mdp, estimate, report = self.mdp, self.estimate, self.report
        ties = {state: best for state in estimate.q_values if len(best := estimate.best(state)) > 1}
        facts: dict[str, Any] = {
            "agent": report.run.settings.agent if report else "exact",
            "world": mdp.name,
            "gamma": mdp.gamma,
            **({"rewards": self.world.reward_rule} if self.world else {}),
            "utilities": self._keyed(estimate.utilities),
            "start_utility": estimate.start_utility,
            "policy": self._keyed(estimate.policy),
            "ties": self._keyed(ties),
            "q_values": self._keyed(estimate.q_values),
        }
        if self.sweeps is not None:
            return facts | {"sweeps": self.sweeps}
        if report is None:
            return facts | {"error": {"rms": 0.0, "largest": 0.0}}
        run = report.run
        unvisited = {s: 0 for s in mdp.labels if s is not END and s not in estimate.visits}
        return facts | {
            "error": report.error._asdict() if report.error else None,
            "exact": self._keyed(report.truth.utilities) if report.truth else None,
            "visits": self._keyed(estimate.visits),
            "unvisited": [*self._keyed(unvisited)],
            "seed": run.settings.seed,
            "episodes": run.episodes,
            "steps": run.steps,
            "cut_off": run.cut_off,
            **({} if run.settings.passive else {"policy_worth": report.worth}),
        }

    def text(self, notation: Notation) -> str:
        mdp, world = self.mdp, self.world
        head = [f"{mdp.name or ('World' if world else 'MDP')}: {self.caption}", *self._rules()]
        parts = ["\n".join(head)]
        parts += self._maps(world, notation) if world else [self._table(notation)]
        if notes := self._notes():
            parts.append("\n".join(notes))
        return "\n\n".join(parts)

    def working(self, notation: Notation) -> list[str]:
        """Every update's sums, under the rule that they follow."""
        mdp, lines, rules = self.mdp, [], set()
        if self.report:
            log = self.report.run.agent.log or []
            groups = [(f"The last {len(log):,} updates" * (len(log) == UPDATES_LOGGED), [*log])]
        else:
            known = None if self.sweeps is not None else self.estimate
            sweep, groups = Sweep(mdp, self.policy, known.utilities if known else None), []
            for count in range(1, 2 if self.sweeps is None else self.sweeps + 1):
                sweep = sweep.next(known)
                updates = [update for s in sweep.swept if (update := sweep.working(s))]
                groups.append(("Nothing moves any more" if known else f"Sweep {count}", updates))
        for heading, updates in groups:
            lines += [heading] * bool(heading)
            for update in updates:
                if (rule := f"{update.rule.name}: {update.formula(notation)}") not in rules:
                    rules.add(rule)
                    lines.append(rule)
                lines.append(f"  {update.sums(mdp, notation)}{self._by(update)}")
        return lines

    def _by(self, update: Update) -> str:
        """The best action, which a utility's sums are for."""
        if update.action is None or update.rule.table != "U":
            return ""
        if len(update.tied) == len(self.mdp.actions[update.state]):
            return ", by any action"
        best = update.tied or [update.action]
        return ", by " + " or ".join(self.mdp.action_name(update.state, a) for a in best)

    def _keyed(self, table: Mapping[State, Any]) -> dict[str, Any]:
        if self.world:
            return {f"{column},{row}": table[column, row] for column, row in sorted(table)}
        return {str(state): value for state, value in table.items()}

    def _rules(self) -> list[str]:
        lines, world = (
            [f"From {self.credit}."] * (self.credit not in ("", "Sweet Sorter")),
            self.world,
        )
        gamma = f"γ = {number(self.mdp.gamma, 9)}"
        if world is None:
            return [*lines, f"A Markov decision process with {gamma}."]
        noise = "" if world.walk else f", noise {number(world.slip)}"
        rule = f"Rewards: {world.reward_rule}. {REWARD_RULES[world.reward_rule]}"
        return [*lines, f"{gamma}{noise}, step reward {number(world.step_reward, 9)}.", rule]

    def _actions(self, state: State) -> list[Any]:
        """The policy's action, with those that tie with it if it was chosen for being best."""
        estimate, report = self.estimate, self.report
        given = self.policy == "random" or (self.sweeps is not None and self.policy)
        chosen = [estimate.policy[state]] if state in estimate.policy else []
        best = [] if given or (report and report.run.settings.passive) else estimate.best(state)
        return [*dict.fromkeys(chosen + best)]

    def _maps(self, world: World, notation: Notation) -> list[str]:
        def action(cell: Cell) -> str:
            if cell in world.exits:
                return symbol(world, cell)
            ways = self._actions(cell)
            everything = len(ways) == len(self.mdp.actions[self.mdp.states[cell]]) > 1
            return "any" if everything else "".join(ARROWS[way] for way in ways) or "?"

        utilities = f"Utilities, {notation.utility}(s)\n" + _map(world, self._utility)
        if world.walk:
            return [utilities, "Policy: none. Each open neighbour is equally likely."]
        if self.policy == "random":
            return [utilities, "Policy: each action is equally likely."]
        if self.sweeps == 0 and not self.policy:
            return [utilities]
        given = " (given: the best one)" if self.report and self.report.run.settings.passive else ""
        return [utilities, f"Policy{given}\n" + _map(world, action)]

    def _table(self, notation: Notation) -> str:
        mdp = self.mdp
        acting = bool(self.estimate.policy)
        rows = [("State", f"{notation.utility}(s)", "Action" * acting)]
        for state, label in enumerate(mdp.labels):
            actions = [*map(str, self._actions(label))]
            more = f" or {len(actions) - MOST_TIES_SHOWN} more" * (len(actions) > MOST_TIES_SHOWN)
            action = " or ".join(actions[:MOST_TIES_SHOWN]) + more
            if label is not END:
                ends = state in mdp.exits
                rows.append((mdp.names[state], self._utility(label), "(ends)" if ends else action))
        first, second = (max(len(row[column]) for row in rows) for column in (0, 1))
        return "\n".join(f"{s:<{first}}  {u:>{second}}  {a}".rstrip() for s, u, a in rows)

    def _utility(self, state: State) -> str:
        utility = self.estimate.utilities.get(state)
        return "?" if utility is None else f"{utility:z.4f}"

    def _notes(self) -> list[str]:
        mdp, report, lines = self.mdp, self.report, []
        if len(mdp.starts) > 1:
            lines.append(
                f"Mean of the {len(mdp.starts):,} starts: {self.estimate.start_utility:.4f}"
            )
        if report:
            lines += self._verdict(report)
        if any(label not in self.estimate.utilities for label in mdp.labels if label is not END):
            place = "cell" if self.world else "state"
            why = "of which the agent has learnt nothing" if report else "that has no utility"
            lines.append(f"? marks a {place} {why}.")
        if report and (run := report.run).cut_off and max(run.lengths) >= run.max_steps:
            lines.append(
                f"Episodes cut off at the limit of {run.max_steps:,} steps: {run.cut_off:,}."
            )
        return lines

    def _verdict(self, report: Report) -> list[str]:
        if not (report.truth and report.error):
            return ["There is no exact answer to compare with."]
        settings, (rms, largest) = report.run.settings, report.error
        lines = [f"Error against the exact answer: {rms:.4f} RMS, {largest:.4f} at most."]
        if not settings.passive:
            worth, best = report.worth, report.truth.start_utility
            value = "may never reach an exit" if worth is None else f"is worth {worth:.4f}"
            lines.append(f"From the start, this policy {value}; the best is worth {best:.4f}.")
            far_off = worth is not None and best - worth > 0.05 * abs(best)
            if (
                far_off
                and settings.exploration != "optimism"
                and self.world
                and self.world.other_exit(report.learnt.policy, report.truth.policy)
            ):
                lines.append(
                    "It has settled for another exit than the best. Try --explore optimism."
                )
        return lines


def _count(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _map(world: World, label: Callable[[Cell], str]) -> str:
    columns = range(1, world.columns + 1)
    rows = [
        [
            str(r),
            *(label((c, r)) if world.is_state((c, r)) else symbol(world, (c, r)) for c in columns),
        ]
        for r in range(world.rows, 0, -1)
    ]
    rows.append(["", *map(str, columns)])
    width = max(len(text) for row in rows for text in row[1:]) + 2
    return "\n".join(
        row[0].rjust(2) + "".join(text.rjust(width) for text in row[1:]) for row in rows
    )
