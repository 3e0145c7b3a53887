"""The Auction's part in the grading of finished games."""

from games.auction.archiving import as_recorded
from games.bots.auction_grader import VERSION
from games.coach.auction_advice import HABITS
from games.coach.auction_review import assess
from games.rules.money import dollars
from games.study.grading import Grader, graders

METHOD = (
    "Each bid is judged on what its seat could see at the time, never on how the cards fell. The grade takes "
    "a rival to be Master, our strongest bot, for as long as they bid just as Master might, so on the Peek "
    "everyone is. Any other rival is taken to bid a share of what their own card suggests, give or take a "
    "whim. Before the River, it also supposes that you go on to make the best River bid. Against rivals who "
    "play very differently, another bid may do better."
)

graders.register("auction", Grader(VERSION, as_recorded, assess, HABITS, dollars, "lot", METHOD))
