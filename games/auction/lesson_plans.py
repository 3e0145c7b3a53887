"""The Auction's ready lesson."""

from games.groups.plans import Plan, Question, Step, plans

# The longer clock leaves time to type an estimate as well as a bid.
SETUP = {"game": "auction", "clock_seconds": 45, "asks_estimates": True}

FIRST_AUCTION = Step(
    "Guess, then bid",
    minutes=15,
    setup={**SETUP, "lots": 4},
    say=[
        "You are bidding for a lot of seven cards. It is worth the same to everyone: its cards added up.",
        "You see one card that nobody else does, and a range that holds the true value. "
        "Two more cards turn for the whole table as the bidding goes on.",
        "Each time, type what you think the lot is worth, and then your bid. Both are sealed. "
        "The winner scores the true value less their bid, and everyone else scores nothing.",
    ],
    ask=[
        Question(
            "Hands up if you won a lot. Keep it up if you made money on it.",
            "Some hands usually drop. Open the debrief, and show the winning bids against the true values.",
        ),
        Question(
            "Were we bad at guessing?",
            "Look at the estimates in the debrief. The class as a whole is usually about right, "
            "and the winners' estimates are too high.",
        ),
        Question(
            "How can both be true?",
            "The auction doesn't pick a guess at random. It picks the highest bid, which tends to come from "
            "whoever saw the best card. That is the winner's curse.",
        ),
    ],
)
MORE_RIVALS = Step(
    "Does a bigger table make it worse?",
    minutes=16,
    setup={**SETUP, "lots": 5, "experiment": "table_size"},
    say=[
        "This round is an experiment. Chance will put you at a table of two or a table of four.",
        "First, a show of hands: with more rivals, should you bid more or less?",
    ],
    ask=[
        Question(
            "At which tables did the winners overpay more?",
            "Theory says the tables of four. Competition pushes bids up, and the highest of four guesses "
            "is further above the truth than the highest of two.",
        ),
        Question(
            "Could the difference be chance?",
            "Read its interval in the debrief. If that includes zero, as it often does in a class of 30, "
            "this class alone can't tell. "
            "Players at one table affect each other, so each table counts as one observation.",
        ),
        Question(
            "What do you learn about a lot at the moment that you win it?",
            "That everyone else bid less, so their cards were probably worse than yours.",
        ),
    ],
)
THE_CURE = Step(
    "Bid as if you had already won",
    minutes=14,
    setup={**SETUP, "lots": 4},
    say=[
        "Your bid matters only when it wins. So before you bid, suppose that it has won, "
        "and ask what the lot is worth then.",
        "Your rivals' earlier bids hint at their cards. Use them, and leave a margin. "
        "Losing a lot costs nothing.",
    ],
    ask=[
        Question(
            "Did the winners overpay less than in the first round?",
            "Compare the rounds in the debrief. Go by expected overpayment, which takes out the luck "
            "of the cards that nobody saw.",
        ),
        Question(
            "Where else does the most hopeful guess win?",
            "Drilling rights, company takeovers, transfer fees, and building contracts, "
            "where the lowest estimate of the cost gets the job.",
        ),
    ],
)

WINNERS_CURSE = Plan(
    "winners_curse",
    "The winner's curse",
    "Why the winner of an auction overpays, even when everyone's guess is right on average.",
    [FIRST_AUCTION, MORE_RIVALS, THE_CURE],
)
plans.register("auction", [WINNERS_CURSE])
