"""The work in each frame while every level is opened, won and watched, with no window."""

import time

from tests.game.harness import Game
from tests.game.levels.playing import WINNING, act


class Timed(Game):
    def frame(self, seconds=1 / 60):
        start = time.process_time()
        super().frame(min(seconds, 1 / 60))
        vars(self).setdefault("costs", []).append(1000 * (time.process_time() - start))

    def wait(self, seconds, step=None):
        super().wait(seconds, 1 / 60)

    def finish(self):
        """The cost of each frame, once all is still, and the seconds that they took."""
        seconds = self.until(lambda: not self.busy, step=1 / 60)
        return sorted(vars(self).pop("costs")), seconds


def main():
    game = Timed()
    game.finish()
    game.open("levels?level=map")
    print(f"The map's longest frame: {game.finish()[0][-1]:.1f} ms\n")
    print("| Level | Opening: longest, ms | Playing: 95%, ms | Longest, ms | Shift and stars, s |")
    print("|---|---|---|---|---|")
    for level, plan in WINNING.items():
        game.open(f"levels?v=1&level={level}")
        opening, _ = game.finish()
        act(game, plan)
        if game.scene.page.phase == "work":
            game.press("space")
        costs, seconds = game.finish()
        usual = costs[len(costs) * 95 // 100]
        print(f"| {level} | {opening[-1]:.1f} | {usual:.1f} | {costs[-1]:.1f} | {seconds:.1f} |")


if __name__ == "__main__":
    main()
