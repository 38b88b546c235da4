from random import Random
from xml.etree import ElementTree

import pytest

from learning.figures.chart import Axis, Chart, Series, fit_scale, plot
from learning.figures.chart_svg import chart_svg
from learning.figures.palette import CLASS_COLOURS, FAINT_TEXT, GROUND, TEXT, class_style, rgb, tint
from learning.figures.svg import shorten, text_width


@pytest.mark.parametrize(
    ("values", "axis", "labels"),
    [
        ([3, 97], Axis(), "0 20 40 60 80 100"),
        ([0.52, 0.98], Axis(high=1, percent=True), "50% 60% 70% 80% 90% 100%"),
        ([-0.3, 0.1], Axis(), "−0.3 −0.2 −0.1 0.0 0.1"),
        ([1, 3], Axis(whole=True), "1 2 3"),
        ([0, 9000], Axis(), "0 2,000 4,000 6,000 8,000 10,000"),
        ([1, 1], Axis(high=1, percent=True), "90% 92% 94% 96% 98% 100%"),
    ],
)
def test_ticks_are_round(values, axis, labels):
    assert [tick.label for tick in fit_scale(values, 0, 100, axis).ticks] == labels.split()


def test_any_values_fit_inside_their_scale():
    random = Random(0)
    for _ in range(500):
        size = 10.0 ** random.randint(-200, 200)
        values = [random.uniform(-size, size) for _ in range(random.randint(1, 3))]
        scale = fit_scale(values, 0, 100)
        assert all(-1e-6 <= scale(value) <= 100 + 1e-6 for value in values)
        assert 2 <= len({tick.label for tick in scale.ticks}) == len(scale.ticks) <= 8


def test_a_short_axis_with_fixed_ends_has_two_labels_or_more():
    random = Random(0)
    for _ in range(500):
        low = random.uniform(-50, 50)
        axis = Axis(low=low, high=low + 10 ** random.uniform(-2, 2))
        assert len(plot(Chart([], y=axis), 0, 0, 100, 60).y.ticks) >= 2


def test_a_band_goes_round_its_line():
    series = Series("a", [0, 10], [2, 8], low=[0, 6], high=[4, 10])
    fitted = plot(Chart([series]), 0, 0, 100, 100)
    assert fitted.lines[0].points == [pytest.approx((0, 80)), pytest.approx((100, 20))]
    assert fitted.lines[0].band == [
        pytest.approx(p) for p in [(0, 60), (100, 0), (100, 40), (0, 100)]
    ]
    assert fitted.y(2) == pytest.approx(80)


def test_text_stays_text_in_an_svg():
    name = '<b a="1">&\x00'
    svg = ElementTree.fromstring(chart_svg(Chart([Series(name, [], [])] * 2, title=name)))
    assert list(svg.itertext()).count('<b a="1">&\ufffd') == 4


def test_long_text_is_shortened_to_fit():
    assert shorten("Mars", 14, 100) == "Mars"
    short = shorten("糖果" * 50, 14, 100)
    assert short.endswith("…")
    assert 80 < text_width(short, 14) <= 100


def test_many_classes_all_look_different():
    assert len({class_style(index) for index in range(112)}) == 112


def test_text_is_readable_on_every_tint():
    def luminance(colour):
        linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in rgb(colour)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    assert luminance(GROUND) / luminance(FAINT_TEXT) >= 4.5
    assert all(luminance(tint(colour)) / luminance(TEXT) >= 4.5 for colour in CLASS_COLOURS)
