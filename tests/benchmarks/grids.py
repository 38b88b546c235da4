"""Reinforcement learning beside Gymnasium and pymdptoolbox: `python -m tests.benchmarks.grids`.

Name parts to run only those: speed, toolbox, solvers, passive, active. A number sets the seeds
(100), and `quick` makes every part short.
"""

import os
import sys
import warnings
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time

from learning.grids.files import load_world
from learning.grids.world import World
from learning.mdp.exact import solving
from learning.mdp.model import MDP
from learning.mdp.run import Run
from learning.mdp.settings import PASSIVE, Settings
from learning.mdp.solvers import policy_iteration, value_iteration
from learning.mdp.training import learn
from learning.work import finish
from tests.learning.mdp.problems import open_floor, scattered

QUICK = "quick" in sys.argv
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Both sides get one core.


def timed(function, *arguments):
    began = process_time()
    result = function(*arguments)
    return process_time() - began, result


def gymnasium_rate(episodes):
    """The usual loop: ε-greedy Q-learning over CliffWalking, with a NumPy table."""
    import gymnasium
    import numpy as np

    environment = gymnasium.make("CliffWalking-v1")
    random, table, steps = np.random.default_rng(0), np.zeros((48, 4)), 0
    began = process_time()
    for _ in range(episodes):
        state, _ = environment.reset()
        done = False
        while not done:
            explore = random.random() < 0.1
            action = int(random.integers(4) if explore else np.argmax(table[state]))
            after, reward, done, _, _ = environment.step(action)
            table[state, action] += 0.5 * (reward + np.max(table[after]) - table[state, action])
            state, steps = after, steps + 1
    return steps / (process_time() - began)


def our_rate(episodes, settings):
    run = Run(load_world("cliff"), settings)
    seconds, _ = timed(finish, run.train(episodes))
    return run.steps / seconds


def speed(_seeds):
    same = Settings("q", alpha=0.5, epsilon=0.1)
    rounds = [
        (gymnasium_rate(2000), our_rate(2000, same), our_rate(2000, Settings("q")))
        for _ in range(5)
    ]
    print("| Q-learning on `cliff` | Steps a second | Ratio |\n|---|---|---|")
    names = ("Gymnasium and NumPy", "Sweet Sorter, same α and ε", "Sweet Sorter, defaults")
    for index, name in enumerate(names):
        rate, ratio = median(r[index] for r in rounds), median(r[index] / r[0] for r in rounds)
        print(f"| {name} | {rate:,.0f} | {ratio:.1f} |")


def toy_text(name):
    """An environment's table. A step that ends the episode leads to one more state, the last."""
    import gymnasium

    table = gymnasium.make(name).unwrapped.P
    end, actions = len(table), table[0].keys()
    return {
        state: {a: [(p, end if done else s, r) for p, s, r, done in moves[a]] for a in actions}
        for state, moves in table.items()
    } | {end: {action: [(1, end, 0)] for action in actions}}


def ours(table, gamma):
    utilities = policy_iteration(MDP(table, gamma)).utilities
    return [utilities[state] for state in range(len(table))]


def theirs(table, gamma, method):
    """pymdptoolbox, from the same table. Large ones get sparse matrices, which suit it better."""
    import mdptoolbox.mdp
    import numpy as np
    from scipy.sparse import csr_matrix

    n, actions = len(table), range(len(table[0]))
    R = np.array([[sum(p * r for p, _, r in table[s][a]) for a in actions] for s in range(n)])
    if n <= 1000:
        P = np.zeros((len(actions), n, n))
        for state, moves in table.items():
            for action, outcomes in moves.items():
                for chance, after, _ in outcomes:
                    P[action, state, after] += chance
    else:
        entries = [[(p, s, t) for s in range(n) for p, t, _ in table[s][a]] for a in actions]
        columns = [[*zip(*rows, strict=True)] for rows in entries]
        P = [csr_matrix((p, (s, t)), shape=(n, n)) for p, s, t in columns]
    if method == "policy":  # Between tied actions it can go back and forth, so it gets a limit.
        solver = mdptoolbox.mdp.PolicyIteration(P, R, gamma, max_iter=50)
    else:
        solver = mdptoolbox.mdp.ValueIteration(P, R, gamma, epsilon=1e-6)
    solver.run()
    return solver.V


def toolbox(_seeds):
    """From a table to its utilities. A result that is off by more than 10⁻⁴ is marked as wrong."""
    warnings.simplefilter("ignore")
    problems = {
        "FrozenLake 4×4": toy_text("FrozenLake-v1"),
        "FrozenLake 8×8": toy_text("FrozenLake8x8-v1"),
        "Taxi": toy_text("Taxi-v4"),
        "Scattered, 2,000 states": scattered(2000, Random(0)),
        "Open floor, 2,500 states": open_floor(50),
    }
    print("| γ = 0.99 | Ours, s | Its policy iteration | Its value iteration | Ratio to its best |")
    print("|---|---|---|---|---|")
    for name, table in problems.items():
        repeats = range(5 if len(table) < 1000 else 1)
        seconds, exact = min(timed(ours, table, 0.99) for _ in repeats)
        cells, right = [], []
        for method in ("policy", "value"):
            if QUICK and len(table) > 1000 and method == "policy":
                cells.append("not run")
                continue
            try:
                spent, values = min(timed(theirs, table, 0.99, method) for _ in repeats)
            except (AttributeError, NotImplementedError, TypeError, ValueError) as error:
                cells.append(f"fails ({type(error).__name__})")
                continue
            gap = max(abs(a - b) for a, b in zip(values, exact, strict=True))
            cells.append(f"{spent:.4f}" + f" (wrong by {gap:.2g})" * bool(gap > 1e-4))
            right += [spent] * bool(gap <= 1e-4)
        ratio = f"{min(right) / seconds:.1f}" if right else ""
        print(f"| {name} | {seconds:.4f} | {' | '.join(cells)} | {ratio} |", flush=True)


def solvers(_seeds):
    print("| | Policy iteration, s | Its longest slice, ms | Value iteration, s |")
    print("|---|---|---|---|")
    world = World(50, 50, exits={(50, 50): 1, (50, 1): -1}, step_reward=-0.01)
    problems = {
        "50×50 walk": replace(world, walk=True),
        "50×50, noise 0.2": replace(world, slip=0.2),
        "Open floor, 10,000 states, γ = 0.99": MDP(open_floor(100), 0.99),
        "Open floor, 10,000 states, γ = 1": MDP(open_floor(100), 1),
        "Scattered, 10,000 states, γ = 0.99": MDP(scattered(10_000, Random(0)), 0.99),
    }
    for name, problem in problems.items():
        times = [process_time()]
        finish(solving(problem), lambda _, times=times: times.append(process_time()))
        times.append(process_time())
        longest = max(map(float.__sub__, times[1:], times)) * 1000
        swept = "not run" if QUICK else f"{timed(value_iteration, problem)[0]:.2f}"
        print(f"| {name} | {times[-1] - times[0]:.2f} | {longest:.0f} | {swept} |", flush=True)


def passive(seeds):
    world = load_world("random-walk")
    print("| 20,000 episodes | Seeds within 0.05 | Worst error | Seconds |\n|---|---|---|---|")
    for agent in PASSIVE:
        began = process_time()
        errors = [finish(learn(world, Settings(agent, seed=s))).error.largest for s in range(seeds)]
        good, each = sum(e < 0.05 for e in errors), (process_time() - began) / seeds
        print(f"| {agent} | {good} of {seeds} | {max(errors):.4f} | {each:.2f} |", flush=True)


def active(seeds):
    world = load_world("slippery")
    print("| `slippery` | Exploration | Seeds within 0.05 | Seconds |\n|---|---|---|---|")
    for agent in ("q", "sarsa", "dyna-q", "active-adp"):
        for exploration in ("epsilon", "optimism", "greedy"):
            began, good = process_time(), 0
            for seed in range(seeds):
                report = finish(learn(world, Settings(agent, exploration, seed=seed)))
                best = report.truth.start_utility
                good += report.worth is not None and report.worth > best - 0.05
            each = (process_time() - began) / seeds
            print(f"| {agent} | {exploration} | {good} of {seeds} | {each:.2f} |", flush=True)
    world = load_world("cliff")
    print("\n| `cliff` | The edge (−13) | A safer way | No way |\n|---|---|---|---|")
    for agent in ("q", "sarsa"):
        worths = [finish(learn(world, Settings(agent, seed=s))).worth for s in range(seeds)]
        edge, lost = worths.count(-13), worths.count(None)
        print(f"| {agent} | {edge} | {seeds - edge - lost} | {lost} |")


if __name__ == "__main__":
    seeds = next((int(word) for word in sys.argv[1:] if word.isdigit()), 2 if QUICK else 100)
    parts = (speed, toolbox, solvers, passive, active)
    for benchmark in [part for part in parts if part.__name__ in sys.argv] or parts:
        benchmark(seeds)
        print()
