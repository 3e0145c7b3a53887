"""The program that runs one entry: `python -m games.offline.league.worker SOCKET`.

It receives pickles: its settings, and then a view for each move. It answers each with one line of JSON,
because the league must not unpickle what an entry's process wrote.
"""

import json
import pickle
import random
import resource
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any

from games.client.strategy_files import NoStrategy, load_strategy
from games.offline.commands import well_formed
from games.rules.refusal import Refusal

LONGEST_ANSWER = 64 * 1024
LONGEST_FAULT = 300
# The league ends a process that overruns. This much later an alarm does, in case the league has been killed.
ALARM_DELAY_SECONDS = 5
# The league also ends a process that uses too much memory. The system's limit, for when the league isn't
# looking, is this much higher: it counts memory that is only reserved, and breaks libraries in obscure ways.
SPARE_MEMORY_MB = 4096


class Worker:
    def __init__(self, file: Path, commands: tuple[type, ...], seed: int) -> None:
        self._file, self._commands, self._seed = file, commands, seed

    def load(self) -> list[Any]:
        random.seed(self._seed)
        self._strategy = load_strategy(self._file)
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(self._seed)
        return []

    def move(self, view: object) -> list[Any]:
        """Each command, as the number of its class and the values of its fields."""
        return [
            [self._commands.index(type(command)), [getattr(command, each.name) for each in fields(command)]]
            for command in well_formed(self._strategy(view), self._commands)
        ]

    def answer(self, work: Callable[[], list[Any]], seconds: float) -> bytes:
        signal.setitimer(signal.ITIMER_REAL, seconds + ALARM_DELAY_SECONDS)
        try:
            line = json.dumps({"commands": work()})
            if len(line) >= LONGEST_ANSWER:
                line = json.dumps({"fault": f"returned more than {LONGEST_ANSWER // 1024} KB of commands"})
        except MemoryError:
            return b'{"out_of_memory": true}\n'
        except BaseException as error:
            line = json.dumps({"fault": self._describe(error)[:LONGEST_FAULT]})
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
        return f"{line}\n".encode()

    def _describe(self, error: BaseException) -> str:
        if isinstance(error, Refusal):
            return f"was refused ({error.code}): {error.message}"
        if isinstance(error, NoStrategy):
            return f"gave no strategy: {error}".replace(str(self._file), self._file.name)
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self._file)]
        where = f" on line {lines[-1]}" if lines else ""
        if isinstance(error, SystemExit):
            return f"called exit({error.code!r}){where}"
        return f"raised {type(error).__name__}{where}: {error}".removesuffix(": ")


def main() -> None:
    socket = int(sys.argv.pop())
    with open(socket, "rb") as asked, open(socket, "wb", closefd=False) as answers, suppress(EOFError):
        file, commands, seed, limits = pickle.load(asked)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # macOS refuses some limits, and so does any system whose own limit is lower.
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, ((limits.memory_mb + SPARE_MEMORY_MB) * 2**20,) * 2)
        worker = Worker(file, commands, seed)
        answer = worker.answer(worker.load, limits.load_seconds)
        while True:
            answers.write(answer)
            answers.flush()
            answer = worker.answer(partial(worker.move, pickle.load(asked)), limits.move_seconds)


if __name__ == "__main__":
    main()
