"""A player of the Grid Lab, who lets each action finish before reading the screen."""

from tests.game.harness import Game

PHONE = (390, 800)


class Player(Game):
    def finish(self):
        """Wait for the lab's work, though not for its motions."""
        self.until(lambda: not (self.app.working or self.scene.context.lab.busy), step=0.01)

    def mirror(self):
        if self.app.shell.place == "grid":
            self.finish()
        super().mirror()

    def reload(self):
        return settled(Player(host=super().reload().host))

    def texts(self):
        self.mirror()
        return [(w.label, w.value, w.on) for w in self.host.widgets]


def settled(game):
    game.until(lambda: not (game.app.working or game.scene.context.lab.moving))
    game.frame()
    return game


def opened(link="grid", size=(1280, 676), **options):
    game = Player(link, size, **options)
    game.settle()
    return game


def centre(game, column, row):
    x, y, w, h = game.find("The world").box
    world = game.scene.context.world
    return x + w * (column - 0.5) / world.columns, y + h * (1 - (row - 0.5) / world.rows)
