"""How often each bot, in the player's seat, wins a ladder match against each rung:

python -m benchmarks.training.ladder

Lots are independent, so matches of each length are drawn from one pool of lots for each pairing.
"""

from random import Random
from statistics import fmean

from benchmarks.live.harness import throwaway_database
from games.bots.auction import STRATEGIES
from games.rules.auction.view import view

POOL = 1200
MATCHES = 4000
LENGTHS = (6, 12, 24)


def play_lots(player: str, rival: str, lots: int, rng: Random) -> list[tuple[int, int, int]]:
    """Each lot's luck-free lead, its lead as the cards fell, and the number of bids that it took."""
    from games.auction.training.ladder import ME, Ladder, bid

    results = []
    for _ in range(lots):
        match = Ladder().start(rng, rival)
        while not match.auction.result:
            match = bid(match, STRATEGIES[player](view(match.auction, ME))[0].amount)
        results.append((match.margins[0], match.profits[0], match.auction.street))
    return results


def share_won(leads: list[int], length: int, rng: Random) -> float:
    return fmean(sum(rng.choices(leads, k=length)) > 0 for _ in range(MATCHES))


def main() -> None:
    with throwaway_database():
        from games.auction.training.ladder import LOTS, RUNGS

        rng = Random(1)
        for rival in RUNGS:
            for player in RUNGS:
                margins, profits, bids = map(list, zip(*play_lots(player, rival, POOL, rng), strict=True))
                wins = ", ".join(f"{share_won(margins, length, rng):.0%} of {length}" for length in LENGTHS)
                print(
                    f"{player} against {rival}: wins {wins} lots;",
                    f"by raw profit {share_won(profits, LOTS, rng):.0%} of {LOTS};",
                    f"{fmean(bids) * LOTS:.0f} bids a match",
                )


if __name__ == "__main__":
    main()
