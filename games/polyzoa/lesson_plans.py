"""The ready lessons for Books and Tickets."""

from games.groups.plans import Plan, Question, Step, plans

BOOKS = {"game": "books", "clock_seconds": 25}
TICKETS = {"game": "tickets", "clock_seconds": 25}
THE_DECK = (
    "The deck has 19 cards: four colors of four characters each, and three wilds. "
    "They turn one at a time, and stay on show."
)

FIRST_MARKET = Step(
    "A price is a probability",
    minutes=16,
    setup=BOOKS,
    say=[
        THE_DECK,
        "Before each card you can buy YES or NO on what it will be. "
        "A contract pays 100 tokens if it is right.",
        "Orders are sealed. When the window closes, each book trades once, at one price for everybody. "
        "That is a call market.",
    ],
    ask=[
        Question(
            "On a full deck, what is YES on Blue worth?",
            "Four cards in 19 are blue, so 400 ÷ 19, or about 21 tokens.",
        ),
        Question(
            "Who paid less than they offered, and why?",
            "Everyone in a book trades at the one price that matches the most contracts. "
            "Your own price is only the most that you will pay.",
        ),
        Question(
            "How near to fair value did we trade?",
            "Open the debrief. The house quotes at least 2 either side of fair value, "
            "so whoever trades with it gives up that much on each contract.",
        ),
    ],
)
THICK_AND_THIN = Step(
    "Thin markets and thick ones",
    minutes=17,
    setup={**BOOKS, "experiment": "market_size"},
    say=[
        "On a full deck the house sells Blue at 24 and buys it at 19. A price between those fills only "
        "against another player, and suits you both better than the house's.",
        "This round is an experiment. Chance will put you at a table of two or a table of six. "
        "Try some orders inside the house's spread.",
    ],
    ask=[
        Question(
            "Whose orders inside the spread were filled?",
            "An order needs someone on the other side of the same book, which is likelier at a big table.",
        ),
        Question(
            "Did the big tables trade nearer to fair value?",
            "Read the difference and its interval in the debrief. More traders can meet inside the spread, "
            "but a crowd on one side uses up the house's depth and pushes the price away.",
        ),
    ],
)
MAKE_THE_MARKET = Step(
    "Be the market maker",
    minutes=12,
    setup={**BOOKS, "table_size": 8, "clock_seconds": 20},
    say=[
        "You may buy both YES and NO on one book, if your two prices add up to less than 100. "
        "If both fill, you can't lose.",
        "Count what is left in the deck, and quote just either side of fair value.",
    ],
    ask=[
        Question(
            "What is a market maker paid for?",
            "For being there when someone wants to trade, and for the risk that only one side fills.",
        ),
        Question(
            "Why do stock exchanges open the day with a call?",
            "It gathers the night's orders into one thick market with one price, "
            "and being quick earns nothing.",
        ),
    ],
)

BY_FEEL = Step(
    "Bet by feel",
    minutes=15,
    setup=TICKETS,
    say=[
        THE_DECK,
        "Before each card the house posts questions, with a line for each side. "
        "A line of 300 means that a stake of 100 wins 300.",
        "Buy the tickets that you like, and tap Deal. A bot called Sage plays beside you.",
    ],
    ask=[
        Question(
            "How did you choose your tickets?",
            "Collect hunches, streaks and long shots. Ask whether anyone counted the cards that were left.",
        ),
        Question(
            "How often must a line of 300 win, for you to break even?",
            "One time in four. In general it is 100 ÷ (100 + the line).",
        ),
        Question(
            "What share of our tickets were good?",
            "Open the debrief. A ticket is graded by its odds when it was bought, and not by whether it won.",
        ),
    ],
)
COUNT_THE_DECK = Step(
    "Find the edge",
    minutes=18,
    setup={**TICKETS, "clock_seconds": 40},
    say=[
        "Count the cards that would win, and divide by the cards left. That is your chance.",
        "Your edge is that chance × (100 + the line) ÷ 100, less 1. With 4 blue cards among 15 and a line "
        "of 300, it is 4 ÷ 15 × 4 − 1, or about +7%.",
        "Buy only when the edge is above zero. You have longer on the clock this time.",
    ],
    ask=[
        Question("Did the share of good tickets rise?", "Compare the two rounds in the debrief."),
        Question(
            "Why does the house ever offer you an edge?",
            "It rounds each fair line to the nearest of ten rungs, and sometimes that rounds in your favor.",
        ),
    ],
)
SKILL_AND_LUCK = Step(
    "Skill and luck",
    minutes=12,
    setup=TICKETS,
    say=[
        "Stake more when your edge is larger, and pass when there is none.",
        "At the end, your breakdown splits your result into skill and luck. The standings go by skill.",
    ],
    ask=[
        Question(
            "Who had good skill and still lost tokens?",
            "Often several people. No edge is above 15%, so over 18 cards luck is usually the larger part.",
        ),
        Question(
            "How would you tell a good trader from a lucky one?",
            "Judge each decision by what could be known at the time, or wait for a great many results.",
        ),
    ],
)

CALL_MARKETS = Plan(
    "call_markets",
    "Call markets",
    "How sealed orders become one price, and what a market gains from more traders.",
    [FIRST_MARKET, THICK_AND_THIN, MAKE_THE_MARKET],
)
ODDS_AND_EDGE = Plan(
    "odds_and_edge",
    "Odds and edge",
    "How to turn a line into a chance, find a bet worth taking, and tell skill from luck.",
    [BY_FEEL, COUNT_THE_DECK, SKILL_AND_LUCK],
)
plans.register("books", [CALL_MARKETS])
plans.register("tickets", [ODDS_AND_EDGE])
