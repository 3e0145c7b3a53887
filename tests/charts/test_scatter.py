import pytest

from games.charts.scatter import scatter


@pytest.mark.parametrize(("bid", "from_the_top"), [(150, "50.0%"), (290, "3.3%"), (9000, "0.0%")])
def test_a_wild_bid_is_drawn_where_it_is_if_it_fits_and_otherwise_on_the_edge(bid, from_the_top):
    plot = scatter([(168, 260, ""), (168, bid, "")], str, highest=270)
    assert (float(plot.ticks[-1].text), plot.dots[1].y) == (300, from_the_top)
