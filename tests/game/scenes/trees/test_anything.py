"""No table, size or order of presses may raise an error."""

from random import Random

import pytest

from game import events
from tests.game.scenes.trees.lab import TENNIS, Lab, noise

LONG = "a very long name " * 12
TABLES = {
    "one row": "a,b\nx,y\n",
    "one class": "a,b,c\n1,2,y\n1,3,y\n",
    "identical rows": "a,b\nx,y\nx,n\nx,y\n",
    "26 classes": noise(80, 2, "abcdefghijklmnopqrstuvwxyz"),
    "an ID column": "id,b,c\n" + "".join(f"p{n},{n % 3},{'yn'[n % 2]}\n" for n in range(70)),
    "numbers, with gaps": "a,b,y\n1,,2.5\n,x,1e30\n3,z,\n4,x,-0.001\n5,z,2.5\n",
    "one number": "a,y\n1,2.5\n2,2.5\n3,2.5\n",
    "dates": "d,e,y\n2024-01-01,1,0.5\n2024-02-01,3,1.5\n2024-03-01,2,9.5\n2025-01-01,,3\n",
    "missing cells": "a,b,c,d\n1,,?,y\n,x,?,n\n3,z,?,\n4,x,?,n\n,,?,y\n",
    "long names and other scripts": f"{LONG},色,Класс\n{LONG},赤,да\nب,青,{LONG}\n",
}
SIZES = [(1280, 676), (390, 800), (844, 346), (768, 980), (320, 300), (40, 30)]
LEAVING = ("Learning to fly", "Chess", "Expert", "Consult", "flight", "chess", "packing", "Size of")
KEYS = [*"12345678oskpu0+-", "space", "space", "escape", "enter", "left", "down", "end", "tab"]


@pytest.mark.parametrize(("number", "name"), list(enumerate(TABLES)))
def test_every_tab_shows_an_awkward_table(number, name):
    lab = Lab(size=SIZES[number % 4])
    lab.drop("awkward.csv", TABLES[name])
    assert any(line.startswith("Grown: ") for line in lab.log)
    lab.press("home", "space", "1", "3", "space", "end", "4", "space", "5", "space", "space")
    lab.press("6", *["space"] * 5, "7", "space", "8", "space", "right")
    assert not any(line.startswith(("Error", "Problem")) for line in lab.log)


def monkey(seed, inputs):
    """Press the lab's own controls at random, without waiting for its work to end."""
    random, lab = Random(seed), Lab()
    lab.hurried, lab.host.calm = True, seed % 2 == 0
    for _ in range(inputs):
        luck, width, height = random.random(), *lab.host.size
        controls = list(lab.app.display.toolkit.input.controls.values())
        below = [c for c in controls if c.role != "link" and c.box.y > 52 and c.enabled]
        usable = [c for c in below if (c.press or c.drag or c.edit) and c.seen.h]
        control = random.choice([c for c in usable if not c.label.startswith(LEAVING)] or [None])
        if luck < 0.02:
            lab.drop("t.csv", random.choice([TENNIS, *TABLES.values()]))
        elif luck < 0.04:
            lab.resize(*random.choice(SIZES if width > 40 else SIZES[:2]))
        elif luck < 0.05:
            lab.open(random.choice(lab.host.history))
        elif luck < 0.3 or not control or height < 100:
            lab.press(random.choice(KEYS))
        elif control.edit:
            lab.send(events.Edit(control.id, random.choice(["", "1", "0,5", "x", "a,b\n1,2", "-"])))
        elif control.press:
            lab.send(events.Activate(control.id))
        else:
            x, y, w, h = control.seen
            lab.click_at(x + w * random.random(), y + h * random.random())
    return lab


@pytest.mark.parametrize("seed", range(2))
def test_a_monkey_breaks_nothing(seed):
    assert not any(line.startswith("Error") for line in monkey(seed, 250).log)
