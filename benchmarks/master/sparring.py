"""Master beside Sharp, against tables of the other bots: `python -m benchmarks.master.sparring`."""

import time
from collections.abc import Sequence

from benchmarks.master.deals import SIZES, deal_lots, in_dollars, play, profit
from games.bots.auction import STRATEGIES, Strategy, sharp
from games.bots.master import master
from games.rules.auction.bidding import STREET_NAMES, Auction
from games.rules.auction.view import AuctionView, view_on

LOTS = 20_000
TIMED_LOTS = 1_000


def microseconds(strategy: Strategy, views: Sequence[AuctionView]) -> float:
    def once() -> float:
        started = time.process_time()
        for seen in views:
            strategy(seen)
        return (time.process_time() - started) / len(views) * 1e6

    return min(once() for _ in range(5))


def show_speed(lots: Sequence[Auction], seats: int) -> None:
    played = [play(lot, [master, *[sharp] * (seats - 1)]) for lot in lots]
    for street, name in STREET_NAMES.items():
        views = [view_on(auction, 0, street) for auction in played if auction.street >= street]
        mine, sharps = microseconds(master, views), microseconds(sharp, views)
        print(
            f"{seats} seats, {name}: Master {mine:.0f} µs, Sharp {sharps:.0f} µs, ratio {mine / sharps:.1f}"
        )


def main() -> None:
    lots = deal_lots(LOTS, "sparring")
    for seats in SIZES:
        show_speed(lots[:TIMED_LOTS], seats)
        for name in ("novice", "steady"):
            rivals = [STRATEGIES[name]] * (seats - 1)
            mine, sharps = ([profit(play(lot, [bot, *rivals])) for lot in lots] for bot in (master, sharp))
            lead = [a - b for a, b in zip(mine, sharps, strict=True)]
            figures = f"Master {in_dollars(mine)}, Sharp {in_dollars(sharps)}, lead {in_dollars(lead)}"
            print(f"{seats} seats against {name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
