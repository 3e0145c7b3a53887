"""Posts to outside services: all at once, within a time limit, and to none that has asked for a rest."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

import httpx
from django.core.cache import cache

from accounts.connections import release_connection

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
# After a failure, unless the answer's Retry-After asks for longer.
REST_SECONDS, LONGEST_REST_SECONDS = 60, 24 * 3600


def post_all(requests: Sequence[httpx.Request]) -> list[int | None]:
    """The status of each answer, or None if the request should be tried again later."""
    release_connection()
    return asyncio.run(_post_all(requests)) if requests else []


async def _post_all(requests: Sequence[httpx.Request]) -> list[int | None]:
    # A redirect could lead away from the services that we know.
    async with httpx.AsyncClient(follow_redirects=False, limits=httpx.Limits()) as client:
        return await asyncio.gather(*(_post(client, request) for request in requests))


async def _post(client: httpx.AsyncClient, request: httpx.Request) -> int | None:
    # The rest of the address is a secret, so only the host goes in the log or the cache.
    host = request.url.host
    host_rests = f"notices:resting:{host}"
    address_rests = f"notices:resting:{hashlib.sha256(str(request.url).encode()).hexdigest()}"
    if cache.get_many([host_rests, address_rests]):
        return None
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            response = await client.send(request)
    except (httpx.HTTPError, TimeoutError) as error:
        logger.warning("%s did not answer (%s), and will be tried again", host, type(error).__name__)
        cache.set(host_rests, True, REST_SECONDS)
        return None
    if not response.is_success:
        logger.warning("%s answered with status %d", host, response.status_code)
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
        asked = response.headers.get("Retry-After", "")
        seconds = int(asked) if asked.isdecimal() else 0
        cache.set(address_rests, True, min(max(seconds, REST_SECONDS), LONGEST_REST_SECONDS))
        return None
    return response.status_code
