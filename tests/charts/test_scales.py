"""No chart has an empty or impossible scale."""

import pytest
from django.template import engines
from hypothesis import given, settings
from hypothesis import strategies as st

from games.charts.bars import bar_chart
from games.charts.intervals import IntervalRow, interval_chart
from games.charts.lines import Line, line_chart
from games.charts.number_line import number_line
from games.charts.scale import PERCENTAGE, round_steps
from games.rules.intervals import Interval
from games.rules.money import tokens
from games.study import progress


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.integers(-(10**12), 10**12) | st.integers(-3, 3), min_size=1, max_size=3))
def test_steps_cover_the_values_and_no_two_labels_read_the_same(values):
    steps = round_steps(min(values), max(values))
    assert steps[0] <= min(values) <= max(values) <= steps[-1]
    assert 2 <= len(steps) == len(set(map(tokens, steps))) <= 7


@pytest.mark.parametrize("accuracies", [[100, 100], [99.6, 100], [0, 0], [0.2, 100]])
def test_accuracy_is_charted_between_0_and_100_percent(accuracies):
    labels = [mark.text for mark in progress._chart(accuracies, "lot").grid]
    assert len(labels) == len(set(labels)) >= 2
    assert all(0 <= int(label.removesuffix("%")) <= 100 for label in labels)


def test_a_line_of_zeros_is_a_sentence_and_not_an_empty_grid():
    page = engines["django"].from_string('{% macro "charts/lines.jinja#line_chart" chart %}')
    drawn = page.render({"chart": line_chart("Lots", ["Mon", "Tue"], [Line("Lots", [0, 0])], tokens)})
    assert "nothing to chart" in drawn and "<svg" not in drawn


def test_a_level_line_is_drawn_between_its_grid_lines():
    chart = line_chart("Stacks", ["Start", "1"], [Line("Ana", [10_000, 10_000])], tokens)
    assert [mark.text for mark in chart.grid] == ["9,500", "10,000", "10,500"]
    assert {dot.y for dot in chart.lines[0].dots} == {"50.0%"}


def test_an_interval_stops_where_its_figure_must():
    chart = interval_chart([IntervalRow("Filled", Interval(90, 130), bounds=PERCENTAGE)], signed=False)
    assert chart.rows[0].range == "0.0 to 100.0"
    assert [tick.text for tick in chart.ticks] == ["0", "100"]


def test_bars_reach_either_way_from_zero():
    chart = bar_chart("", [("Skill", 30), ("Luck", -10)], tokens)
    assert chart.zero == "25.0%"
    assert [(row.span.x, row.span.width) for row in chart.rows] == [("25.0%", "75.0%"), ("0.0%", "25.0%")]


def test_a_number_line_with_no_length_has_only_a_middle():
    assert number_line("Worth", (7, 7), tokens, accepted=(7, 7), best=7, given=9).best.at == "50.0%"
