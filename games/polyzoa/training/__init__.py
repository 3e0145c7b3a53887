"""What Books and Tickets give the trainer."""

from games.polyzoa.training.cash_outs import CashOutOrRide
from games.polyzoa.training.clears import WhereItClears
from games.polyzoa.training.lines import BestLine
from games.polyzoa.training.market import MakeAMarket
from games.polyzoa.training.mistakes import replay_ticket, replay_trade
from games.polyzoa.training.quotes import QuoteIt
from games.polyzoa.training.worth import BookWorth
from games.training.catalogue import curricula
from games.training.parts import Curriculum, Lesson

STYLESHEETS = ("css/polyzoa-cards.css", "css/polyzoa-training.css")

book_worth, quote_it, best_line = BookWorth(), QuoteIt(), BestLine()

counting = Lesson(
    key="counting-the-deck",
    title="Counting the deck",
    summary="The cards that have gone tell you the odds of the next one.",
    template="polyzoa/training/lessons.html#counting",
    kind=book_worth,
    levels=(0, 1, 2),
    position=5,
)
edge = Lesson(
    key="edge",
    title="Edge",
    summary="Bet only when the line pays more than the odds deserve.",
    template="polyzoa/training/lessons.html#edge",
    kind=best_line,
    levels=(0, 0, 1),
    position=6,
)
spread = Lesson(
    key="the-spread",
    title="The spread",
    summary="Buy a little under fair value, and sell a little over it.",
    template="polyzoa/training/lessons.html#spread",
    kind=quote_it,
    levels=(0, 0, 1),
    position=7,
)

curricula.register(
    "books",
    Curriculum(
        kinds=[book_worth, WhereItClears(), quote_it],
        lessons=[counting, spread],
        exercises=[MakeAMarket()],
        replay=replay_trade,
        stylesheets=STYLESHEETS,
    ),
)
curricula.register(
    "tickets",
    Curriculum(
        kinds=[best_line, CashOutOrRide()], lessons=[edge], replay=replay_ticket, stylesheets=STYLESHEETS
    ),
)
