"""Opening the Tree Lab in a test, and some tables to give it."""

from random import Random

from tests.game.harness import Game, HeadlessHost

TENNIS = """Outlook,Wind,Level,Play
Sunny,Weak,1,No
Sunny,Strong,2,No
Overcast,Weak,1,Yes
Rain,Weak,3,Yes
Rain,Strong,2,No
Overcast,Strong,3,Yes
"""


class Lab(Game):
    """With reduced motion, and still after each action."""

    def __init__(self, fields="", size=(1280, 676), storage=None):
        host = HeadlessHost(f"trees?{fields}" if fields else "trees", size, storage=storage)
        host.calm = True
        super().__init__(host=host)
        self.settle()

    def send(self, *sent):
        super().send(*sent)
        if not self.hurried:
            self.settle()

    def settle(self, most=600):
        """An offer to undo is left on screen."""
        for _ in range(3):
            self.frame()
        offered = self.app.shell.messages.of
        return self.until(
            lambda: not self.busy or (offered("offer") and not self.app.working), most
        )

    def reload(self):
        return Lab(self.host.link().partition("?")[2], self.host.size, self.host.storage)

    def back(self):
        super().back()
        self.settle()

    def reading(self):
        """All that a screen reader finds, but for messages, the table's Undo and folding."""
        self.app.shell.messages.clear()
        self.resize(self.host.size[0] + 1, self.host.size[1])
        self.resize(self.host.size[0] - 1, self.host.size[1])
        self.settle()
        self.mirror()
        return [
            (w.label, w.value, w.on)
            for w in self.host.widgets
            if not w.id.startswith(("Undo", "Fold")) and not w.id.endswith(" area")
        ]

    @property
    def table(self):
        return self.scene.lab.data.table

    hurried = False


def noise(rows, columns=3, classes="ab", seed=0):
    """CSV text of random numbers and classes, which neither packs well nor gives a small tree."""
    random = Random(seed)
    lines = [",".join([*(f"x{n}" for n in range(columns)), "class"])]
    for _ in range(rows):
        cells = (f"{random.random():.6f}" for _ in range(columns))
        lines.append(",".join([*cells, random.choice(classes)]))
    return "\n".join(lines)
