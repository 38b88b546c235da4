"""A learning curve as a chart, for an SVG or the screen."""

from collections.abc import Sequence
from math import inf

from learning.figures.chart import Axis, Chart, Series
from learning.trees.curves import CurvePoint
from learning.trees.exports.words import counted, method
from learning.trees.settings import NUMBER_CRITERIA, Settings


def curve_chart(points: Sequence[CurvePoint], target: str, settings: Settings) -> Chart:
    """The mean score at each size, in a band of one standard deviation either way."""
    regression = settings.measure in NUMBER_CRITERIA
    score, least = ("R²", -inf) if regression else ("Accuracy", 0.0)
    series = Series(
        score,
        xs=[point.size for point in points],
        ys=[point.mean for point in points],
        low=[max(least, point.mean - point.spread) for point in points],
        high=[min(1.0, point.mean + point.spread) for point in points],
    )
    trials = counted(len(points[0].accuracies) if points else 0, "trial")
    return Chart(
        [series],
        x=Axis("Training rows", low=0, whole=True),
        y=Axis(f"{score} on unseen rows", high=1, percent=not regression),
        title=f"Learning curve for {target}",
        subtitle=f"{method(settings)}. Mean of {trials}, ± one standard deviation.",
    )
