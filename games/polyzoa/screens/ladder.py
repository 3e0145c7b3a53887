"""Why a book cleared where it did: its supply and demand, price by price."""

from dataclasses import dataclass

from games.rooms.web.charts import Point, round_steps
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
    grid: list[Point]
    labels: list[Point]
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

    def x(price: float) -> str:
        return f"{100 * (price - shown[0].price + 0.5) / len(shown):.1f}"

    def y(contracts: float) -> str:
        return f"{100 - 100 * min(contracts / steps[-1], 2):.1f}"

    def curve(heights: list[int]) -> str:
        return " ".join(
            f"{x(rung.price + edge)},{y(height)}"
            for rung, height in zip(shown, heights, strict=True)
            for edge in (-0.5, 0.5)
        )

    prices = [step for step in round_steps(shown[0].price, shown[-1].price) if step % 1 == 0]
    return Ladder(
        demand=curve([_wanted(rung) for rung in shown]),
        supply=curve([_offered(rung) for rung in shown]),
        crossing=Point(f"{x(trade.price)}%", f"{y(trade.quantity)}%", f"{trade.quantity:,} at {trade.price}"),
        grid=[Point("0", f"{y(step)}%", f"{step:,.0f}") for step in steps],
        labels=[
            Point(f"{x(price)}%", "100%", f"{price:.0f}")
            for price in prices
            if shown[0].price <= price <= shown[-1].price
        ],
        busiest=[rung.price for rung in busiest],
        tidiest=[rung.price for rung in busiest if rung.stranded == least_stranded],
        no_price=side_price("no", trade.price),
    )


def _wanted(rung: Rung) -> int:
    return rung.demand + rung.house_buys


def _offered(rung: Rung) -> int:
    return rung.supply + rung.house_sells
