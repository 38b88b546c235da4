"""What the heckler says before the facts, and when there is nothing to find."""

_JEERS = (
    "HA!",
    "Oh dear, oh dear.",
    "I've met cleverer chips.",
    "Marvellous. Wrong, but marvellous.",
    "And they call ME a pest.",
    "Don't mind me, I only have eyes.",
    "I flew in from the coast for this.",
    "Shall I tell them, or will you?",
    "Ooh, so close. I'm lying.",
    "I once ate a sock, and I'd have spotted this.",
    "Best show in town.",
)
_SULKS = (
    "I checked twice. Disgusting.",
    "Nothing wrong. I hope you're ashamed.",
    "I wasn't looking. It doesn't count.",
    "Fine. FINE.",
    "Beginner's luck. Again.",
    "I'm going to go and stand on a car.",
    "No notes. I ate them.",
)


def heckle(complaint: str, turn: int) -> str:
    return f"{_JEERS[turn % len(_JEERS)]} {complaint}" if complaint else _SULKS[turn % len(_SULKS)]
