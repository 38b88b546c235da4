"""The dialogs that choose the world, the agent, the race and the method."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from game.rules.grid.setup import METHODS, RACES
from game.rules.grid.worlds import preset, preset_of
from game.scenes.grid import descriptions, files
from game.scenes.grid.context import Context
from game.scenes.grid.keep import Keep
from game.scenes.thing_list import ThingList
from game.things import Thing
from game.ui.choosers import Option, option_cards
from game.ui.labels import paragraph
from game.ui.layout import Stack
from game.ui.panels import dialog
from game.ui.screen import Screen
from game.ui.theme import CAPTION, MUTED
from game.ui.toolbar import Tool, tool_row
from learning.grids.catalogue import CATALOGUE
from learning.mdp.settings import AGENT_NAMES, PASSIVE


class Dialogs:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._own_worlds: ThingList | None = None  # while the World dialog is open
        self._keep: Keep | None = None

    def build(self, ui: Screen) -> None:
        context = self._context
        name, close = context.dialog, partial(setattr, context, "dialog", "")
        if name != "World":
            self._own_worlds = None
        self._keep = (self._keep or Keep(context)) if name == "Keep" else None
        if self._keep:
            dialog(ui, "Keep", close, partial(self._keep.build, ui))
        elif name == "World":
            dialog(ui, "Choose the world", close, partial(self._worlds, ui), 940)
        elif name:
            content = {"Agent": _agents, "Race": _races, "Method": _methods}[name]
            dialog(ui, f"Choose the {name.lower()}", close, partial(content, ui, context), 720)

    def _worlds(self, ui: Screen, stack: Stack) -> None:
        context = self._context

        def open_own(thing: Thing) -> None:
            context.go_to(context.setup.with_other_world(context.own.read(thing.id)))

        def write() -> None:
            context.set(mode="edit")
            context.show_panel("Text")

        tools = [
            Tool("Open a file", "upload", partial(files.pick, context)),
            Tool("Type or paste", "edit", write),
        ]
        tool_row(ui, stack, tools)
        now = preset_of(context.world)
        if self._own_worlds is None:
            current = "" if now else context.own.id
            self._own_worlds = ThingList(context.shell, ("world",), open_own, current)
        self._own_worlds.build(ui, stack)
        for book, names in groupby(CATALOGUE, lambda name: CATALOGUE[name].book):
            paragraph(ui, stack, book, CAPTION, MUTED)
            cards = [
                Option(
                    CATALOGUE[name].title,
                    descriptions.WORLDS.get(name, CATALOGUE[name].credit),
                    name == now,
                    partial(_open_preset, context, name),
                )
                for name in names
            ]
            option_cards(ui, stack, cards)


def _open_preset(context: Context, name: str) -> None:
    context.go_to(context.setup.with_other_world(preset(name)))


def _agents(ui: Screen, context: Context, stack: Stack) -> None:
    def choose(agent: str) -> None:
        old, setup = context.setup, context.setup.with_agent(agent)
        wide = context.grid and context.grid.columns > 6
        setup = replace(setup, layer="utilities" if setup.settings.passive or wide else "q")
        if setup.world.name == old.world.name:
            context.take(setup)
        else:
            context.go_to(setup)
        if setup.world != old.world:
            name = AGENT_NAMES[agent]
            context.shell.host.log(f"{name} chooses its moves, so the world now has actions.")

    now = context.setup.settings.agent
    for passive, title in (
        (
            True,
            f"Passive agents follow a given policy, and learn what each {context.noun} is worth",
        ),
        (False, "Active agents must also find out what to do"),
    ):
        paragraph(ui, stack, title, CAPTION, MUTED)
        cards = [
            Option(name, descriptions.AGENTS[agent], agent == now, partial(choose, agent))
            for agent, name in AGENT_NAMES.items()
            if (agent in PASSIVE) == passive
        ]
        option_cards(ui, stack, cards, 200)


def _races(ui: Screen, context: Context, stack: Stack) -> None:
    def choose(name: str) -> None:
        context.go_to(context.setup.with_race(name))

    now = context.setup.race
    cards = [
        Option(race.title, race.question, name == now, partial(choose, name))
        for name, race in RACES.items()
    ]
    option_cards(ui, stack, cards)


def _methods(ui: Screen, context: Context, stack: Stack) -> None:
    now = context.setup.method
    cards = [
        Option(title, descriptions.METHODS[name], name == now, partial(context.set, method=name))
        for name, title in METHODS.items()
    ]
    option_cards(ui, stack, cards, 200)
