"""What a pointer and the arrow keys do on the world: choose, pan, steer and paint."""

from itertools import pairwise

from game.events import Key
from game.rules.grid import editing
from game.scenes.grid import words
from game.scenes.grid.context import Context
from game.ui.control import Drag
from game.views.grid_frame import Frame
from game.views.mdp_values import StateValues, shown_states
from learning.grids.directions import COMPASS, DOWN, OFFSETS, RIGHT
from learning.grids.world import Cell, World, cell_name
from learning.mdp.model import Action, State

_DIRECTIONS = {offset: name for name, offset in OFFSETS.items() if any(offset)}
_PLAIN_BRUSHES: dict[str, editing.Brush] = {
    name: name for name in ("wall", "floor", "start", "exit", "reward", "cliff")
}


def arrow_key(context: Context, key: Key) -> bool:
    if key.name not in COMPASS:
        return False
    if context.grid and not key.shift and context.setup.mode in ("learn", "race"):
        context.steer(key.name)
    elif context.map:
        _move_on_map(context, context.map, key.name)
    else:
        _move_in_list(context, 1 if key.name in (RIGHT, DOWN) else -1)
    return True


def drag(context: Context, frame: Frame, racer: int, drag: Drag) -> None:
    cell = frame.cell_at(drag.x, drag.y)
    if context.painting or context.painting_arrows:
        _stroke(context, cell, drag)
    elif drag.tap:
        again = (cell, racer) == (context.cell, context.racer) and context.tab == "Cell"
        context.select(None if again else cell, racer)
    elif drag.phase == "move":
        context.look_at(frame.position_at(frame.window.cx - drag.dx, frame.window.cy - drag.dy))


def zoom_about(context: Context, frame: Frame, factor: float, x: float, y: float) -> None:
    """What is under the pointer stays there."""
    before = context.views[0].zoom
    context.zoom(factor)
    share = before / context.views[0].zoom
    window = frame.window
    context.look_at(frame.position_at(x + (window.cx - x) * share, y + (window.cy - y) * share))


def press_state(context: Context, state: int) -> None:
    label = context.mdp.labels[state]
    if context.painting_arrows:
        turn_arrow(context, label)
    else:
        context.select(None if state == context.state and context.tab == "Cell" else label)


def paint_chosen(context: Context, world: World) -> None:
    """By keyboard."""
    if not (cell := context.cell):
        context.select(world.start)
    elif context.painting:
        context.strokes += 1
        _paint(context, [cell], tap=True)
        context.shell.host.announce(f"Now {words.kind(context.grid or world, cell)}.")


def turn_arrow(context: Context, label: State) -> None:
    """Give a state its next action. After the last it has none, and so takes any at random."""
    mdp = context.mdp
    actions = [*mdp.actions[mdp.states[label]]] if label in mdp.states else []
    if len(actions) > 1:
        now = context.setup.arrows.get(label)
        following = [*actions, None][actions.index(now) + 1 if now in actions else 0]
        set_arrow(context, label, following)


def set_arrow(context: Context, label: State, action: Action) -> None:
    arrows = {other: a for other, a in context.setup.arrows.items() if other != label}
    context.set(policy="painted", arrows=arrows if action is None else {**arrows, label: action})
    name = context.mdp.names[context.mdp.states[label]]
    context.shell.host.announce(f"{name}: {'any action' if action is None else action}.")


def _stroke(context: Context, cell: Cell | None, drag: Drag) -> None:
    if drag.phase == "start":
        context.strokes += 1
        context.stroke, context.stroke_began = None, (cell, context.setup.arrows)
    last, first = context.stroke, context.stroke_began[0]
    context.stroke = cell
    if drag.cancelled:
        context.cancel_stroke()
    elif not cell:
        return
    elif context.painting_arrows:
        if drag.tap:
            turn_arrow(context, cell)
        elif last and cell != last:
            _draw_arrows(context, editing.line(last, cell))
    elif context.brush == "teleport":
        if drag.phase == "end":
            context.teleport_from = context.teleport_from if first == cell else first
            _paint(context, [cell], tap=True)
    elif cell != last and drag.phase != "end":
        _paint(context, editing.line(last or cell, cell))


def _draw_arrows(context: Context, cells: list[Cell]) -> None:
    """Each cell points to the next one of the stroke."""
    mdp = context.mdp
    for here, there in pairwise(cells):
        direction = _DIRECTIONS.get((there[0] - here[0], there[1] - here[1]))
        if here in mdp.states and direction in mdp.actions[mdp.states[here]]:
            set_arrow(context, here, direction)


def _paint(context: Context, cells: list[Cell], tap: bool = False) -> None:
    brush, world = context.brush, context.world
    if brush == "start":  # Only where it comes to rest is cleared for it.
        world, cells = context.lab.before(context.strokes), cells[-1:]
    assert isinstance(world, World)
    for cell in cells:
        if brush in _PLAIN_BRUSHES:
            world = editing.paint(world, cell, _PLAIN_BRUSHES[brush], context.reward)
        elif brush == "wind":
            world = editing.blow(world, cell[0], context.wind)
        elif tap and context.teleport_from in (None, cell):
            context.teleport_from = None if context.teleport_from else cell
        elif tap and context.teleport_from:
            world = editing.connect(world, context.teleport_from, cell, context.reward)
            context.teleport_from = None
    context.set_world(world, gesture=context.strokes)


def _move_on_map(context: Context, world: World, direction: str) -> None:
    cell = world.start
    if context.cell:
        right, up = OFFSETS[direction]
        cell = (context.cell[0] + right, context.cell[1] + up)
    if world.contains(cell):
        context.select(cell)
        context.look_at(cell)
        utility = context.shown(context.learner).utilities.get(cell)
        known = "" if utility is None else f", {utility:.3f}"
        context.shell.host.announce(f"{cell_name(cell)} {words.kind(world, cell)}{known}")


def _move_in_list(context: Context, by: int) -> None:
    mdp, state = context.mdp, context.state
    states = shown_states(mdp)
    state = mdp.start if state is None else states[(states.index(state) + by) % len(states)]
    context.select(mdp.labels[state])
    values = StateValues(mdp, context.shown(context.learner), "utilities", 1, context.shows_ties)
    context.shell.host.announce(values.spoken(state))
