"""Arranges an ended table's record for the replay and its coach."""

from games.polyzoa.replay.books import BooksReplay
from games.polyzoa.replay.tickets import TicketsReplay
from games.study.replay import replays

replays.register("books", BooksReplay)
replays.register("tickets", TicketsReplay)
