"""What a league is asked to play, checked before any of it starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from games.offline.game import OfflineGame
from games.offline.league.limits import Limits
from games.offline.options import RunError
from games.offline.schedule import tables_per_deal

FEWEST_ENTRIES = 2
MOST_ENTRIES = 200
MOST_GAMES = 200_000


@dataclass(frozen=True)
class League:
    key: str
    game: OfflineGame
    files: Sequence[Path]
    games_wanted: int
    seats: int
    seed: int
    limits: Limits

    @property
    def tables(self) -> int:
        return tables_per_deal(len(self.files), self.seats)

    @property
    def deals(self) -> int:
        """Whole rounds only, so that every entry has every seat equally often."""
        return ceil(self.games_wanted / (self.tables * self.seats)) * self.seats

    @property
    def games(self) -> int:
        return self.deals * self.tables


def checked_files(files: Sequence[Path]) -> list[Path]:
    """In order of name, so that the order in which they were given changes nothing."""
    if not FEWEST_ENTRIES <= len(files) <= MOST_ENTRIES:
        raise RunError(f"A league has {FEWEST_ENTRIES} to {MOST_ENTRIES} entries, not {len(files):,}.")
    named: dict[str, Path] = {}
    for file in files:
        _check_readable(file)
        if other := named.get(file.stem):
            if other.samefile(file):
                raise RunError(f"{file} is given twice. To enter it twice, copy it under another name.")
            raise RunError(f"{other} and {file} would both be called “{file.stem}”. Rename one of them.")
        named[file.stem] = file
    return [named[name] for name in sorted(named)]


def _check_readable(file: Path) -> None:
    try:
        if file.is_dir():
            raise RunError(f"{file} is a folder. Name the files in it, as in {file / '*.py'}.")
        if file.exists() and not file.is_file():
            raise RunError(f"{file} isn't an ordinary file.")
        file.open("rb").close()
    except OSError as error:
        raise RunError(f"{file} can't be read ({error.strerror}).") from None
