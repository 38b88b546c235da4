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
    "Is it meant to do that?",
    "I'm telling the pigeons.",
    "Hang on, let me get comfortable.",
    "The confidence! That's what I love.",
    "Did you keep the receipt for that robot?",
    "My egg could do better.",
    "Customer! CUSTOMER! Come and look!",
    "Oh, this is better than chips.",
)
_SULKS = (
    "I checked twice. Disgusting.",
    "Nothing wrong. I hope you're ashamed.",
    "I wasn't looking. It doesn't count.",
    "Fine. FINE.",
    "Luck. Sheer, careful, well-reasoned luck.",
    "I'm going to go and stand on a car.",
    "No notes. I ate them.",
    "It was better when it was wrong.",
    "I had a really good insult ready, too.",
    "Hm. Must be the light.",
    "Nobody likes a show-off.",
    "I'd have done it the same way, if I had hands.",
    "Well, that's my morning ruined.",
    "I shall be stealing a pasty about this.",
    "There was one wrong, but I've… no. There wasn't.",
    "Don't look so pleased. You've got sugar on your chin.",
    "Correct, in a boring sort of way.",
    "I'm only quiet because my beak is tired.",
    "My mother said I should have been a puffin.",
)


def heckle(complaint: str, puzzle: int, tries: int) -> str:
    """The lines go round by the puzzle's number, so that neighbours do not share them."""
    if complaint:
        return f"{_JEERS[(3 * puzzle + tries - 1) % len(_JEERS)]} {complaint}"
    return _SULKS[puzzle % len(_SULKS)]
