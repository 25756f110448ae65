"""The one path by which every front end reads and changes campaigns."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random, SystemRandom
from typing import TypeVar

from bot.commands.catalogue import catalogue
from bot.commands.options import clean
from bot.dispatch import dispatch, standing_facts
from bot.exchange import Reply, Request, refused
from bot.state.calls import Choice, Form, Posted
from bot.state.people import Seat
from bot.store.campaigns import Campaigns
from bot.store.database import Database, Job
from bot.table import Table
from rules.dice.source import Dice
from rules.refusal import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)

_STORAGE_TROUBLE = {
    sqlite3.SQLITE_BUSY: "The database is locked by another program. Try again in a moment.",
    sqlite3.SQLITE_FULL: "The bot's disk is full. Ask whoever hosts it to free some space.",
    sqlite3.SQLITE_READONLY: "The bot cannot write to its database. Tell whoever hosts it.",
    sqlite3.SQLITE_IOERR: "The bot's disk failed or is full. Tell whoever hosts it.",
    sqlite3.SQLITE_CORRUPT: "The database is damaged. Ask whoever hosts it to restore a backup.",
}
_CARDS_ON_SCREEN = 500


class Runner:
    """Commits each request before it gives the reply."""

    def __init__(self, database: Database, chance: Random | None = None) -> None:
        self.database = database
        self._chance = chance or SystemRandom()
        # One thread of its own: more would only take turns at the interpreter with the event loop,
        # and a queue of slow parts must not keep pictures waiting for the loop's threads.
        self._slow_parts = ThreadPoolExecutor(1, "slow-part")

    @classmethod
    async def open(cls, path: Path, chance: Random | None = None) -> "Runner":
        """Open a database to play on."""
        catalogue()
        return cls(await Database.open(path), chance)

    async def close(self) -> None:
        """Finish what was asked, and close the database."""
        await self.database.close()
        self._slow_parts.shutdown(wait=False)

    async def run(self, request: Request) -> Reply:
        """Carry out a request. Whatever goes wrong becomes a private reply, and changes nothing."""
        try:
            reply = await self._commit(lambda db: dispatch(db, request, self._chance))
            for shown in (reply.edit, reply.post):
                if shown and shown.card.slow_part:
                    await asyncio.wrap_future(self._slow_parts.submit(shown.card.finish))
            return reply
        except Refusal as refusal:
            return refused(str(refusal))
        except Exception as error:
            return report_bug(error, "Nothing was changed.")

    async def suggest(
        self, seat: Seat, name: str, option: str, typed: str, others: Mapping[str, object]
    ) -> list[Choice]:
        """Autocomplete an option of a command."""
        command = catalogue()[name]
        suggest = command.parameters[option].option.suggest
        if suggest is None:
            return []

        def choices(table: Table) -> list[Choice]:
            command.admit(table)
            table.typed = others
            found = suggest(table, clean(typed))
            return [it if isinstance(it, Choice) else Choice(it, it) for it in found]

        try:
            return await self.look(seat, choices)
        except Refusal:
            return []
        except Exception:
            log.exception("Could not autocomplete %s of /%s", option, name)
            return []

    async def facts(self, seat: Seat) -> dict[str, object]:
        """Give the facts that every reply at this seat carries."""
        return await self.look(seat, standing_facts)

    async def cards_in_view(self, seat: Seat) -> list[Posted]:
        """List each message's present card, newest first, as far as this member sees them."""
        newest = await self.look(seat, lambda it: it.records.newest(Posted, _CARDS_ON_SCREEN))
        messages: dict[str, Posted] = {}
        for posted in newest:
            is_form = any(isinstance(control, Form) for control in posted.controls)
            if not is_form and posted.viewer in ("", seat.member.id):
                messages.setdefault(posted.message, posted)
        return list(messages.values())

    async def look(self, seat: Seat, read: Callable[[Table], T]) -> T:
        """Read from a seat's campaign. Nothing that `read` changes is saved."""
        return await self._commit(lambda db: read(Table(Campaigns(db, seat), seat, Dice())))

    async def _commit(self, job: Job[T]) -> T:
        """Run a job, and turn trouble with the disk or the lock into a refusal."""
        try:
            return await self.database.run(job)
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code not in _STORAGE_TROUBLE:
                raise
            log.error("The database refused a command: %s", error)
            raise Refusal(f"Nothing was changed. {_STORAGE_TROUBLE[code]}") from error


def report_bug(error: BaseException, outcome: str) -> Reply:
    """Log an error under a reference number, and give the member the same number."""
    reference = secrets.token_hex(4).upper()
    log.error("Bug %s", reference, exc_info=error)
    return refused(
        f"The bot hit a bug. {outcome} Give whoever hosts it the reference {reference}.", bug=True
    )
