"""Books and Tickets in a group."""

from collections.abc import Callable
from fractions import Fraction

from games.groups.experiments import Condition, Experiment
from games.groups.hosting import Counts, Hosting, hostings
from games.groups.models import Round
from games.groups.scores import Scorer, Scores, scorers
from games.polyzoa.models import Table
from games.rules.books import record as books_record
from games.rules.books.analysis import breakdown as books_breakdown
from games.rules.polyzoa.deck import DECK_SIZE
from games.rules.polyzoa.table import Table as TableState
from games.rules.records import Record
from games.rules.tickets import record as tickets_record
from games.rules.tickets.breakdown import skill_by_window


class TableHosting(Hosting):
    def count_progress(self, round_: Round) -> Counts:
        turned = Table.objects.filter(room__group_table__round=round_).values_list("room", "cards")
        return Counts({code: len(cards) for code, cards in turned}, DECK_SIZE, "cards")


class BooksHosting(TableHosting):
    experiments = (
        Experiment(
            "market_size",
            "Tables of 2 or of 6",
            (Condition("Tables of 2", people=2), Condition("Tables of 6", people=6)),
        ),
    )


def score_books(record: Record) -> Scores:
    books = books_record.restore(record)
    return _skill(books.table, lambda seat: books_breakdown(books, seat).split.skill)


def score_tickets(record: Record) -> Scores:
    tickets = tickets_record.restore(record)
    return _skill(tickets.table, lambda seat: sum(skill_by_window(tickets, seat), Fraction(0)))


def _skill(table: TableState, skill_of: Callable[[int], Fraction]) -> Scores:
    """In whole tokens, as the coach shows it, over the windows that were settled."""
    return Scores([round(skill_of(seat)) for seat in range(table.seats)], turns=len(table.history) - 1)


scorers.register("books", Scorer(score_books))
scorers.register("tickets", Scorer(score_tickets))
hostings.register("books", BooksHosting())
hostings.register("tickets", TableHosting())
