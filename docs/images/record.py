"""Record the README's animation from the built game, in Chromium.

    PYTHONPATH=. python docs/images/record.py

The page's clock is moved by hand, a frame at a time, so the result is smooth on any machine.
"""

from pathlib import Path

from PIL import Image

from tests.browser.player import playing

FRAME_MS = 80
SIZE = (1024, 576)
# Each step is a link to follow or a key to press, and the seconds to record after it.
SCRIPT = [
    ("#warehouse?seed=3", 1),
    ("Space", 9),
    ("#levels?level=first-order", 1),
    ("2", 1.5),
    ("#trees", 1),
    *[("Space", 0.9)] * 4,
    ("End", 1.5),
    ("#grid?agent=q&layer=q", 0.5),
    ("f", 2.5),
]
CLOCK = """
const request = window.requestAnimationFrame.bind(window);
window.filmTime = 0;
window.requestAnimationFrame = callback => request(() => callback(window.filmTime));
"""


def main():
    frames = []
    with playing() as player:
        player.prepare()
        player.page.add_init_script(CLOCK)
        player.open()
        for action, seconds in SCRIPT:
            if action.startswith("#"):
                player.page.evaluate("link => { location.hash = link }", action)
                player.page.wait_for_timeout(3000)
            else:
                player.press(action)
            for _ in range(round(seconds * 1000 / FRAME_MS)):
                player.page.evaluate(f"filmTime += {FRAME_MS}")
                player.settle()
                frames.append(player.screenshot().resize(SIZE, Image.Resampling.LANCZOS))
    sample = Image.new("RGB", (SIZE[0], SIZE[1] * len(frames[::20])))
    for number, frame in enumerate(frames[::20]):
        sample.paste(frame, (0, SIZE[1] * number))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *others = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    path = Path(__file__).with_name("game.gif")
    first.save(path, save_all=True, append_images=others, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    main()
