"""A puzzle that a player makes by choosing a rule, and sends to a friend with a score to beat."""

from game import links
from game.links import Fields
from game.rules.campaign.assortment import JOINTS, Assortment, rule_name
from game.rules.campaign.puzzles import Customer, Puzzle
from game.rules.campaign.sweets import STICKERS, Order
from game.rules.campaign.task import counted

ASSORTMENT = Assortment(
    ("red", "gold", "blue"), ("heart", "ball", "ring"), STICKERS, joints=[*JOINTS]
)
MOST_EXAMPLES = 9


def read_challenge(fields: Fields) -> tuple[Order, int]:
    """The rule, and the sender's score, which is 0 while the maker is still solving it."""
    rules = {name: rule for rule, name in ASSORTMENT.rules.items()}
    if fields.get("rule") not in rules:
        raise links.LinkPartError("This challenge's rule is damaged.", "rule", "beat")
    return rules[fields["rule"]], links.whole(fields, "beat", 0, 0, MOST_EXAMPLES)


def challenge_puzzle(rule: Order, beat: int) -> Puzzle:
    says = "Teach it yourself first. Then I'll run your score round to anyone you like."
    if beat:
        says = f"Message from your friend: they taught this with {counted(beat, 'example')}. "
        says += "They did a little dance. I'm only passing it on."
    counter = ", ".join(f"{s.colour} {s.shape} {s.sticker}" for s in ASSORTMENT.sweets)
    return Puzzle(
        id="challenge",
        title="A friend's challenge" if beat else "Your challenge",
        customer=Customer("courier", "Fizz"),
        says=says,
        ticket=rule_name(rule).capitalize() + f". The score to beat: {beat}" * bool(beat),
        thanks="Shall I run that back to them? I'll do the dance."
        if beat
        else "Who shall I take it to?",
        idea="Teaching dimension",
        lesson="The fewest examples that force a rule on a learner say how hard it is to teach.",
        hints=("Start from one sweet, and change one thing at a time.",),
        rules={"order": str(rule), "counter": counter, "examples": MOST_EXAMPLES},
    )
