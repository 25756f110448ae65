"""One server's campaigns, and the channels bound to them."""

import sqlite3
from typing import NamedTuple

from bot.state.people import Seat
from bot.store.erasure import erase, erase_elsewhere_later
from bot.store.log import Log
from bot.store.records import Records

DEFAULT_NAME = "Main"


class Campaign(NamedTuple):
    """A campaign's row."""

    id: int
    name: str
    is_default: bool


class Campaigns:
    """Every query here is held to one server, so nothing is shared between servers."""

    def __init__(self, connection: sqlite3.Connection, seat: Seat) -> None:
        self._connection = connection
        self._seat = seat

    def here(self) -> Campaign:
        """Find the channel's campaign, else its parent's, else the default, made if need be."""
        server = self._seat.server
        row = self._connection.execute(
            "SELECT id, name, is_default FROM campaigns WHERE id = coalesce("
            " (SELECT campaign FROM channels WHERE server = ? AND channel = ?),"
            " (SELECT campaign FROM channels WHERE server = ? AND channel = ?),"
            " (SELECT id FROM campaigns WHERE server = ? AND is_default = 1))",
            (server, self._seat.channel, server, self._seat.parent, server),
        ).fetchone()
        return Campaign(*row) if row else self.create(self.free_name(DEFAULT_NAME), default=True)

    def all(self) -> list[Campaign]:
        """List the server's campaigns, oldest first."""
        rows = self._connection.execute(
            "SELECT id, name, is_default FROM campaigns WHERE server = ? ORDER BY id",
            (self._seat.server,),
        )
        return [Campaign(*row) for row in rows]

    def free_name(self, name: str) -> str:
        """Number a name until no campaign has it."""
        taken = {campaign.name.casefold() for campaign in self.all()}
        numbered = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        return next(it for it in numbered if it.casefold() not in taken)

    def create(self, name: str, *, default: bool = False) -> Campaign:
        """Add an empty campaign."""
        cursor = self._connection.execute(
            "INSERT INTO campaigns (server, name, is_default) VALUES (?, ?, ?)",
            (self._seat.server, name, default),
        )
        assert cursor.lastrowid is not None
        return Campaign(cursor.lastrowid, name, default)

    def bind(self, campaign: Campaign) -> None:
        """Make a campaign this channel's."""
        self._connection.execute(
            "INSERT OR REPLACE INTO channels VALUES (?, ?, ?)",
            (self._seat.server, self._seat.channel, campaign.id),
        )

    def is_bound(self) -> bool:
        """Tell whether the channel or its parent has been given a campaign."""
        row = self._connection.execute(
            "SELECT 1 FROM channels WHERE server = ? AND channel IN (?, ?)",
            (self._seat.server, self._seat.channel, self._seat.parent),
        ).fetchone()
        return row is not None

    def delete(self, campaign: Campaign) -> None:
        """Remove a campaign, with its records, log and bindings."""
        self._connection.execute("DELETE FROM campaigns WHERE id = ?", (campaign.id,))

    def erase_member(self) -> bool:
        """Erase the seated member from this server now, and tell whether other places follow."""
        for campaign in self.all():
            erase(self._connection, campaign.id, self._seat.member.id)
        return erase_elsewhere_later(self._connection, self._seat)

    def records(self, campaign: Campaign) -> Records:
        """Open a campaign's records."""
        return Records(self._connection, campaign.id)

    def log(self, campaign: Campaign) -> Log:
        """Open a campaign's log."""
        return Log(self._connection, campaign.id)
