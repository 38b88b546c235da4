"""A world's rules, its map and a sweep's working, as the parts of a handout."""

from collections.abc import Iterator, Mapping

from learning.grids.svg import world_figure
from learning.grids.world import Cell, World, cell_name
from learning.handouts.blocks import Block, Formula, Heading, Picture, Rows, Text
from learning.mdp.estimate import Estimate
from learning.mdp.numbers import number, signed, term
from learning.mdp.sweeps import Sweep
from learning.notation import Notation

_EXITS = {
    "state": "An exit ends the episode, and is worth its number.",
    "exit": "An exit has one action, which earns its number and ends the episode.",
    "entry": "A step onto an exit earns its number instead, and ends the episode.",
}


def move_rules(world: World) -> str:
    """Where the robot's actions lead."""
    if world.walk:
        return "Each step goes to any open neighbour, with equal chances."
    rules = [
        f"A move goes as meant with chance {number(1 - world.slip)}, and to each side with "
        f"{number(world.slip / 2)}."
        if world.slip
        else "A move always goes as meant.",
        "A blocked move stays put." if world.can_bump else "A blocked move cannot be chosen.",
        "Diagonal moves are allowed." * world.kings,
        "The robot may also stay." * world.stay,
        "The wind of the column that it leaves then pushes it." * any(world.wind),
        "A cliff pays its reward, and leads back to the start." * bool(world.cliffs),
        "Any action in a teleport's cell leads where it says." * bool(world.teleports),
    ]
    return " ".join(filter(None, rules))


def reward_rules(world: World) -> str:
    step = signed(world.step_reward) + ", or the R on that cell" * bool(world.rewards)
    bump = (
        "" if world.bump_reward is None else f" A bump earns {signed(world.bump_reward)} instead."
    )
    floor = f"A step {'onto' if world.reward_rule == 'entry' else 'from'} the floor earns {step}."
    exits = f" {_EXITS[world.reward_rule]}" * bool(world.exits)
    return f"{floor}{bump}{exits} γ = {number(world.gamma)}."


def world_picture(world: World, estimate: Estimate) -> Picture:
    """The map with its values. Cells are (column, row), counted from the bottom left."""
    said = {cell: _said(world, cell, estimate.utilities) for cell in world.cells()}
    columns = range(1, world.columns + 1)
    rows = [[f"row {y}", *(said[x, y] for x in columns)] for y in range(world.rows, 0, -1)]
    if any(world.wind):
        rows.append(["wind upwards", *map(str, world.wind)])
    words = "; ".join(f"{cell_name(cell)} {text}" for cell, text in said.items())
    words += f". Wind upwards, by column: {', '.join(map(str, world.wind))}" * any(world.wind)
    return Picture(
        world_figure(world, estimate, titled=False),
        f"A map of (column, row), from the top left: {words}.",
        Rows(["", *(f"column {x}" for x in columns)], rows),
    )


def q_lines(sweep: Sweep, state: int, notation: Notation) -> Iterator[Formula]:
    """What the last sweep found each action of a state to be worth."""
    for action in range(len(sweep.mdp.moves[state])):
        update = sweep.q_working(state, action)
        yield Formula(
            f"{update.subject(sweep.mdp, notation)} = {update.filled()} = {number(update.after)}"
        )


def state_lines(sweep: Sweep, state: int, notation: Notation) -> Iterator[Formula]:
    """How the last sweep found a state's utility."""
    mdp, update = sweep.mdp, sweep.working(state)
    if update and update.action is None:
        yield Formula(update.sums(mdp, notation))
    elif update:
        yield from q_lines(sweep, state, notation)
        actions = range(len(mdp.moves[state]))
        values = ", ".join(number(sweep.q_working(state, action).after) for action in actions)
        yield Formula(f"{update.subject(mdp, notation)} ← max({values}) = {number(update.after)}")


def sweep_blocks(sweep: Sweep, notation: Notation) -> Iterator[Block]:
    """Every state's update. Those in which all outcomes are alike share a line, as on a board."""
    mdp, lines = sweep.mdp, dict[int, list[Formula]]()
    alike: dict[tuple[float, float], list[int]] = {}
    for state in sweep.swept:
        ways = {(o.reward, sweep.previous[o.state]) for move in mdp.moves[state] for o in move}
        if len(ways) == 1 and len(mdp.moves[state]) > 1:
            alike.setdefault(ways.pop(), []).append(state)
        else:
            lines[state] = list(state_lines(sweep, state, notation))
    yield from (each[0] for each in lines.values() if len(each) == 1)
    for (reward, value), states in alike.items():
        names = ", ".join(mdp.names[state] for state in states)
        yield Text(f"From {names}, every outcome of every action is the same:")
        sums = f"{number(reward)} + {number(mdp.gamma)} × {term(value)}"
        yield Formula(f"{notation.utility}(s) ← {sums} = {number(sweep.utilities[states[0]])}")
    for state, several in lines.items():
        if len(several) > 1:
            yield Heading(f"In {mdp.names[state]}", 2)
            yield from several


def _said(world: World, cell: Cell, utilities: Mapping[Cell, float]) -> str:
    if cell in world.walls:
        return "wall"
    if cell in world.cliffs:
        return f"cliff {signed(world.cliff_reward)}"
    value = number(utilities[cell]) if cell in utilities else ""
    if cell in world.exits:
        return f"exit {signed(world.exits[cell])}" + f", worth {value}" * bool(value)
    notes = [value or "floor", *["start"] * (cell == world.start)]
    if cell in world.rewards:
        notes.append(f"reward {signed(world.rewards[cell])}")
    if teleport := world.teleports.get(cell):
        notes.append(f"leads to {cell_name(teleport.to)} for {signed(teleport.reward)}")
    return ", ".join(notes)
