"""The Grow tab: the algorithm's tree, one node at a time, with each node's working."""

from dataclasses import dataclass
from functools import partial

from game.events import Key
from game.rules.trees.setup import END
from game.scenes.trees.cards import card
from game.scenes.trees.checking import CheckDialog
from game.scenes.trees.lab import Lab
from game.scenes.trees.node import (
    NodeWorking,
    node_facts,
    node_working,
    ranking,
    whereabouts,
    within,
)
from game.scenes.trees.pane import TreePane
from game.scenes.trees.tab import Tab, panel, panels
from game.ui.buttons import button
from game.ui.control import Action
from game.ui.fields import slider
from game.ui.labels import label, note, paragraph
from game.ui.layout import Box, Stack
from game.ui.panels import scroll_to
from game.ui.screen import Screen
from game.ui.theme import (
    BODY,
    CAPTION,
    COCOA,
    MINT,
    MINT_TINT,
    MUTED,
    SMALL,
    STRONG,
    TOUCH,
    XS,
    S,
    Style,
)
from game.ui.toolbar import Tool, toolbar
from game.views.scatter import points_plot
from game.views.wording import shortened
from learning.trees.exports.rules import rule
from learning.trees.exports.words import summary
from learning.trees.steps import Steps
from learning.trees.tree import Address, Tree

_PANEL = "The node's working"
_SLOW_STEPS = 40  # a longer growth plays faster
_HEADING = Style(18, bold=True)


@dataclass(frozen=True, eq=False)
class Stage:
    """The tree after some steps."""

    steps: Steps
    step: int
    tree: Tree
    waiting: frozenset[Address]

    @property
    def finished(self) -> bool:
        return self.step == len(self.steps)

    @property
    def latest(self) -> Address:
        return self.steps.address(self.step - 1) if self.step else ()


def _stage(steps: Steps, step: int) -> Stage:
    tree = steps.after(step) if step < len(steps) else steps.tree
    return Stage(steps, step, tree, frozenset(steps.waiting(step)))


class GrowTab(Tab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._pane = TreePane(lab, "The growing tree", chips=True)
        self._stage: Stage | None = None
        self._node: NodeWorking | None = None
        self._node_stage: Stage | None = None  # which stays behind while a node is worked out
        self._latest: Address | None = None  # the node to show until one is picked
        self._shown: object = None
        self._playing, self._rested = False, 0.0

    def update(self, seconds: float) -> bool:
        lab, tasks = self.lab, self.lab.tasks
        tree = lab.tree()
        steps = tree and tasks.call("steps", Steps, tree)
        if steps and lab.data.table:
            step = min(lab.setup.step, len(steps))
            stage = tasks.call("stage", _stage, steps, step)
            if stage and self._pane.show(stage.tree):
                if stage is not self._stage:
                    self._enter(stage)
                address = within(stage.tree, self._follow_pick())
                node = node_working(lab, "grow", steps.tree, lab.data.table, address)
                self._node_stage = stage if node else self._node_stage
                if node and node is not self._node:
                    self._node = node
                    lab.shell.host.announce(f"{self._place(node)}. {self._why(node)}")
                self._play(seconds, stage)
        return self._pane.update(seconds) or self._playing

    def advance(self) -> None:
        if self._stage and self._stage.finished and self.lab.setup.step >= self._stage.step:
            self.lab.change(tab="classify")
        else:
            self._move(1)

    def key(self, key: Key) -> None:
        actions: dict[str, Action] = {
            "right": partial(self._move, 1),
            "left": partial(self._move, -1),
            "backspace": partial(self._move, -1),
            "home": partial(self._go, 0),
            "end": partial(self._go, END),
            "p": self._toggle,
        }
        if key.name in actions:
            actions[key.name]()

    def build(self, ui: Screen, box: Box, bar: Box) -> None:
        scrub = None
        if ui.narrow or bar.w < 560:
            scrub, box = box.cut_bottom(TOUCH, XS) if ui.portrait else (None, box)
        main, side = panels(ui, box, 0.62 if self._stage and self._stage.finished else 0.53)
        self.build_picture(ui, main, bar, scrub)
        if self._node is not self._shown:
            self._shown = self._node
            scroll_to(ui, _PANEL, 0)
        about = side, self._node, self._node_stage, self.lab.setup.node
        ui.group("node", about, partial(self._panel, ui, side), patient=True)

    def build_picture(self, ui: Screen, box: Box, bar: Box, scrub: Box | None = None) -> None:
        state = bar, scrub, self._stage, self._playing, self.lab.setup.step
        ui.group("transport", state, partial(self._transport, ui, bar, scrub), patient=True)
        self._pane.build(ui, box)

    def _enter(self, stage: Stage) -> None:
        before, self._stage = self._stage, stage
        stepped = stage.step == (before.step if before else 0) + 1
        self._latest = None if stage.finished else stage.latest
        looks, view = self._pane.looks, self._pane.view
        looks.undecided, looks.fades = stage.waiting, False
        if stepped:
            self._pane.flow_from(stage.latest)
        if stepped and stage.finished:  # the main button now leads away from the tree
            self.lab.shell.ignore_presses()
        if stage.finished:
            view.fit()
            self.lab.shell.host.log(f"Grown: {summary(stage.tree)}.")
        else:
            view.look_at(stage.latest)

    def _follow_pick(self) -> Address:
        """Light the way to the node whose working is shown, and give its address."""
        picked, looks = self.lab.setup.node, self._pane.looks
        self._playing &= picked is None
        looks.selected, looks.path = picked, self._latest if picked is None else picked
        return looks.path or ()

    def _move(self, by: int) -> None:
        last = len(self._stage.steps) if self._stage else END
        self._go(min(self.lab.setup.step, last) + by)

    def _go(self, step: float, playing: bool = False) -> None:
        self._playing, self._rested = playing, 0
        last = len(self._stage.steps) if self._stage else END
        # The last step, if it is taken on its own, shows its node's working like any other.
        one_more = self._stage and step == last == self._stage.step + 1
        node = self._stage.steps.address(last - 1) if self._stage and one_more else None
        self.lab.change(step=END if step >= last else max(0, int(step)), node=node)

    def _toggle(self) -> None:
        if self._playing:
            self._playing = False
        elif self._stage:
            self._go(0 if self._stage.finished else self._stage.step + 1, playing=True)

    def _play(self, seconds: float, stage: Stage) -> None:
        self._playing &= not stage.finished
        self._rested += seconds * self._playing
        count = len(stage.steps)
        if self._rested > (1.4 if count <= _SLOW_STEPS else 0.4):
            self._go(stage.step + 1 + count // 150, playing=True)

    def _transport(self, ui: Screen, bar: Box, scrub: Box | None) -> None:
        stage = self._stage
        count = len(stage.steps) if stage else 1
        step = min(self.lab.setup.step, count) if stage else 0
        going = step < count
        play = ("Pause", "pause") if self._playing else ("Play", "play")
        tools = [
            Tool("Back", "step-back", partial(self._move, -1), step > 0, "←"),
            Tool(*play, self._toggle, bool(stage), "P", "Play"),
            Tool("Finish", "finish", partial(self._go, END), going, "End"),
        ]
        main = Tool("Grow a node" if going else "Classify a row", "", self.advance)
        rest = toolbar(ui, bar, main, tools, spare=260)
        place = scrub.inset(XS, 0) if scrub else rest
        if stage and place.w > 90:
            slider(ui, place, "Step", step, (0, count, 1), self._go, f"{step:,} of {count:,}")

    def _place(self, node: NodeWorking) -> str:
        return whereabouts(node.tree, node.address)

    def _decided(self, node: NodeWorking) -> bool:
        return bool(self._node_stage and node.address not in self._node_stage.waiting)

    def _why(self, node: NodeWorking) -> str:
        if not self._decided(node):
            return "This node is still to be decided. What would you do here?"
        if self.lab.setup.covered and node.working.asked:
            return f"The algorithm asks “{node.working.asked.question}”. Can you show why?"
        return node.working.explanation

    def _panel(self, ui: Screen, box: Box) -> None:
        with panel(ui, box, _PANEL) as stack:
            if self._node and self._node_stage:
                self._working(ui, stack, self._node, self._node_stage)

    def _working(self, ui: Screen, stack: Stack, node: NodeWorking, stage: Stage) -> None:
        lab, working = self.lab, node.working
        if stage.finished and self.lab.setup.node in (None, stage.latest):
            words = "The tree is finished. Pick any node to see its working."
            words += " It is large: zoom in, or fold it to its top." * self._pane.large
            note(ui, stack, words, tint=MINT_TINT, ink=MINT)
        paragraph(ui, stack, self._place(node), STRONG if ui.narrow else _HEADING, COCOA)
        paragraph(ui, stack, self._why(node), BODY)
        node_facts(ui, stack, lab, node)
        decided = self._decided(node)
        if decided and not working.asked:
            note(ui, stack, shortened(rule(node.tree, node.address), 600), "This leaf as a rule")
        if node.is_mixed:
            by = "gain ratio" if working.settings.measure == "gain-ratio" else "gain"
            check, titles = stack.take(TOUCH).cut_right(
                ui.width("Check my working", STRONG) + 24, S
            )
            top, below = titles.inset(0, 3).rows(2)
            label(ui, top, "Covered" if lab.setup.covered else f"Ranked by {by}", CAPTION)
            label(ui, below, "Press to open", SMALL, MUTED)
            button(ui, check, "Check my working", partial(CheckDialog, lab, working))
            ranking(ui, stack, lab, working, working.asked if decided else None)
        if decided and node.steps:
            points_plot(ui, stack.take(190), node.steps)
        if not node.address and not lab.data.source.adjusted and lab.data.source.builtin:
            for text in lab.data.notes:
                note(ui, stack, text)
        if stage.finished and not node.address:
            card(ui, stack, "occam")


open_tab = GrowTab
