"""Speed beside Gymnasium, and accuracy over many seeds: `python -m tests.benchmarks.grids`.

Name parts to run only those: speed, solvers, passive, active. A number sets the seeds (100).
"""

import sys
from dataclasses import replace
from statistics import median
from time import process_time

from learning.grids.agent import PASSIVE, Settings
from learning.grids.exact import policy_iteration
from learning.grids.files import load_world
from learning.grids.model import Model
from learning.grids.report import learn
from learning.grids.run import Run
from learning.grids.world import World
from learning.work import finish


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
    run = Run(Model(load_world("cliff")), settings)
    began = process_time()
    finish(run.train(episodes))
    return run.steps / (process_time() - began)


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


def solvers(_seeds):
    print("| Exact answer, open floor | Seconds | Longest slice, ms |\n|---|---|---|")
    for side in (10, 30, 50):
        world = World(side, side, exits={(side, side): 1, (side, 1): -1}, step_reward=-0.01)
        for name, change in (("walk", {"walk": True}), ("slip 0.2", {"slip": 0.2})):
            model = Model(replace(world, **change))
            times = [process_time()]
            finish(policy_iteration(model), lambda _, times=times: times.append(process_time()))
            times.append(process_time())
            longest = max(map(float.__sub__, times[1:], times)) * 1000
            print(f"| {side}×{side}, {name} | {times[-1] - times[0]:.3f} | {longest:.1f} |")


def passive(seeds):
    model = Model(load_world("random-walk"))
    print("| 20,000 episodes | Seeds within 0.05 | Worst error | Seconds |\n|---|---|---|---|")
    for agent in PASSIVE:
        began = process_time()
        errors = [finish(learn(model, Settings(agent, seed=s))).error.largest for s in range(seeds)]
        good, each = sum(e < 0.05 for e in errors), (process_time() - began) / seeds
        print(f"| {agent} | {good} of {seeds} | {max(errors):.4f} | {each:.2f} |", flush=True)


def active(seeds):
    model = Model(load_world("slippery"))
    print("| `slippery` | Exploration | Seeds within 0.05 | Seconds |\n|---|---|---|---|")
    for agent in ("q", "sarsa", "active-adp"):
        for exploration in ("epsilon", "optimism", "greedy"):
            began, good = process_time(), 0
            for seed in range(seeds):
                report = finish(learn(model, Settings(agent, exploration, seed=seed)))
                best = report.truth.utilities[model.world.start]
                good += report.worth is not None and report.worth > best - 0.05
            each = (process_time() - began) / seeds
            print(f"| {agent} | {exploration} | {good} of {seeds} | {each:.2f} |", flush=True)
    model = Model(load_world("cliff"))
    print("\n| `cliff` | The edge (−13) | A safer way | No way |\n|---|---|---|---|")
    for agent in ("q", "sarsa"):
        worths = [finish(learn(model, Settings(agent, seed=s))).worth for s in range(seeds)]
        edge, lost = worths.count(-13), worths.count(None)
        print(f"| {agent} | {edge} | {seeds - edge - lost} | {lost} |")


if __name__ == "__main__":
    seeds = next((int(word) for word in sys.argv[1:] if word.isdigit()), 100)
    parts = (speed, solvers, passive, active)
    for benchmark in [part for part in parts if part.__name__ in sys.argv] or parts:
        benchmark(seeds)
        print()
