"""A seeded monkey, which sends random input to the whole game and fails on any exception."""

from random import Random

from game import events
from game.scenes.places import PLACES
from learning.resources import DATA
from tests.game.harness import Game

KEYS = [
    *["space"] * 6,
    *["enter", "tab", "escape", "left", "right", "up", "down"] * 2,
    *["home", "end", "pageup", "pagedown", "backspace", "delete"],
    *"abcdefghijklmnopqrstuvwxyz0123456789+-?",
]
SIZES = [
    (1280, 676),
    (1024, 724),
    (390, 800),
    (844, 346),
    (768, 980),
    (320, 480),
    (200, 90),
    (1, 1),
]
TEXTS = [
    *["", "0", "0.54", "-1", "1e999", "nan", "3,5", "Yes", "?", "巧克力", "<b>\0</b>", "x" * 500],
    "a,b,class\n1,x,yes\n2,y,no\n3,?,no\n",
    "a\tclass\n1\tyes\n",
    "(1,1)->(1,2)->(1,3)->(2,3)->(3,3)->(4,3)",
]
FILES = [(path.name, path.read_bytes()) for path in sorted(DATA.rglob("*.*"))]
# How the labels start of what each place's page in the manual says that a reload does not keep.
NOT_KEPT = {
    "grid": ("Right.", "Not yet.", "Close, but", "Type a number", "Show the working"),
    "practice": ("Homework", "Mark homework", "Now open the", "Open the homework's"),  # its files
    "trees": ("Undo", "Fold", "Unfold"),
}


def still_screen(game):
    """What the controls say once all is still, but for dialogs, messages, views and typing."""
    for _ in range(3):
        game.app.shell.messages.clear()
        if game.app.display.dialog:
            game.press("escape")
    if game.host.place == "warehouse" and game.shows("Paused."):  # It is not still, only held.
        game.click("Resume")
    game.hide()
    game.app.display.toolkit.scrolls.clear()
    for _ in range(80):
        game.app.work(20)
        game.frame(0.25)
        game.app.shell.messages.clear()
        if not game.busy:
            game.mirror()
            shown = (w for w in game.host.widgets if w.role not in ("textbox", "textarea"))
            not_kept = ("Zoom ", *NOT_KEPT.get(game.host.place, ()))
            shown = (w for w in shown if not w.label.startswith(not_kept))
            return {(w.role, w.label, w.value if w.role == "slider" else "", w.on) for w in shown}
    return None


def reload_faults(place, seeds):
    """How reloads changed the screen, in words, and how many could be compared."""
    faults, compared = [], 0
    for seed in seeds:
        monkey = Monkey(seed, place)
        for _ in range(3):
            monkey.play(10)
            changes = monkey.lost_by_reload()
            compared += changes is not None
            if changes and any(changes):
                lost, new = (
                    [f"{label[:60]} {value}{'*' * on}".strip() for _, label, value, on in part[:4]]
                    for part in changes
                )
                link = monkey.game.host.link()[:120]
                faults.append(f"seed {seed}, #{link}\n  lost {lost}\n  new {new}")
                break
    return faults, compared


class Monkey:
    def __init__(self, seed, place=None, **options):
        """With a `place`, it keeps coming back there."""
        self.random, self.place = Random(seed), place
        self.game = Game(place or "", **options)
        self.links = [*PLACES]
        self.visited = set()

    def play(self, inputs):
        moves = {
            self.press_control: 40,
            self.press_key: 22,
            self.tap_anywhere: 6,
            self.drag: 4,
            self.swipe: 2,
            self.pinch: 1,
            self.go_back: 1,
            self.wheel: 3,
            self.focus: 6,
            self.type: 5,
            self.wait: 8,
            self.resize: 1,
            self.bring_file: 1,
            self.follow_link: 1,
        }
        for move in self.random.choices(list(moves), list(moves.values()), k=inputs):
            move()
            self.visited.add(self.game.host.place)
            if self.place and self.game.host.place != self.place:
                self.game.open(self.place)

    def lost_by_reload(self):
        """What a reload would take from the screen and add to it, or None while things move."""
        self.game.resize(1280, 676, 1)
        before = still_screen(self.game)
        if before is None:
            return None
        host = self.game.host
        after = still_screen(Game(host.link(), storage=dict(host.storage)))
        return None if after is None else (sorted(before - after), sorted(after - before))

    def widget(self, *roles):
        found = [w for w in self.game.host.widgets if w.role in roles]
        # The top bar is on every screen, so it would get more than its share.
        below = [w for w in found if w.box[1] > 20]
        found = below if below and self.random.random() < 0.97 else found
        return self.random.choice(found) if found else None

    def point(self):
        widget = self.widget("application", "slider", "img")
        near = widget and self.random.random() < 0.7
        x, y, w, h = widget.box if near else (0, 0, *self.game.host.size)
        return x + w * self.random.random(), y + h * self.random.random()

    def press_control(self):
        if widget := self.widget("button", "link", "switch", "option"):
            x, y, w, h = widget.box
            if w and h and self.random.random() < 0.7:
                self.game.click_at(x + w / 2, y + h / 2, touch=self.random.random() < 0.3)
            else:
                self.game.send(events.Activate(widget.id))

    def press_key(self):
        shift, control = self.random.random() < 0.1, self.random.random() < 0.05
        self.game.press(self.random.choice(KEYS), shift=shift, control=control)

    def tap_anywhere(self):
        self.game.click_at(*self.point())

    def drag(self):
        self.game.drag(self.point(), self.point(), steps=2)

    def swipe(self):
        self.game.drag(self.point(), self.point(), steps=2, touch=True)

    def pinch(self):
        self.game.pinch(self.point(), self.random.uniform(0.3, 3), self.random.choice([0, 40]))

    def go_back(self):
        if len(self.game.host.history) > 1:
            self.game.back()

    def wheel(self):
        self.game.send(events.Wheel(*self.point(), 0, self.random.uniform(-400, 400)))

    def focus(self):
        widget = self.widget("application", "slider", "textbox", "button")
        self.game.send(events.Focus(widget and widget.id))

    def type(self):
        text, field = self.random.choice(TEXTS), self.widget("textbox", "textarea")
        if field:
            self.game.send(events.Focus(field.id), events.Edit(field.id, text))
            self.game.press("enter")
        elif self.random.random() < 0.2:
            self.game.send(events.Paste(text))

    def wait(self):
        for _ in range(self.random.choice([1, 2, 8])):
            self.game.frame(0.25)

    def resize(self):
        size = self.random.choices(SIZES, [6, 3, 5, 2, 2, 1, 1, 1])[0]
        self.game.resize(*size, self.random.choice([1, 1, 1, 1.25]))
        self.game.host.calm = self.random.random() < 0.2

    def bring_file(self):
        name, content = self.random.choice(FILES + list(self.game.host.saved.items()))
        if self.random.random() < 0.4:
            content = content[: self.random.randrange(len(content) + 1)]
        self.game.drop(name, content)

    def follow_link(self):
        self.links.append(self.game.host.link())
        link = self.random.choice(self.random.choice([[*PLACES], self.links]))
        if link and self.random.random() < 0.4:
            at = self.random.randrange(len(link))
            link = link[:at] + self.random.choice(["", "0", "9", "-", "&", "%"]) + link[at + 1 :]
        self.game.open(link)
