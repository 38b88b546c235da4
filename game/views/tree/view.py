"""A tree to look around in: by dragging, the wheel, pinching, buttons and the arrow keys."""

from collections.abc import Callable
from functools import partial

from game.events import Key
from game.shell import Shell
from game.ui.buttons import button
from game.ui.camera import Camera, Shot
from game.ui.control import Action, Control, Drag
from game.ui.layout import Box
from game.ui.motion import clamp, ease
from game.ui.screen import Screen
from game.ui.theme import TOUCH, XS
from game.views.tree.cards import CardPainter, Drawn, Looks
from game.views.tree.drawing import Drawing, row_pitch
from game.views.tree.framing import around, whole_tree
from game.views.tree.plan import Card, Plan, planning
from learning.trees.tree import Address, Tree
from learning.work import Work, finish

_CLOSEST = 2.0
_MOST_ANIMATED = 200
_SETTLING = 0.35


class TreeView:
    """Give it a tree with `show`, set `looks`, and call `update` and `build` from the scene."""

    def __init__(
        self,
        shell: Shell,
        label: str = "Tree",
        choose: Callable[[Address], object] | None = None,
    ) -> None:
        self.looks = Looks()
        self.plan: Plan | None = None
        self.folded: frozenset[Address] = frozenset()
        self.covered = False
        """Whether the next tree that is shown hides its impurities and gains."""
        self.shown: dict[Card, Box] = {}
        """The cards of the last frame, for a scene that draws on them."""
        self.headroom = 0.0
        """Between the rows of those cards."""
        self._shell, self._label, self._choose = shell, label, choose
        self._camera = Camera()
        self._box: Box | None = None
        self._aim: Callable[[Plan, Box], Shot] | None = whole_tree
        self._aimed: object = None
        self._origins: dict[Card, tuple[float, float]] = {}
        self._settled = 1.0
        self._new = False
        self._drawn: dict[Card, Drawn] = {}
        self._read: tuple[object, str] = None, ""
        self._zoomed = 1.0  # in the last frame
        self._drafts = 0  # frames in a row in which some card was only stretched

    def show(self, tree: Tree) -> None:
        """Change the tree. Nodes glide from where their addresses stood before."""
        finish(self.showing(tree))

    def showing(self, tree: Tree) -> Work[None]:
        """`show`, as work that can be paused, for a tree of thousands of nodes."""
        old, new = self.plan, (yield from planning(tree, self.folded, self.covered))
        self.plan, self._origins, self._new = new, {}, True
        if old and max(old.count, new.count) <= _MOST_ANIMATED and not self._shell.calm:
            for card in (card for row in new.rows for card in row):
                before = old.along(card.address)[-1]
                self._origins[card] = before.x, before.depth
            self._settled = 0

    def fit(self) -> None:
        """Show the whole tree, now and as it changes, until the user moves the view."""
        self._aim = whole_tree

    def look_at(self, address: Address) -> None:
        """Keep a node and its children readable, with all of the tree if that can be."""
        self._aim = partial(around, address)

    def fold(self, address: Address) -> None:
        """Fold a node, or unfold it."""
        if self.plan and self.plan.along(address)[-1].node.children:
            self.folded ^= {address}
            self.show(self.plan.tree)

    def update(self, seconds: float) -> bool:
        self._steer()
        settling = bool(self._origins)
        self._settled = min(1, self._settled + seconds / _SETTLING)
        if self._settled == 1:
            self._origins = {}
        return self._camera.update(seconds) or settling or self._drafts > 0

    def build(self, ui: Screen, box: Box, buttons: bool = True) -> None:
        """Draw on a card's ground."""
        plan, resized, self._box = self.plan, box != self._box, box
        if plan is None or min(box.w, box.h) < 20:
            return
        self._steer(at_once=resized)
        control = Control("application", self._label, box, aloof=True)
        control.value = partial(self._text, plan)
        control.drag, control.zoom, control.key = self._drag, self._zoom, self._key
        ui.add(control)
        looks = self.looks
        marked = {
            **vars(looks),
            "undecided": frozenset(looks.undecided),
            "badges": {**looks.badges},
        }
        state = box, plan, self._camera.now, self._settled, self._drafts, marked
        draw, new = partial(self._draw, ui, box, plan), self._new
        self._new = False  # A frame that has laid a tree out may have no time left to draw it.
        ui.group(f"{control.id} drawing", state, draw, sealed=True, patient=new)
        pointer = ui.input.pointer
        if pointer and not ui.input.held and box.contains(*pointer):
            card = self._card_at(*pointer)
            if card and ui.input.hover in (control.id, None):
                ui.tip = self.shown[card].overlap(box), card.spoken(looks.undecided)
        if buttons:
            build = partial(self.build_buttons, ui, box)
            ui.group(f"{control.id} buttons", (box, self._is_crowded(box)), build)

    def _is_crowded(self, box: Box) -> bool:
        """A narrow view that follows a path needs its top for the questions, not for buttons."""
        return box.w < 480 and self._aim not in (None, whole_tree)

    def _text(self, plan: Plan) -> str:
        about = plan, frozenset(self.looks.undecided)
        if about != self._read[0]:
            self._read = about, plan.text(self.looks.undecided)
        return self._read[1]

    def _draw(self, ui: Screen, box: Box, plan: Plan) -> None:
        with ui.clipped(box.inset(2)):
            shot = self._camera.now
            drawing = Drawing(ui, box, plan, shot, self.looks, self._origins, ease(self._settled))
            cards = CardPainter(ui, plan, self.looks, self._drawn, shot.zoom / self._zoomed)
            drawing.draw(cards)
        self.shown, self._drawn, self._zoomed = drawing.shown, cards.drawn, shot.zoom
        self.headroom = drawing.headroom
        self._drafts = self._drafts + 1 if cards.unfinished else 0

    def build_buttons(self, ui: Screen, box: Box) -> None:
        """For a scene that wants them beside the tree, and so builds it without."""
        actions: tuple[tuple[str, str, Action], ...] = (
            ("Fit the whole tree", "fit", self.fit),
            ("Zoom in", "plus", partial(self._zoom_step, 1.4)),
            ("Zoom out", "minus", partial(self._zoom_step, 1 / 1.4)),
        )
        for number, (label, icon, press) in enumerate(actions[: 1 if self._is_crowded(box) else 3]):
            place = Box(box.right - TOUCH - XS, box.y + XS + number * (TOUCH + XS), TOUCH, TOUCH)
            if box.w < 480:  # in the corners beside the root, where a tree leaves room
                x = box.x + (number - 1) * (TOUCH + XS) if number else box.right - TOUCH
                place = Box(x, box.y, TOUCH, TOUCH)
            if place.bottom <= box.bottom:
                button(ui, place, label, press, icon=icon)

    def _steer(self, at_once: bool = False) -> None:
        aimed, self._aimed = self._aimed, (self._aim, self.plan, self._box)
        if self._aim and self.plan and self._box and aimed != self._aimed:
            self._camera.goal = self._aim(self.plan, self._box)
        if self._camera.now != self._camera.goal and (at_once or self._shell.calm):
            self._camera.jump(self._camera.goal)

    def _move_to(self, shot: Shot, at_once: bool) -> None:
        """The user's own move, kept near the tree so that it cannot be lost."""
        assert self.plan
        x, y = clamp(shot.x, 0, self.plan.root.right), clamp(shot.y, 0, len(self.plan.rows) - 1)
        self._aim = self._aimed = None
        self._camera.goal = Shot(x, y, shot.zoom)
        if at_once:
            self._camera.jump(self._camera.goal)

    def _drag(self, drag: Drag) -> None:
        if drag.tap and (card := self._card_at(drag.x, drag.y)):
            self._select(card)
        elif (drag.dx or drag.dy) and self.plan and self._box:
            x, y, zoom = self._camera.now
            pitch = row_pitch(self.plan, self._box, zoom)
            self._move_to(Shot(x - drag.dx / zoom, y - drag.dy / pitch, zoom), at_once=True)

    def _zoom(self, factor: float, x: float, y: float, at_once: bool = True) -> None:
        """Zoom so that what is at a point of the screen stays there."""
        plan, box, old = self.plan, self._box, self._camera.now if at_once else self._camera.goal
        if plan and box:
            zoom = clamp(old.zoom * factor, min(0.5, whole_tree(plan, box).zoom), _CLOSEST)
            dx = (x - box.cx) * (1 / old.zoom - 1 / zoom)
            dy = (y - box.cy) * (
                1 / row_pitch(plan, box, old.zoom) - 1 / row_pitch(plan, box, zoom)
            )
            self._move_to(Shot(old.x + dx, old.y + dy, zoom), at_once)

    def _zoom_step(self, factor: float) -> None:
        if self._box:
            self._zoom(factor, self._box.cx, self._box.cy, at_once=False)

    def _key(self, key: Key) -> bool:
        if key.name in ("+", "=", "-"):
            self._zoom_step(1 / 1.4 if key.name == "-" else 1.4)
        elif key.name == "0":
            self.fit()
        elif key.name == "enter" and self.looks.selected is not None:
            self.fold(self.looks.selected)
        elif key.name in ("up", "down", "left", "right") and self.plan:
            card = self._neighbour(self.plan, key.name)
            self.look_at(card.address)
            self._select(card)
        else:
            return False
        return True

    def _neighbour(self, plan: Plan, direction: str) -> Card:
        if self.looks.selected is None:
            return plan.root
        card = plan.along(self.looks.selected)[-1]
        if direction == "up":
            return card.parent or card
        if direction == "down":
            return card.children[0] if card.children else card
        row = plan.rows[card.depth]
        return row[(row.index(card) + (1 if direction == "right" else -1)) % len(row)]

    def _select(self, card: Card) -> None:
        self.looks.selected = card.address
        self._shell.host.announce(card.spoken(self.looks.undecided))
        if self._choose:
            self._choose(card.address)

    def _card_at(self, x: float, y: float) -> Card | None:
        """The card nearest a point, among those within a touch target's reach of it."""

        def distance(card: Card) -> float:
            box = self.shown[card]
            return max(abs(x - box.cx) - box.w / 2, abs(y - box.cy) - box.h / 2)

        nearest = min(self.shown, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= 10 else None
