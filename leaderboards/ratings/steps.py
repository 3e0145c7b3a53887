"""Works out the steps and meetings of a run of lots, from the rows that come before them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from datetime import datetime, timedelta
from itertools import combinations
from uuid import UUID

from django.db.models import F, Model, OuterRef, Subquery

from accounts.models import Player
from games.archive.models import FinishedSeat
from games.rules import counting, rating
from games.rules.collusion import Evidence
from games.rules.rating import Familiarity
from leaderboards import boosting
from leaderboards.histogram import RATINGS
from leaderboards.models import Entry, Meeting, Rating, RatingStep, Rule
from leaderboards.ratings.measuring import Measured

ACTIVE_DAYS = 30


class Run:
    """Lots rated one after another in memory, and then saved together.

    It starts from each player's last step before the moment `before`, or from their very last step.
    Saving overwrites any rows that the lots already have, so rating a lot again is harmless.
    """

    def __init__(self, lots: Sequence[Measured], before: datetime | None = None) -> None:
        self._earlier = {"at__lt": before} if before else {}
        self._steps: list[RatingStep] = []
        self._meetings: list[Meeting] = []
        self._to_weigh: list[Meeting] = []
        self._gainers: set[int] = set()
        self._last_meetings = self._load_last_meetings([lot.game.pk for lot in lots])
        self.last_steps = self._load_last_steps({player.pk for lot in lots for player in lot.game.players})
        self._results: defaultdict[UUID, list[Entry]] = defaultdict(list)
        results = Entry.objects.results().filter(lot_id__in=[lot.game.pk for lot in lots])
        for entry in results:
            self._results[entry.lot_id].append(entry)
        self._struck = set(results.struck().values_list("lot_id", "player"))

    def rate(self, lot: Measured) -> None:
        """A struck result moves no rating of its own, and leaves the other seats' ratings as they were."""
        game = lot.game
        took_part = [seat.seat for seat in game.seats.all() if seat.took_part]
        struck = {seat for seat in took_part if (game.pk, game.players[seat].pk) in self._struck}
        counted = (
            set() if struck == set(took_part) else _seats_that_count(game.players, self._results[game.pk])
        )
        weights = {}
        for seat, other in combinations(took_part, 2):
            weights[seat, other] = weights[other, seat] = self._meet(
                lot,
                (seat, other),
                is_struck=bool(struck & {seat, other}),
                is_rated=bool(counted & {seat, other}),
            )
        earlier = {
            seat: self.last_steps.get(game.players[seat].pk) or RatingStep(number=0) for seat in took_part
        }
        before = [
            last.as_played_at(game.ended_at) if seat in struck else last.as_of(game.ended_at)
            for seat, last in earlier.items()
        ]
        after = rating.after_a_lot(
            before,
            [lot.measure.margins[seat] for seat in took_part],
            lambda one, other: weights[took_part[one], took_part[other]],
        )
        for (seat, last), old, new in zip(earlier.items(), before, after, strict=True):
            step = RatingStep(
                game=game,
                player=game.players[seat],
                at=game.ended_at,
                number=last.number + 1,
                margin=lot.measure.margins[seat],
                as_played=astuple(new if seat in counted else old) if seat in struck else None,
            )
            if seat in counted - struck:
                step.value, step.deviation = new.value, new.deviation
                step.lots, step.rated_at = last.lots + 1, game.ended_at
                step.change = round(new.value) - round(last.value)
                if step.margin > min(lot.measure.margins):
                    self._gainers.add(step.player_id)
            else:
                step.value, step.deviation = last.value, last.deviation
                step.lots, step.rated_at = last.lots, last.rated_at
            self.last_steps[step.player_id] = step
            self._steps.append(step)

    def save(self, overtaken: Iterable[int] = ()) -> None:
        """`overtaken` are the ids of players with later steps than these, whose ratings must stay."""
        _upsert(RatingStep, self._steps, unique=["game", "player"])
        _upsert(Meeting, self._meetings, unique=["game", "first", "second"])
        players = {step.player_id for step in self._steps}.difference(overtaken)
        ratings = [_as_rating(self.last_steps[player]) for player in players]
        boosting.check(self._to_weigh, self._gainers)
        RATINGS.move(Rating.objects.filter(player__in=players), ratings)
        _upsert(Rating, ratings, unique=["player"])

    def _load_last_steps(self, player_ids: set[int]) -> dict[int, RatingStep]:
        steps = RatingStep.objects.filter(player=OuterRef("pk"), **self._earlier).order_by("-at", "-number")
        last = Player.objects.filter(pk__in=player_ids).values_list(Subquery(steps.values("pk")[:1]))
        return {step.player_id: step for step in RatingStep.objects.filter(pk__in=last)}

    def _load_last_meetings(self, game_ids: list[UUID]) -> dict[tuple[int, int], Meeting]:
        seats = FinishedSeat.objects.filter(game__in=game_ids).annotate(rival=F("game__seats__player"))
        meetings = Meeting.objects.filter(first=OuterRef("player"), second=OuterRef("rival"), **self._earlier)
        last = seats.filter(rival__gt=F("player")).values_list(
            Subquery(meetings.order_by("-at", "-number").values("pk")[:1])
        )
        return {(each.first_id, each.second_id): each for each in Meeting.objects.filter(pk__in=last)}

    def _meet(self, lot: Measured, seats: tuple[int, int], *, is_struck: bool, is_rated: bool) -> float:
        """Add the lot to what is known of two of its players. Returns what it weighs between them."""
        game = lot.game
        first, second = sorted(game.players[seat].pk for seat in seats)
        familiarity, evidence, number = Familiarity(), Evidence(), 1
        if last := self._last_meetings.get((first, second)):
            familiarity = Familiarity(last.familiarity).after((game.ended_at - last.at) / timedelta(days=1))
            evidence, number = Evidence(*last.evidence), last.number + 1
        if not is_struck:
            evidence = evidence.after(lot.measure.conduct[seat] for seat in seats)
        meeting = Meeting(
            game=game,
            first_id=first,
            second_id=second,
            at=game.ended_at,
            number=number,
            familiarity=(familiarity.after_a_lot() if is_rated else familiarity).used,
            evidence=astuple(evidence),
            gained=sum(
                entry.profit
                for entry in self._results[game.pk]
                if entry.player_id in (first, second) and (game.pk, entry.player_id) not in self._struck
            ),
        )
        self._last_meetings[first, second] = meeting
        self._meetings.append(meeting)
        if not is_struck:
            self._to_weigh.append(meeting)
        return familiarity.weight


def _seats_that_count(players: Sequence[Player], entries: Sequence[Entry]) -> set[int]:
    rules: dict[int, str] = {entry.player_id: entry.rule for entry in entries}
    if Rule.UNCONTESTED in rules.values():
        return set()
    # The ledger remembers an owner who has since left. The owners cover lots from before the rule.
    siblings = counting.seats_sharing_an_owner([player.owner_id for player in players])
    return {seat for seat, player in enumerate(players) if rules.get(player.pk) != Rule.SAME_OWNER} - siblings


def _as_rating(step: RatingStep) -> Rating:
    days_listed = min(ACTIVE_DAYS, rating.Rating(step.value, step.deviation).days_until_provisional())
    return Rating(
        player_id=step.player_id,
        pool=step.game.pool,
        value=step.value,
        deviation=step.deviation,
        lots=step.lots,
        rated_at=step.rated_at,
        points=round(step.value),
        listed_until=step.rated_at + timedelta(days=days_listed)
        if step.rated_at and days_listed > 0
        else None,
        last_game_id=step.game_id,
        last_change=step.change,
    )


def _upsert(model: type[Model], rows: Sequence[Model], unique: list[str]) -> None:
    others = [field.name for field in model._meta.fields if not (field.primary_key or field.name in unique)]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=unique, update_fields=others
    )
