"""What the Auction gives the trainer."""

from games.auction.training.bids import EarlyBid, RiverBid
from games.auction.training.ladder import Ladder
from games.auction.training.mistakes import replay_bid
from games.auction.training.positions import PositionValue
from games.auction.training.tells import ReadTheRival
from games.auction.training.worth import LotWorth
from games.training.catalogue import curricula
from games.training.parts import Curriculum, Lesson

position_value, lot_worth = PositionValue(), LotWorth()
river_bid, early_bid = RiverBid(), EarlyBid()

LESSONS = (
    Lesson(
        key="a-positions-value",
        title="A position's value",
        summary="Every card is a price that moved, times a size.",
        template="auction/training/lessons.html#position",
        kind=position_value,
        levels=(0, 1, 2),
        position=1,
    ),
    Lesson(
        key="the-unseen-cards",
        title="The unseen cards",
        summary="Price a lot when you can see only part of it.",
        template="auction/training/lessons.html#unseen",
        kind=lot_worth,
        levels=(0, 0, 1),
        position=2,
    ),
    Lesson(
        key="the-winners-curse",
        title="The winner's curse",
        summary="If you win, your guess was probably too high.",
        template="auction/training/lessons.html#curse",
        kind=river_bid,
        levels=(0, 0, 1),
        position=3,
    ),
    Lesson(
        key="the-early-win",
        title="The early win",
        summary="Bid too low, and a rival takes the lot. Too high, and you overpay.",
        template="auction/training/lessons.html#early",
        kind=early_bid,
        levels=(0, 0, 1),
        position=4,
    ),
)

curricula.register(
    "auction",
    Curriculum(
        kinds=[position_value, lot_worth, river_bid, early_bid, ReadTheRival()],
        lessons=LESSONS,
        exercises=[Ladder()],
        replay=replay_bid,
        stylesheets=("css/lot.css", "css/auction-training.css"),
    ),
)
