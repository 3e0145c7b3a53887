from random import Random

from games.rules.polyzoa.view import TableView


def dice(view: TableView) -> Random:
    """A Polyzoa bot's luck for one window. It follows from the view, so a turn can be replayed."""
    return Random(f"{view.id}:{view.seat}:{view.window}")
