from games.rules.books import record as books
from games.rules.tickets import record as tickets


def verified(record):
    """The table in a record, which must also pass today's rules."""
    module = books if record["game"] == "books" else tickets
    list(module.check(record))
    return module.restore(record)
