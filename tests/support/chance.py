"""Takes the luck out of tests: the same decks, boards, lots, seatings and nicknames on every run."""

import random
from itertools import count
from types import SimpleNamespace
from uuid import UUID

from accounts import nicknames
from games.arena import deals as arena
from games.auction import dealing as auction
from games.auction.models import Lot
from games.dealer import dealing as dealer
from games.groups import rounds
from games.polyzoa.models import Table
from games.training import chance as training


def number_from(patch, model, first):
    """Boards and bots' dice follow from a game's id."""
    numbers = count(first)
    patch.setitem(model._meta.pk.__dict__, "_get_default", lambda: UUID(int=next(numbers)))


def fix_the_cards(patch, first_table):
    number_from(patch, Table, first_table)
    secrets, names, seatings = count(1), random.Random(0), random.Random(0)
    patch.setattr(
        dealer, "secrets", SimpleNamespace(token_hex=lambda size: next(secrets).to_bytes(size).hex())
    )
    patch.setattr(auction, "_random", random.Random(0))
    patch.setattr(arena, "_random", random.Random(0))
    patch.setattr(rounds, "secrets", SimpleNamespace(SystemRandom=lambda: seatings))
    patch.setattr(nicknames, "secrets", SimpleNamespace(choice=names.choice, randbelow=names.randrange))


def fix_everything(patch, first_table):
    fix_the_cards(patch, first_table)
    number_from(patch, Lot, first_table + 2**120)
    patch.setattr(training, "rng", random.Random(0))
    random.seed(0)
