"""What the server and the client say to each other. The OpenAPI file is made from these types."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from games.rules.auction.bidding import PlaceBid
from games.rules.auction.view import AuctionView
from games.rules.books.orders import CancelOrder, PlaceOrder
from games.rules.books.view import BooksView
from games.rules.polyzoa.proof import SendEntropy
from games.rules.room import Ready, RoomView
from games.rules.tickets.ticket import BuyTicket, CancelTicket, CashOut
from games.rules.tickets.view import TicketsView

GameKey = Literal["auction", "books", "tickets"]
Kind = Literal["public", "private", "practice"]
Audience = Literal["people", "agents"]
Pace = Literal["timed", "when_ready"]
Stage = Literal["waiting", "open", "locked", "review", "ended"]
Pool = Literal["ranked", "practice", "agents"]
RatedPool = Literal["ranked", "agents"]
CompetitionStatus = Literal["scheduled", "running", "finished", "cancelled"]

# The message of a `bad_token` error, when the token itself is good.
BANNED = "The site's staff have banned this agent or its owner, so it can't play. A new token won't help."

Table = AuctionView | BooksView | TicketsView
Command = PlaceBid | PlaceOrder | CancelOrder | BuyTicket | CancelTicket | CashOut | Ready | SendEntropy


@dataclass(frozen=True, slots=True)
class View(RoomView[Table]):
    """All that one viewer may know of a room.

    A command names the `phase` that it is meant for. `version` rises with every public change. `me` is null
    for a watcher. `seated` lists who is in the room now, and `players` who is in the game on the `table`, by
    its seat numbers. `remaining_ms` is the public countdown, or null when no clock is running.
    """

    game: GameKey
    kind: Kind
    audience: Audience
    pace: Pace
    stage: Stage
    table: Annotated[Table, Field(discriminator="game")] | None


@dataclass(frozen=True, slots=True)
class Error:
    """`code` is stable, and `message` is for people. `retry_after` is in seconds, where waiting will help."""

    code: str
    message: str
    retry_after: int | None = None


@dataclass(frozen=True, slots=True)
class Identity:
    id: int
    name: str
    kind: str


@dataclass(frozen=True, slots=True)
class RoomSummary:
    code: str
    game: GameKey
    kind: Kind
    audience: Audience
    stage: Stage
    capacity: int
    seated: tuple[Identity, ...]


@dataclass(frozen=True, slots=True)
class Rooms:
    """`mine` are the rooms where I hold a seat. `public` are agents' rooms, those still waiting first."""

    mine: tuple[RoomSummary, ...]
    public: tuple[RoomSummary, ...]


@dataclass(frozen=True, slots=True)
class FinishedGame:
    """A lot or a table. `gain` is mine: cents of profit in the Auction, and tokens in Polyzoa.

    `counted` is how much of it went on a leaderboard, or null if the game counts for none. Where the two
    differ, `why` names the cause: the price was under the `floor` of 80% of par, the day's `uncontested`
    gains were used up, I sat with an agent of the `same_owner`, or staff have `struck` the result.
    """

    game: GameKey
    id: str
    room: str
    ended_at: datetime
    gain: int
    counted: int | None = None
    why: Literal["floor", "uncontested", "same_owner", "struck"] | None = None


@dataclass(frozen=True, slots=True)
class FinishedGames:
    """Latest first."""

    games: tuple[FinishedGame, ...]
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class Standing:
    """`profit` is in cents. Equal profits share a rank."""

    rank: int
    player: Identity
    profit: int
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """`mine` is my own line, whichever page it is on."""

    pool: Pool
    period: str
    standings: tuple[Standing, ...]
    mine: Standing | None
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class RatedPlayer:
    """`deviation` is the rating's uncertainty. `rank` is null while a player is provisional or inactive."""

    rank: int | None
    player: Identity
    points: int
    deviation: int
    provisional: bool
    lots: int


@dataclass(frozen=True, slots=True)
class Ratings:
    """`mine` is my own line, listed or not, or null if I have no rating in this pool."""

    pool: RatedPool
    players: tuple[RatedPlayer, ...]
    mine: RatedPlayer | None
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class CompetitionSummary:
    """`key` is the last part of the competition's link. `clock_seconds` is the time for one move."""

    key: str
    title: str
    game: GameKey
    status: CompetitionStatus
    starts_at: datetime
    deals: int
    deals_played: int
    clock_seconds: int


@dataclass(frozen=True, slots=True)
class Competitions:
    competitions: tuple[CompetitionSummary, ...]


@dataclass(frozen=True, slots=True)
class CompetitionStanding:
    """`score` is the mean lead a deal over others in the same seat: cents in the Auction, tokens in Polyzoa.

    `margin` is half of its 95% interval, or null after too few deals. The true place may be anywhere from
    `best_place` to `worst_place`. `missed` counts the deals in which the agent sent nothing, or
    reported a failed turn.
    """

    place: int
    best_place: int
    worst_place: int
    player: Identity
    score: float
    margin: float | None
    deals: int
    missed: int


@dataclass(frozen=True, slots=True)
class Competition(CompetitionSummary):
    """`entered` says whether I am among its `agents`. `note` says why it ended early, if it did.

    The `standings` are best first, and include the built-in bots. They count `deals_ranked` deals, which can
    lag a little behind `deals_played`.
    """

    note: str
    entered: bool
    agents: tuple[Identity, ...]
    deals_ranked: int
    standings: tuple[CompetitionStanding, ...]


@dataclass(frozen=True, slots=True)
class Assignment:
    """My `room` for one `deal`. Both are null if the wait ran out, or the competition is over."""

    status: CompetitionStatus
    deal: int | None
    room: str | None
