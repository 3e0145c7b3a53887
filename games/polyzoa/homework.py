"""Books and Tickets as a course's homework."""

from games.courses.homework import Assignable, assignables

BOOKS_ADVICE = (
    "People never share a Books table with bots, and against the house alone the best play is not to trade. "
    "Set it to teach the screen before a lesson, and go by completion rather than accuracy."
)
TICKETS_ADVICE = "Every ticket bought or passed over is graded on its exact odds. A table has 18 boards."

assignables.register("books", Assignable("table", usual=1, most=10, advice=BOOKS_ADVICE, rivals="the house"))
assignables.register("tickets", Assignable("table", usual=2, most=10, advice=TICKETS_ADVICE, rivals="Sage"))
