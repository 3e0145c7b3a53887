import json
import random
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.markets.catalogue import Catalogue


class Command(BaseCommand):
    help = "Prints freshly made lots as JSON Lines, and stores none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=1, help="how many lots (default 1)")
        parser.add_argument("--seed", type=int, help="makes the same lots again from the same catalogue")

    def handle(self, *args: Any, count: int, seed: int | None, **options: Any) -> None:
        if count < 0:
            raise CommandError("--count can't be negative.")
        rng = random.Random(seed)
        catalogue = Catalogue()
        for _ in range(count):
            lot = catalogue.deal(rng)
            positions = [
                {key: getattr(card, key) for key in ("market", "side", "entry", "current", "size")}
                for card in lot.positions
            ]
            self.stdout.write(
                json.dumps({"category": lot.category, "range": [lot.low, lot.high], "positions": positions})
            )
