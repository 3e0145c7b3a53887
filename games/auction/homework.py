"""The Auction as a course's homework."""

from games.courses.homework import Assignable, assignables

ADVICE = (
    "Every bid and pass is graded on what the student could see. Ten lots take about ten minutes. "
    "More rivals make the winner's curse stronger."
)

assignables.register("auction", Assignable(noun="lot", usual=10, most=50, advice=ADVICE))
