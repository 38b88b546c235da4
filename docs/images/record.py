"""Record the README's animation from the built game, in Chromium.

    PYTHONPATH=. python docs/images/record.py

The page's clock is moved by hand, a frame at a time, so the result is smooth on any machine.
"""

from pathlib import Path

from PIL import Image

from tests.browser.player import playing

FRAME_MS = 80
SIZE = (1024, 576)
# Each step is a link to follow, a key to press or a label to click, and the seconds to record.
SCRIPT = [
    ("#levels?level=hearts", 1.5),
    ("red heart", 0.6),
    ("green ball", 0.6),
    ("Space", 5.5),
    ("Clear", 0.4),
    ("gold heart", 0.6),
    ("gold ball", 0.6),
    ("Space", 5),
    ("#levels?level=scanner", 1.2),
    ("(4,4) scanner", 0.8),
    ("Space", 5.5),
    ("#trees", 0.6),
    *[("Space", 0.7)] * 3,
    ("End", 1.5),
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
                for _ in range(30):  # The place arrives and is set up, unrecorded.
                    player.page.evaluate(f"filmTime += {FRAME_MS}")
                    player.page.wait_for_timeout(100)
            elif " " in action or action == "Clear":
                player.click(action)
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
