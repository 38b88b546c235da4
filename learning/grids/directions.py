"""The actions of a grid world, and the ways to write them."""

UP, RIGHT, DOWN, LEFT = COMPASS = ("up", "right", "down", "left")
# Both go clockwise, so that an action's sides are its neighbours.
KINGS = (UP, "up-right", RIGHT, "down-right", DOWN, "down-left", LEFT, "up-left")
STAY = "stay"
EXIT = "exit"  # an exit's only action, under CS188's reward rule
WALK = "walk"  # the only action on a random walk

_STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
OFFSETS = dict(zip(KINGS, _STEPS, strict=True)) | {STAY: (0, 0), EXIT: (0, 0), WALK: (0, 0)}
ARROWS = dict(zip(KINGS, "↑↗→↘↓↙←↖", strict=True)) | {STAY: "·", EXIT: EXIT, WALK: WALK}

_OTHER_WORDS = {
    UP: "north n u",
    RIGHT: "east e r",
    DOWN: "south s d",
    LEFT: "west w l",
    "up-right": "north-east northeast ne",
    "down-right": "south-east southeast se",
    "down-left": "south-west southwest sw",
    "up-left": "north-west northwest nw",
}


def words_for(action: str) -> list[str]:
    return [action, ARROWS[action], *_OTHER_WORDS.get(action, "").split()]
