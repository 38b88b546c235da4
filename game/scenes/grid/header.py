"""The row above the world: the mode, and the pickers of world, agent and race."""

from dataclasses import replace
from functools import partial

from game.rules.grid.setup import MODES, RACES, link_fields, preset
from game.scenes.grid import words
from game.scenes.grid.desk import Desk
from game.ui.buttons import button, button_width, segments
from game.ui.choosers import Option, option_cards, picker
from game.ui.labels import paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED, TOUCH, S
from learning.grids.agent import AGENT_NAMES, PASSIVE
from learning.grids.text import world_text

_ONE_ROW_FROM = 560


def height(width: float) -> float:
    return TOUCH if width >= _ONE_ROW_FROM else 2 * TOUCH + S


def build(ui: Screen, box: Box, desk: Desk) -> None:
    setup, named = desk.setup, box.w > 900
    if box.w >= _ONE_ROW_FROM:
        modes, rest = box.cut_left(min(344, box.w * 0.39), S)
    else:
        modes, rest = box.cut_top(TOUCH, S)
    segments(ui, modes, "Mode", {m: m.title() for m in MODES}, setup.mode, partial(_set_mode, desk))
    pickers = {"World": desk.world.name or "Your own"}
    if setup.mode == "learn":
        pickers["Agent"] = AGENT_NAMES[setup.settings.agent]
    elif setup.mode == "race":
        pickers["Race"] = RACES[setup.race].title
    width = button_width(ui, "Copy link", "link") if named else TOUCH
    wanted = 190 if named and len(pickers) == 1 else 400
    right, rest = rest.cut_right(max(0, min(rest.w - width - S, wanted)), S)
    share = rest.cut_right(width)[0]
    button(
        ui, share, "Copy link", lambda: desk.shell.copy_link(link_fields(desk.setup)), icon="link"
    )
    places = right.columns([1, 1.3] if setup.mode == "race" else len(pickers), S)
    for (name, value), place in zip(pickers.items(), places, strict=True):
        picker(ui, place, name, value, partial(setattr, desk, "dialog", name))


def build_dialog(ui: Screen, desk: Desk) -> None:
    if desk.dialog:
        content = {"World": _worlds, "Agent": _agents, "Race": _races}[desk.dialog]
        close = partial(setattr, desk, "dialog", "")
        dialog(ui, f"Choose the {desk.dialog.lower()}", close, partial(content, ui, desk), 680)


def download(desk: Desk) -> None:
    name = "".join(c if c.isalnum() else "-" for c in desk.world.name.lower()).strip("-")
    desk.shell.host.save_file(f"{name[:40] or 'world'}.txt", world_text(desk.world).encode())


def pick_file(desk: Desk) -> None:
    desk.shell.host.pick_file((".txt", ".csv", ".tsv"))


def _set_mode(desk: Desk, mode: str) -> None:
    desk.take(replace(desk.setup.with_mode(mode), show="learnt"))


def _worlds(ui: Screen, desk: Desk, stack: Stack) -> None:
    worlds = {preset(name).name: (preset(name), about) for name, about in words.WORLDS.items()}
    cards = [
        Option(title, about, world == desk.world, partial(desk.open_world, world))
        for title, (world, about) in worlds.items()
    ]
    option_cards(ui, stack, cards)
    load, save = stack.take(TOUCH).columns(2, S)
    button(ui, load, "Open a file", partial(pick_file, desk), icon="upload")
    button(ui, save, "Download", partial(download, desk), icon="download")


def _agents(ui: Screen, desk: Desk, stack: Stack) -> None:
    def choose(agent: str) -> None:
        walked, setup = desk.world.walk, desk.setup.with_agent(agent)
        desk.take(setup)
        desk.set(layer="utilities" if setup.settings.passive or desk.world.columns > 6 else "q")
        if walked and not desk.world.walk:
            desk.shell.host.log(
                f"{AGENT_NAMES[agent]} chooses its moves, so the world now has actions."
            )

    now = desk.setup.settings.agent
    for passive, title in (
        (True, "Passive agents follow a given way, and learn what each cell is worth"),
        (False, "Active agents must also find out what to do"),
    ):
        paragraph(ui, stack, title, CAPTION, MUTED)
        cards = [
            Option(name, words.AGENTS[agent], agent == now, partial(choose, agent))
            for agent, name in AGENT_NAMES.items()
            if (agent in PASSIVE) == passive
        ]
        option_cards(ui, stack, cards, 200)


def _races(ui: Screen, desk: Desk, stack: Stack) -> None:
    def choose(name: str) -> None:
        desk.take(desk.setup.with_race(name))
        desk.look_afresh()

    now = desk.setup.race
    cards = [
        Option(r.title, r.lesson, name == now, partial(choose, name)) for name, r in RACES.items()
    ]
    option_cards(ui, stack, cards, 200)
