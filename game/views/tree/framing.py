"""Where the camera goes to show a whole tree, or one of its nodes."""

from game.ui.camera import Shot
from game.ui.layout import Box
from game.ui.motion import clamp
from game.views.tree.drawing import fitting_zoom, row_pitch
from game.views.tree.faces import READABLE
from game.views.tree.plan import Plan
from learning.trees.tree import Address


def whole_tree(plan: Plan, box: Box) -> Shot:
    zoom = clamp(fitting_zoom(plan, box), 1e-6, 1.1)
    return Shot(plan.root.right / 2, (len(plan.rows) - 1) / 2, zoom)


def around(address: Address, plan: Plan, box: Box) -> Shot:
    whole, card = whole_tree(plan, box), plan.along(address)[-1]
    if whole.zoom >= 0.78 or (whole.zoom >= 0.5 and row_pitch(plan, box, whole.zoom) >= 58):
        return whole
    family = card.children or [card]
    across = 2 * max(abs(child.x - card.x) for child in (family[0], family[-1])) or 1
    zoom = clamp((box.w - 200) / across, whole.zoom, READABLE)
    # As near the middle of the tree as keeps the view full, and the node well inside it.
    across, down = box.w / 2 / zoom, box.h / 2 / row_pitch(plan, box, zoom) - 0.5
    middle, lean = card.x, min(0.2, down)
    if card.parent and not card.children:  # a leaf is shown with the question that leads to it
        reach = max(0, across - card.width / 2 - 12)
        middle, lean = clamp(card.parent.x, card.x - reach, card.x + reach), -clamp(down, 0, 0.3)
    x = clamp(middle, across - 12, plan.root.right - across + 12)
    y = clamp(card.depth + lean, down, max(down, len(plan.rows) - 1 - down))
    x = x if plan.root.right > 2 * across else whole.x
    return Shot(x, y if len(plan.rows) - 1 > 2 * down else whole.y, zoom)
