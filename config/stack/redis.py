"""A throwaway Redis server. It saves nothing, as nothing that matters is kept there."""

import secrets
import shutil
from pathlib import Path

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from config.stack.process import HOST, Process, StackError, free_port

HOW_TO_INSTALL = "Redis is not installed: `apt install redis-server`, or `brew install redis`."


def program() -> str | None:
    return shutil.which("redis-server")


class Redis(Process):
    def __init__(self, folder: Path) -> None:
        if (server := program()) is None:
            raise StackError(HOW_TO_INSTALL)
        port, password, conf = free_port(), secrets.token_hex(16), folder / "redis.conf"
        conf.touch(mode=0o600)
        conf.write_text(f'bind {HOST}\nport {port}\nrequirepass {password}\nsave ""\n')
        super().__init__(
            "redis",
            [server, conf],
            log=folder / "redis.log",
            is_ready=self._answers,
            url=f"redis://:{password}@{HOST}:{port}/0",
            popen_options={"cwd": folder},
        )

    def _answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url, socket_timeout=2, retry=Retry(NoBackoff(), 0)) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
