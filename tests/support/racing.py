from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.rules.refusal import Refusal


def race(*runners):
    """Start the functions together, each on its own connection. Gives each one's result, or its Refusal."""
    line = Barrier(len(runners))

    def run(runner):
        connection.ensure_connection()
        line.wait()
        try:
            return runner()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as threads:
        return list(threads.map(run, runners))
