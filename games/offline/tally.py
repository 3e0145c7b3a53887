"""A contest's running totals, and the standings that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from games.offline.contest import Contest, PlayedTable
from games.offline.ranking import Placing, Result, leads_by_deal, mean_over_deals, rank
from games.rules.intervals import Interval


class Tally:
    """Totals by player and then by deal. Money is in the game's `unit`.

    Entrants are numbered from 0, and stand-ins after them. The seats of the house are −1, −2 and so on.
    """

    def __init__(self, contest: Contest) -> None:
        self.house = {-1 - index: name for index, name in enumerate(contest.game.house)}
        self._entrants, self._per_unit = len(contest.entrants), contest.game.per_unit
        self.deals = self.games = self.voids = 0
        self.faults: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._games: Counter[int] = Counter()
        self._profits: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._wins: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._leads: defaultdict[int, dict[int, float]] = defaultdict(dict)

    def add(self, deal: int, tables: Sequence[PlayedTable]) -> list[Result[int]]:
        """Count one deal, and return its luck-free results."""
        self.deals += 1
        results, of_house = [], defaultdict(list)
        for table in tables:
            seating, match = table
            if min(seating) < self._entrants:
                self._count(deal, table)
            for seat, (player, skill) in enumerate(zip((*seating, *self.house), match.skills, strict=True)):
                if player in self.house:
                    of_house[player].append(skill / self._per_unit)
                else:
                    results.append(Result(player, deal, seat, skill / self._per_unit))
        # The house has a seat to itself at every table. To serve as a mark, it counts once in each seat.
        for player, skills in of_house.items():
            results += [Result(player, deal, seat, fmean(skills)) for seat in range(len(tables[0][0]))]
        for player, leads in leads_by_deal(results).items():
            self._leads[player][deal] = leads[deal]
        return results

    def merge(self, later: "Tally") -> None:
        """Take in the totals of other deals."""
        self.deals += later.deals
        self.games += later.games
        self.voids += later.voids
        self._games += later._games
        for player in later._games:
            self.faults[player].update(later.faults[player])
            self._profits[player].update(later._profits[player])
            self._wins[player].update(later._wins[player])
            self._leads[player].update(later._leads[player])

    def standings(self, players: Sequence[int]) -> list[Placing[int]]:
        return rank({player: self._leads[player] for player in players})

    def profit(self, player: int) -> Interval:
        """With the luck left in."""
        return self._per_game(player, [total / self._per_unit for total in self._profits[player].values()])

    def profit_over(self, player: int, rival: int) -> Interval:
        mine, theirs = self._profits[player], self._profits[rival]
        return self._per_game(player, [(mine[deal] - theirs[deal]) / self._per_unit for deal in mine])

    def win_rate(self, player: int) -> Interval:
        return self._per_game(player, list(self._wins[player].values()))

    def _per_game(self, player: int, totals_by_deal: Sequence[float]) -> Interval:
        """The games of one deal are not independent, so the interval counts each deal as one observation."""
        games_a_deal = self._games[player] / len(totals_by_deal)
        return mean_over_deals([total / games_a_deal for total in totals_by_deal])

    def _count(self, deal: int, table: PlayedTable) -> None:
        seating, match = table
        players, winners = (*seating, *self.house), match.winners
        self.games += 1
        self.voids += match.is_void
        for seat, (player, score) in enumerate(zip(players, match.scores, strict=True)):
            self._games[player] += 1
            self._profits[player][deal] += score
            self._wins[player][deal] += seat in winners
        for fault in match.faults:
            self.faults[players[fault.seat]][fault.message] += 1
