"""Episodes that the player types, or takes from a book."""

from dataclasses import replace
from functools import lru_cache, partial

from game.rules.grid.sequences import LONGEST, literal_differences, read_script
from game.rules.grid.setup import USUAL
from game.scenes.grid.context import Context
from game.ui.buttons import button
from game.ui.fields import field
from game.ui.labels import note, paragraph
from game.ui.layout import Stack
from game.ui.screen import Screen
from game.ui.theme import AMBER, AMBER_TINT, BODY, CAPTION, MUTED, SMALL, TOUCH, S
from game.views.figures import figures
from learning.errors import InputError
from learning.grids.catalogue import EPISODES
from learning.mdp.model import END, MDP
from learning.mdp.numbers import number, plain
from learning.mdp.observed import observed_mdp

_COMPARED = 12


def build(ui: Screen, stack: Stack, context: Context) -> None:
    def write(text: str) -> None:
        context.draft, context.refusal = text, ""

    setup, draft = context.setup, context.draft
    use, book, clear = stack.take(TOUCH).columns([1.2, 2, 1], S)
    typed = bool(draft.strip()) and draft != setup.sequences
    button(ui, use, "Use", partial(_use, context), "primary", enabled=typed)
    if setup.books_sequences and setup.books_sequences != EPISODES["random-walk"]:
        button(ui, book, "The book's episodes", partial(_take_the_books, context))
    else:
        button(ui, book, "Kerber's two", partial(take_kerbers, context))
    button(ui, clear, "Clear", partial(_clear, context), enabled=bool(draft or setup.sequences))
    if context.refusal:
        note(ui, stack, context.refusal, tint=AMBER_TINT, ink=AMBER)
        if world := _observed(draft):
            make = partial(_make_world, context, world)
            button(ui, stack.take(TOUCH), "Make a world from these episodes", make, icon="plus")
    lines = len(ui.wrap(draft[:1000], stack.box.w - 40, BODY)) + 1
    box = stack.take(min(9, max(4, lines)) * BODY.line + 2 * S)
    hint = f"An episode to a line, such as\n{_example(context.mdp)} …"
    field(ui, box, "Your sequences", draft, write, lines=True, hint=hint)
    if setup.sequences and setup.settings.agent == "lms" and context.lab.learners:
        _comparison(ui, stack, context)
    else:
        text = (
            "Write state, action, reward, next state, and so on. Rewards may be left out, and so "
            "may actions for a passive agent. Each step then shows its update."
        )
        paragraph(ui, stack, text, SMALL, MUTED)


def take_kerbers(context: Context) -> None:
    context.go_to(context.setup.with_lecture())


@lru_cache(maxsize=1)
def _observed(draft: str) -> MDP | None:
    """An exam may give episodes and no model. Then the episodes show all there is of one."""
    try:
        world = observed_mdp(draft[: LONGEST + 1])
        read_script(draft, world, USUAL)
    except InputError:
        return None
    return world


def _make_world(context: Context, world: MDP) -> None:
    setup = context.setup.with_other_world(context.own.keep(world, world.name))
    context.go_to(replace(setup, sequences=context.draft))
    context.show_panel("")


def _take_the_books(context: Context) -> None:
    _replace(context, context.setup.books_sequences, "The book's episodes replace yours.")


def _clear(context: Context) -> None:
    _replace(context, "", "The sequences are cleared.")


def _replace(context: Context, sequences: str, said: str) -> None:
    setup, draft = context.setup, context.draft

    def undo() -> None:
        context.take(setup)
        context.draft = draft

    context.set(sequences=sequences)
    context.draft, context.refusal = sequences, ""
    if draft not in ("", sequences):
        context.shell.offer_undo(said, undo, lambda: context.draft == sequences)


def _example(mdp: MDP) -> str:
    """The start of an episode that this world allows."""
    state, words = mdp.start, [mdp.names[mdp.start]]
    for _ in range(2):
        if not mdp.moves[state]:
            break
        likeliest = max(mdp.moves[state][0], key=lambda o: (o.chance, o.state))
        after, reward = likeliest.state, likeliest.reward
        words += [str(mdp.actions[state][0])] * mdp.has_choices + [plain(reward)]
        words += [mdp.names[after]] * (mdp.labels[after] is not END)
        state = after
    return " ".join(words)


def _comparison(ui: Screen, stack: Stack, context: Context) -> None:
    mdp = context.mdp
    if differing := [*literal_differences(context.setup.sequences, mdp).items()]:
        paragraph(ui, stack, "Kerber's LMS pseudocode, traced literally, differs", CAPTION)
        text = (
            "It counts N on the way, so a state that a sequence visits twice is divided by the "
            "final N both times. That is no mean; the lab takes the mean of every visit."
        )
        paragraph(ui, stack, text, SMALL, MUTED)
        rows = [
            (mdp.names[mdp.states[label]], *map(number, both))
            for label, both in differing[:_COMPARED]
        ]
        figures(ui, stack, ("After the sequences", "Mean", "Literal"), rows)


def _use(context: Context) -> None:
    try:
        read_script(context.draft, context.mdp, context.setup.settings)
    except InputError as error:
        context.refusal = str(error)
        context.shell.host.announce(context.refusal)
        return
    context.set(sequences=context.draft)
    context.show_panel("")
