"""The lab's link: its setup, its progress, and what is open on screen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game import links
from game.links import Fields, LinkPartError
from game.rules.grid.link import choice_fields, read_setup, world_fields
from game.rules.grid.progress import progress_fields, read_progress
from game.rules.grid.worlds import Problem
from game.scenes.grid import editor, side
from game.scenes.grid.context import MOST_ZOOM, Context
from learning.errors import InputError
from learning.grids.world import MAX_REWARD, MAX_SIDE, Cell, World
from learning.mdp.model import State
from learning.mdp.numbers import plain

_LONGEST_MAP = 10_000  # characters; a longer world is named by its id on this device
_LONGEST_DRAFT = 2_500
_FAR = 1000  # cells
_FLAGS = ("yes", "no")


@dataclass
class _Written:
    source: object = None
    fields: Fields | None = None

    def of(self, source: object, write: Callable[[], Fields]) -> Fields:
        """Packing a world takes a while, so fields are written only when their source changes."""
        if self.fields is None or (source is not self.source and source != self.source):
            self.source, self.fields = source, write()
        return self.fields


class Address:
    def __init__(self) -> None:
        self._world, self._choices, self._progress = _Written(), _Written(), _Written()

    def fields(self, context: Context, shared: bool = False) -> Fields:
        """A link that is to be `shared` always holds its world."""
        setup, progress = context.setup, context.lab.progress
        world = self._world.of(setup.world, partial(world_fields, setup.world))
        if len(world.get("map", "")) > _LONGEST_MAP and context.own.id and not shared:
            world = {"kept": context.own.id}
        return {
            **world,
            **self._choices.of(setup, partial(choice_fields, setup)),
            **self._progress.of(progress, partial(progress_fields, progress)),
            **_view_fields(context),
        }


def follow(context: Context, fields: Fields) -> None:
    """Everything is read before anything changes."""
    setup = read_setup(fields, _kept_world(context, fields))
    progress, whole, number = read_progress(fields), links.whole, links.number
    panel = "Sequences" if setup.sequences else ""
    view = {
        "tab": links.choice(fields, "panel", panel, ("", *side.PANELS)),
        "chosen": _read_chosen(fields, setup.world),
        "teleport_from": _read_cell(fields, "from", setup.world),
        "racer": whole(fields, "racer", 0, 0, 2),
        "action": whole(fields, "action", 0) if "action" in fields else None,
        "opened": whole(fields, "update", 0) if "update" in fields else None,
        "steering": links.choice(fields, "steer", "no", _FLAGS) == "yes",
        "way": whole(fields, "way", 0),
        "painting_arrows": links.choice(fields, "paint", "no", _FLAGS) == "yes",
        "brush": links.choice(fields, "brush", "wall", editor.BRUSHES),
        "reward": number(fields, "pay", 1, -MAX_REWARD, MAX_REWARD),
        "wind": whole(fields, "gust", 1, -MAX_SIDE, MAX_SIDE),
        "draft": links.unpack(fields, "draft") if "draft" in fields else setup.sequences,
        "source": links.unpack(fields, "text") if "text" in fields else None,
    }
    speed, zoom = number(fields, "speed", 1, 0.5, 8), number(fields, "zoom", 1, 1, MOST_ZOOM)
    x, y = (number(fields, name, 1, -_FAR, _FAR) for name in "xy")
    context.open(setup, progress)
    vars(context).update(view)
    context.painting_arrows &= setup.policy_name == "painted"
    context.lab.speed = speed
    context.zoom(zoom)
    if "x" in fields:
        context.look_at((x, y))


def _view_fields(context: Context) -> dict[str, str]:
    view, state = context.views[0], context.state
    zoomed = view.zoom > 1
    written = (
        ("panel", context.tab.lower(), "sequences" if context.setup.sequences else ""),
        ("cell", _cell_text(context.cell), ""),
        ("from", _cell_text(context.teleport_from), ""),
        ("state", None if context.grid or state is None else context.mdp.names[state], None),
        ("racer", context.racer, 0),
        ("action", context.action, None),
        ("update", context.opened, None),
        ("steer", "yes" * context.steering, ""),
        ("way", context.way, 0),
        ("paint", "yes" * context.painting_arrows, ""),
        ("brush", context.brush, "wall"),
        ("pay", plain(context.reward), "1"),
        ("gust", context.wind, 1),
        ("speed", plain(context.lab.speed), "1"),
        ("zoom", plain(view.zoom), "1"),
        ("x", plain(round(view.centre[0], 2)) if zoomed else None, None),
        ("y", plain(round(view.centre[1], 2)) if zoomed else None, None),
    )
    fields = {key: str(value) for key, value, usual in written if value != usual}
    typed = None if context.draft == context.setup.sequences else context.draft
    for key, text in (("draft", typed), ("text", context.source)):
        if text is not None and len(packed := links.pack(text, 1)) <= _LONGEST_DRAFT:
            fields[key] = packed
    return fields


def _kept_world(context: Context, fields: Fields) -> Problem | None:
    try:
        return context.own.read(fields["kept"]) if "kept" in fields else None
    except InputError as error:
        raise LinkPartError(str(error), "kept", "sequences", "state") from None


def _cell_text(cell: Cell | None) -> str:
    return f"{cell[0]},{cell[1]}" if cell else ""


def _read_cell(fields: Fields, name: str, world: Problem) -> Cell | None:
    cells = world.cells() if name in fields and isinstance(world, World) else ()
    return next((cell for cell in cells if _cell_text(cell) == fields[name]), None)


def _read_chosen(fields: Fields, world: Problem) -> State:
    if isinstance(world, World):
        return _read_cell(fields, "cell", world)
    return dict(zip(world.names, world.labels, strict=True)).get(fields.get("state", ""))
