from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    """Django's backend, with a pool that is back at once when PostgreSQL has restarted.

    The pool's own health check finds dead connections one at a time and sleeps longer after each,
    so that requests time out while the server is already up.
    """

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                pool.check_connection(connection)
            except OperationalError:
                pool.drain()
                pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
