import time
from contextlib import ExitStack, suppress
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from config.management.commands.serve import listening_address, port_number
from config.server.addresses import reach
from config.stack.process import StackError
from config.stack.site import Stack

FOLLOW_SECONDS = 0.2


class Command(BaseCommand):
    help = "Run Daphne, a Celery worker and beat on throwaway PostgreSQL and Redis. Ctrl-C deletes it all."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network play")
        parser.add_argument("--port", type=port_number, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        host = listening_address(host, port)
        env = {"BURNCARD_SITE_URL": reach(host, port).shared_url, "BURNCARD_LOG_FORMAT": "text"}
        self.stdout.write("Starting PostgreSQL, Redis, a Celery worker, beat and Daphne.")
        try:
            with suppress(KeyboardInterrupt), Stack(env) as stack:
                postgres = stack.postgres()
                stack.redis()
                stack.worker()
                stack.beat()
                stack.web(f"--host={host}", port=port)
                stack.start()
                self.stdout.write(f"DATABASE_URL={postgres.url}")
                self.follow(stack)
        except StackError as error:
            raise CommandError(error) from error
        self.stdout.write("The stack has stopped, and its data is deleted.")

    def follow(self, stack: Stack) -> None:
        """Print the site's logs until one of its processes ends."""
        with ExitStack() as files:
            logs = [files.enter_context(process.log.open()) for process in stack.processes]
            while True:
                self.stdout.write("".join(log.read() for log in logs), ending="")
                self.stdout.flush()
                for process in stack.servers + stack.processes:
                    if not process.running:
                        raise StackError(f"{process.name} has stopped:\n{process.output()[-2000:]}")
                time.sleep(FOLLOW_SECONDS)
