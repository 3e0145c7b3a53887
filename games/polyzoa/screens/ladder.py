"""Why a book cleared where it did: its supply and demand, price by price."""

from dataclasses import dataclass

from games.charts.scale import Mark, Point, Scale, polyline, round_steps
from games.rules.books.clearing import Rung, Trade, ladder
from games.rules.books.house import HIGHEST_PRICE, LOWEST_PRICE
from games.rules.books.orders import side_price

MARGIN_TICKS = 3
# One huge order must not flatten the crossing, so the curves leave the chart at this many times the volume.
TALLEST = 4
SHORTEST_SCALE = 30


@dataclass(frozen=True, slots=True)
class Ladder:
    """The curves are SVG points in a box of 100 by 100, and include the house.

    `busiest` are the prices at which most would trade, and `tidiest` those of them that strand the least.
    """

    demand: str
    supply: str
    crossing: Point
    grid: list[Mark]
    labels: list[Mark]
    busiest: list[int]
    tidiest: list[int]
    no_price: int


def draw(trade: Trade) -> Ladder:
    rungs = list(ladder(trade.quote, trade.demand, trade.supply, range(LOWEST_PRICE, HIGHEST_PRICE + 1)))
    busiest = [rung for rung in rungs if rung.traded == trade.quantity]
    least_stranded = min(rung.stranded for rung in busiest)
    named = [trade.quote.bid, trade.quote.ask, *(price for price, _ in trade.demand + trade.supply)]
    shown = [rung for rung in rungs if min(named) - MARGIN_TICKS <= rung.price <= max(named) + MARGIN_TICKS]
    most = max(max(_wanted(rung), _offered(rung)) for rung in shown)
    steps = round_steps(0, min(most, max(TALLEST * trade.quantity, SHORTEST_SCALE)))
    across, up = Scale(shown[0].price - 0.5, shown[-1].price + 0.5), Scale.over(steps).upward()

    def curve(heights: list[int]) -> str:
        corners = (
            (rung.price + edge, min(height, 2 * up.high))
            for rung, height in zip(shown, heights, strict=True)
            for edge in (-0.5, 0.5)
        )
        return polyline(corners, across, up)

    crossing = f"{trade.quantity:,} at {trade.price}"
    return Ladder(
        demand=curve([_wanted(rung) for rung in shown]),
        supply=curve([_offered(rung) for rung in shown]),
        crossing=Point(across.percent(trade.price), up.percent(trade.quantity), crossing),
        grid=up.marks(steps, "{:,.0f}".format),
        labels=across.marks(round_steps(shown[0].price, shown[-1].price), "{:.0f}".format),
        busiest=[rung.price for rung in busiest],
        tidiest=[rung.price for rung in busiest if rung.stranded == least_stranded],
        no_price=side_price("no", trade.price),
    )


def _wanted(rung: Rung) -> int:
    return rung.demand + rung.house_buys


def _offered(rung: Rung) -> int:
    return rung.supply + rung.house_sells
