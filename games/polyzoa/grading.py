"""The part that Books and Tickets have in the grading of finished games."""

from games.coach import books_grader, tickets_grader
from games.rules.books import record as books_record
from games.rules.money import tokens
from games.rules.tickets import record as tickets_record
from games.study.grading import Grader, graders

BOOKS_METHOD = (
    "Each trade is judged against fair value, from the cards that were left, never from the one that came. "
    "Orders are sealed, so the play to beat is one that needs no secrets: quoting "
    f"{books_grader.QUOTE_SIZE} contracts on both sides of each front book, one tick inside the house. The "
    "grade takes your rivals' orders as they were. A book on which neither you nor that quote would have "
    "traded gets no grade."
)
TICKETS_METHOD = (
    "Each question is judged on its exact odds, from the cards that were left, never from the ones that "
    "came. The best play is the largest stake you could afford on a side whose line pays more than the odds "
    "deserve, and otherwise a pass. Rivals make no difference in this game."
)


def _say(amount: int) -> str:
    return f"{tokens(amount)} token{'' if amount == 1 else 's'}"


graders.register(
    "books",
    Grader(
        version=books_grader.VERSION,
        restore=books_record.restore,
        grade=books_grader.assess,
        habits=books_grader.HABITS,
        say=_say,
        noun="table",
        method=BOOKS_METHOD,
    ),
)
graders.register(
    "tickets",
    Grader(
        version=tickets_grader.VERSION,
        restore=tickets_record.restore,
        grade=tickets_grader.assess,
        habits=tickets_grader.HABITS,
        say=_say,
        noun="table",
        method=TICKETS_METHOD,
    ),
)
