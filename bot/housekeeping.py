"""Erasing and pruning in the background, in steps so small that play never waits for long."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from functools import partial

from bot.store import pruning
from bot.store.database import Database, Job
from bot.store.erasure import erase_next

log = logging.getLogger(__name__)

_ROUND_SECONDS = 60
_PRUNE_EVERY_SECONDS = 6 * 60 * 60
# After each step, rest this many times as long as it took. Under load a step takes longer, so
# housekeeping slows down by itself, and another process always finds the lock free in between.
_REST = 4


async def keep_house(database: Database, is_gone: Callable[[str], bool], *, sweeps: bool) -> None:
    """Run until cancelled. Of several processes each minds its own servers, and one `sweeps`."""
    async with asyncio.TaskGroup() as chores:
        chores.create_task(_every(_ROUND_SECONDS, lambda: delete_departed(database, is_gone)))
        if sweeps:
            chores.create_task(_every(_ROUND_SECONDS, lambda: finish_erasures(database)))
            chores.create_task(_every(_PRUNE_EVERY_SECONDS, lambda: prune(database)))


async def delete_departed(database: Database, is_gone: Callable[[str], bool]) -> None:
    """Delete the campaigns of servers that removed the bot long enough ago."""
    for server in await database.run(partial(pruning.long_departed, now=int(time.time()))):
        if is_gone(server):
            log.info("Deleting the campaigns of server %s, which removed the bot", server)
            await database.run(partial(pruning.abandon, server=server))
    await _in_steps(database, pruning.prune_abandoned)


async def finish_erasures(database: Database) -> None:
    """Erase members from the servers and DMs other than the one in which they asked."""
    await _in_steps(database, erase_next)


async def prune(database: Database) -> None:
    """Delete old receipts, and every campaign's old uploads, cards and the cards' records."""
    now = int(time.time())
    await _in_steps(database, partial(pruning.prune_receipts, now=now))
    campaign = 0
    while following := await database.run(partial(pruning.campaign_after, campaign=campaign)):
        campaign = following
        for step in (pruning.prune_uploads, pruning.prune_cards):
            await _in_steps(database, partial(step, campaign=campaign, now=now))


async def _in_steps(database: Database, step: Job[bool]) -> None:
    more = True
    while more:
        started = time.monotonic()
        more = await database.run(step)
        await asyncio.sleep(_REST * (time.monotonic() - started))


async def _every(seconds: int, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await chore()
        except sqlite3.OperationalError as error:
            log.warning("Housekeeping stopped, and will try again: %s", error)
        except Exception:
            log.exception("Housekeeping hit a bug, and will try again")
        await asyncio.sleep(seconds)
