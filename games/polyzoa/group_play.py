"""Books and Tickets in a group."""

from games.groups.hosting import Counts, Hosting, hostings
from games.groups.models import Round
from games.polyzoa.models import Table
from games.rules.polyzoa.deck import DECK_SIZE


class TableHosting(Hosting):
    def count_progress(self, round_: Round) -> Counts:
        turned = Table.objects.filter(room__group_table__round=round_).values_list("room", "cards")
        return Counts({code: len(cards) for code, cards in turned}, DECK_SIZE, "cards")


hostings.register("books", TableHosting())
hostings.register("tickets", TableHosting())
