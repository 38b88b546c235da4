"""After a win: the customer's thanks, the idea by its name, and how the win compares."""

from game.rules.campaign.task import counted
from game.scenes.campaign.puzzle import PuzzleState
from game.ui.labels import heading, note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import CAPTION, CARD, MINT_TINT, MUTED, SMALL, S
from game.views.campaign import solutions
from game.views.campaign.people import HECKLER, speech, speech_height
from game.views.levels.stars import star_row


def result(ui: Screen, stack: Stack, state: PuzzleState) -> None:
    puzzle, attempt, proof = state.puzzle, state.attempt, state.setting.proof
    assert attempt.outcome
    top = stack.take(40)
    stars, title = top.cut_right(118 if proof else 0, S)
    heading(ui, title, "Order filled!")
    if proof:
        star_row(ui, stars.cx, stars.cy, 36, state.stars)
        ui.describe(stars, f"{state.stars} of 3 stars")
    bubble = stack.take(speech_height(ui, stack.box.w, puzzle.thanks))
    speech(ui, bubble, *puzzle.customer, puzzle.thanks, CARD)
    if ui.portrait:  # his own place has scrolled away
        bubble = stack.take(speech_height(ui, stack.box.w, state.heckle))
        speech(ui, bubble, "gull", HECKLER, state.heckle, CARD)
    note(ui, stack, puzzle.lesson, f"You found: {puzzle.idea}", MINT_TINT)
    paragraph(ui, stack, _standing(state), CAPTION)
    if proof is None:
        return
    wins, units = sum(proof.wins.values()), (state.task.unit, state.task.size_unit)
    about = f"The game's solver checked all {proof.plays:,} possible answers"
    about += f", and found {counted(wins, 'solution')}."
    mine = len(attempt.tried), attempt.outcome.size
    if len(proof.wins) > 1:
        paragraph(ui, stack, f"{about} The bars count them, by what they take.", SMALL, MUTED)
        solutions.solutions(ui, stack.take(solutions.HEIGHT), proof.wins, mine, units)
    else:
        takes = " and ".join(map(counted, mine, units))
        about += f" {'Each' if wins > 1 else 'It'} takes {takes}, like yours."
        about += " Stars among the dots show how rare a win is."
        paragraph(ui, stack, about, SMALL, MUTED)
        solutions.rarity(ui, stack.take(56), wins, proof.plays)


def _standing(state: PuzzleState) -> str:
    attempt, proof, beat = state.attempt, state.setting.proof, state.setting.beat
    used, unit = len(attempt.tried), state.task.unit
    done = f"{counted(used, unit)}, on try {attempt.tries}."
    if proof is None:
        if not beat:
            return f"{done} Can a friend do it with fewer?"
        verdict = (
            "You win!" if used < beat else "A draw." if used == beat else "They're still ahead."
        )
        return f"{done} Your friend took {beat}. {verdict}"
    if state.stars == 3:
        return f"{done} It can't be done better."
    if used > proof.par:
        return f"{done} It can be done with {proof.par}."
    return f"{done} It can be done with {counted(min(proof.wins)[1], state.task.size_unit)}."
