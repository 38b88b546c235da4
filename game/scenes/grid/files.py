"""Opening a world, or any Markov decision process, from a file or from pasted text."""

from pathlib import PurePath

from game.events import File
from game.rules.grid.worlds import Problem, check_size
from game.scenes.grid.context import Context
from learning.grids.files import open_problem, read_problem
from learning.grids.world import World
from learning.work import Work


def pick(context: Context) -> None:
    context.shell.host.pick_file((".txt", ".csv", ".tsv", ".xlsx"))


def take_file(context: Context, file: File) -> None:
    name = file.name[:60]

    def read() -> Work[Problem]:
        if file.content.startswith(b"PK"):
            yield from context.shell.fetch("openpyxl")
        return open_problem(file.content, name)

    context.shell.start("Reading", read(), lambda world: _open(context, world, PurePath(name).stem))


def take_text(context: Context, text: str) -> None:
    _open(context, read_problem(text, "The pasted text"), "Pasted world")


def _open(context: Context, world: Problem, name: str) -> None:
    world = context.own.keep(check_size(world), name)
    context.go_to(context.setup.with_other_world(world))
    if isinstance(world, World):
        size = f"{world.columns}×{world.rows}"
    else:
        size = f"a Markov decision process of {len(world.states.keys() - {None}):,} states"
    context.shell.tell(f"Opened {world.name}, {size}.")
