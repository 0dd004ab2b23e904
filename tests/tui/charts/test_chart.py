import re
from colorsys import rgb_to_hsv

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.color import Color, ColorSystem
from textual.app import App

from regretlab.estimation import Problem
from regretlab.estimation.curves import risk_curve
from regretlab.estimation.estimators import parse_estimator
from regretlab_tui.charts.outline import outline
from regretlab_tui.charts.plot import FINE, Axis, Band, Bars, Dots, Guide, Line, Plot
from regretlab_tui.charts.render import GUTTER, render
from regretlab_tui.charts.scale import Scale
from regretlab_tui.duel.plots import risk_plot
from regretlab_tui.palette import DARK, LIGHT, PRINTED, Ink
from regretlab_tui.ui.chart import Chart
from regretlab_tui.ui.theme import theme_from
from tests.support import sampled

NASTY = [np.nan, np.inf, -np.inf, 1e300, -1e300, 1.7e308, -1.7e308, 5e-324, 1e-300, 0, 1, 1 + 2e-16]
values = st.sampled_from(NASTY) | st.floats() | st.floats(-3, 3)
series = st.lists(values, max_size=12) | st.builds(np.full, st.integers(0, 400), values)
limits = st.none() | values
LONG = "a name that is longer than any chart " * 9
names = st.sampled_from([None, None, None, (), ("a", LONG), ("", " "), ("日本", "b")])
axes = st.builds(Axis, limits, limits, st.text(max_size=5), st.booleans(), st.booleans(), names)
inks = st.sampled_from([Ink.YOU, Ink.RIVAL, Ink.MUTED])
layers = (
    st.builds(Line, series, series, inks, st.just("line"))
    | st.builds(Band, series, series, series, inks)
    | st.builds(Dots, series, series, inks, st.sampled_from(["+", FINE]))
    | st.builds(Bars, series, series, inks, values, own_scale=st.booleans())
    | st.builds(Guide, inks, limits, limits)
)
plots = st.builds(Plot, st.text(max_size=9), st.lists(layers, max_size=4), axes, axes)
WILD = np.random.RandomState(0).standard_cauchy((2, 200_000)) ** 9


def text(plot, width=60, height=14):
    return ["".join(segment.text for segment in row) for row in render(plot, width, height, DARK)]


@pytest.mark.parametrize("examples", sampled([60, 400], 60))
def test_any_data_at_any_size_fills_exactly_that_size(examples):
    @settings(max_examples=examples)
    @given(
        plots, st.integers(0, 170) | st.just(80), st.integers(0, 50) | st.just(14), st.booleans()
    )
    @example(Plot("", [Line(*WILD, Ink.YOU, "x")], Axis(0, 1), Axis(0, 1)), 80, 24, True)
    @example(Plot("", [Line([1e-300, 1e300], [1e300, 0], Ink.YOU)], Axis(log=True)), 80, 24, False)
    def check(plot, width, height, monochrome):
        rows = render(plot, width, height, DARK, monochrome=monochrome)
        assert [sum(segment.cell_length for segment in row) for row in rows] == [width] * height

    check()


@given(series, series, st.integers(1, 200))
def test_plotext_gets_few_points_and_all_inside_its_limits(x, y, columns):
    x, y, _ = outline(*(np.clip(np.array(v, dtype=float), -1e6, 1e6) for v in (x, y)), columns, 20)
    assert len(x) <= 4 * columns + 16
    assert np.all((x >= 0) & (x <= 1) & (y >= 0) & (y <= 1))


@pytest.mark.anyio
async def test_the_widget_survives_nasty_data_and_shrinking_to_nothing():
    app, chart = App(), Chart()
    app.register_theme(theme_from("dark", DARK))
    app.theme = "dark"
    async with app.run_test() as pilot:
        await app.mount(chart)
        for log, height in [(False, 0), (True, 3), (True, 20), (False, 20)]:
            chart.styles.height = height
            chart.show(Plot("Nasty", [Line(NASTY, NASTY[::-1], Ink.YOU)], y=Axis(log=log)))
            await pilot.pause()
        assert chart.render_lines(chart.size.region)[0].text.startswith("Nasty")


def test_thinning_keeps_a_one_point_peak():
    x, y = np.linspace(0, 1, 100_001), np.full(100_001, 0.1)
    y[31_416] = 0.9
    kept_x, kept_y, _ = outline(x, y, 60, 10)
    assert len(kept_x) < 10
    assert (kept_x[kept_y.argmax()], kept_y.max()) == pytest.approx((0.31416, 0.9))


def test_a_line_that_leaves_the_chart_is_cut_and_not_flattened_against_the_edge():
    x, y, breaks = outline(np.array([0, 0.5, 1]), np.array([0.0, 2, 0]), 60, 10)
    assert [*x, *y] == pytest.approx([0, 0.25, 0.75, 1, 0, 1, 1, 0], abs=1e-8)
    assert breaks == [2]


@pytest.mark.parametrize("height", [9, 14, 33])
def test_a_level_line_lies_in_the_row_of_its_tick_and_ticks_are_evenly_spaced(height):
    rows = text(Plot("", [Line([0, 1], [2, 2], Ink.YOU, "you")], y=Axis(0, 5)), height=height)
    ticks = {i: float(row[: GUTTER - 1]) for i, row in enumerate(rows) if "┤" in row}
    assert len(set(np.diff(list(ticks)))) == 1
    assert [ticks.get(i) for i, row in enumerate(rows) if i and "●" in row] == [2]


def test_a_dot_lies_in_the_column_of_its_tick():
    rows = text(Plot("", [Dots([30], [1], Ink.YOU, "+")], Axis(0, 50)))
    column = next(row.index("+") for row in rows if "+" in row)
    assert rows[-2][column] == "┬"
    assert "30" in rows[-1][column - 1 : column + 2]


def test_dots_on_the_edges_of_cells_still_meet_their_ticks():
    places = range(0, 51, 10)
    rows = text(Plot("", [Dots(places, [1] * 6, Ink.YOU, "+")], Axis(0, 50)), GUTTER + 50)
    dots = next(row for row in rows if "+" in row)
    assert [dots[tick.start()] for tick in re.finditer("┬", rows[-2])] == ["+"] * 6


def test_two_ticks_in_one_row_do_not_blend_their_labels():
    rows = text(Plot("", [], y=Axis(0, 9, names=["longer", "b"])), height=6)
    assert [row.split("┤")[0].strip() for row in rows if "┤" in row] == ["b"]


@pytest.mark.parametrize("axis", [Axis(0, 1), Axis(0, 1, names=())])
def test_the_plotting_area_starts_at_the_gutter_with_or_without_labels(axis):
    assert text(Plot("", [], axis, axis))[-2].index("└") == GUTTER - 1


def test_a_log_axis_has_decades_for_ticks():
    rows = text(Plot("", [Line([1, 1e6], [1, 2], Ink.YOU)], Axis(1, 1e6, log=True)))
    assert re.split(r"\s+", rows[-1].strip()) == ["1", "10", "100", "1000", "10000", "1e5", "1e6"]


def test_markup_in_a_title_stays_text():
    assert text(Plot("[bold]x", []))[0].startswith("[bold]x")


def test_bars_reach_their_values_and_an_empty_one_is_not_drawn():
    rows = text(
        Plot("", [Bars([0, 1, 2], [2, 0, 4], Ink.YOU, 0.5)], Axis(-1, 3), Axis(0, 4)), 46, 8
    )
    assert [row[GUTTER + 10 :: 10] for row in rows[1:6]] == ["  ▄", "  █", "▄ █", "█ █", "█ █"]


@pytest.mark.parametrize("palette", [DARK, LIGHT])
@pytest.mark.parametrize("ink", [Ink.YOU, Ink.RIVAL, Ink.GAIN, Ink.LOSS, Ink.VIOLET, Ink.LIME])
def test_in_256_colours_a_band_has_its_inks_hue(palette, ink):
    plot = Plot("", [Band([0, 1], [0, 0], [1, 1], ink)])
    row = render(plot, 40, 12, palette, true_colour=False)[5]
    shade = max(row, key=lambda segment: len(segment.text)).style.bgcolor
    shown = shade.downgrade(ColorSystem.EIGHT_BIT), Color.parse(palette[ink])
    (hue, saturation, _), (own, *_) = (rgb_to_hsv(*one.get_truecolor().normalized) for one in shown)
    assert (abs((hue - own + 0.5) % 1 - 0.5) < 1 / 15, saturation > 0.1) == (True, True)


@pytest.mark.parametrize(("top", "tick"), [(7e-10, "6e−10"), (1e24, "1e24"), (2.5e12, "1.5e12")])
def test_ticks_in_powers_of_ten_have_no_stray_point(top, tick):
    labels = Scale.fit(Axis(0, top), []).ticks(8).values()
    assert (tick in labels, any(".e" in label for label in labels)) == (True, False)


@pytest.mark.parametrize("sigma", [0.5, 1e10, 1e12])
def test_a_rules_bars_have_its_risk_at_any_noise(sigma):
    problem = Problem(n=1, model="bounded-variance", sigma=sigma)
    bars = risk_plot(risk_curve(parse_estimator("mean"), problem)).layers[1]
    assert bars.y == pytest.approx([sigma**2] * 4)


def test_fine_dots_share_a_cell():
    low_left, high_right = Dots([0.1], [0.1], Ink.YOU, FINE), Dots([0.9], [0.9], Ink.YOU, FINE)
    plot = Plot("", [low_left, high_right], Axis(0, 10), Axis(0, 2, names=()))
    foot = "".join(segment.text for segment in render(plot, GUTTER + 10, 5, DARK)[2])
    assert foot[GUTTER:].strip() == "⡈"


@pytest.mark.parametrize("true_colour", [False, True])
def test_a_printed_band_leaves_the_terminals_own_background(true_colour):
    plot = Plot("", [Band([0, 1], [0, 0], [1, 1], Ink.YOU)], Axis(0, 1), Axis(0, 1))
    cells = [x for row in render(plot, 40, 10, PRINTED, true_colour=true_colour) for x in row]
    assert any("░" in cell.text for cell in cells)
    assert all(cell.style.bgcolor.is_default for cell in cells)
