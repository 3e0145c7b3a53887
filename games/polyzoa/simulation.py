"""Books and Tickets in `manage.py simulate` and `manage.py league`."""

from games.offline.built_in import BOOKS, TICKETS
from games.study.management.simulations import simulations

simulations.register("books", BOOKS)
simulations.register("tickets", TICKETS)
