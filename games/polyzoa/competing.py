"""Books and Tickets in a competition: a deal is one deck."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from games.arena.parts import Duplicate, duplicates
from games.groups.scores import Scores
from games.polyzoa.group_play import score_books, score_tickets
from games.polyzoa.models import Table
from games.polyzoa.variant import SAME_DEAL_AS, SPARRING_BOTS
from games.rooms.models import Room
from games.rules.money import tokens
from games.rules.records import Record


class DuplicateDecks(Duplicate):
    most_seats = 4
    has_private_cards = False
    result_is = "skill: the tokens that a seat's choices were worth on average"
    unit = "in tokens"

    def __init__(self, bots: Mapping[str, str], score: Callable[[Record], Scores]) -> None:
        self.bots, self._score = bots, score

    def options(self, first: Room | None) -> dict[str, Any]:
        return {SAME_DEAL_AS: str(Table.objects.get(room=first).pk)} if first else {}

    def results(self, record: Record) -> Sequence[int]:
        return self._score(record).by_seat

    def amount(self, score: float, *, signed: bool) -> str:
        return tokens(score, signed=signed)


duplicates.register("books", DuplicateDecks(SPARRING_BOTS, score_books))
duplicates.register("tickets", DuplicateDecks({"random": "Random"}, score_tickets))
