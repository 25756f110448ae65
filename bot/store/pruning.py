"""Deleting what is no longer kept. Each step is small, and tells whether there may be more."""

import sqlite3
from bisect import bisect_left
from collections.abc import Iterable

from bot.state.calls import Posted
from bot.state.retention import (
    CARD_DAYS,
    CARD_ENTRIES,
    DAY_SECONDS,
    DEPARTED_DAYS,
    RECEIPT_DAYS,
    UPLOAD_SECONDS,
)
from bot.state.uploads import Upload
from rules.record import fleeting_kinds

ROWS_A_STEP = 200

# The server of campaigns that nobody can reach any more, while their rows are being deleted.
_NOWHERE = ""
_DISCORD_EPOCH_MS = 1_420_070_400_000
# As `Table.new_key` makes them. A fleeting record with any other key has no known age.
_ENTRY_KEY = "[0-9]" * 8 + ".*"


def servers(connection: sqlite3.Connection) -> list[str]:
    """List the Discord servers that have campaigns, which leaves out DMs and the terminal."""
    rows = connection.execute("SELECT DISTINCT server FROM campaigns WHERE server GLOB '[0-9]*'")
    return [server for (server,) in rows]


def note_departures(connection: sqlite3.Connection, gone: Iterable[str], now: int) -> int:
    """Start the clock for servers that the bot has left, and count those for which that is new."""
    rows = [(server, now) for server in gone]
    return connection.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", rows).rowcount


def note_returns(connection: sqlite3.Connection, back: Iterable[str]) -> None:
    """Stop the clock for servers that the bot is in."""
    connection.executemany("DELETE FROM departures WHERE server = ?", [(it,) for it in back])


def long_departed(connection: sqlite3.Connection, now: int) -> list[str]:
    """List the servers whose time is up."""
    rows = connection.execute(
        "SELECT server FROM departures WHERE time <= ?", (now - DEPARTED_DAYS * DAY_SECONDS,)
    )
    return [server for (server,) in rows]


def abandon(connection: sqlite3.Connection, server: str) -> None:
    """Cut a server's campaigns loose at once, so that it never meets one half deleted."""
    connection.execute(
        "UPDATE campaigns SET server = ?, name = '' WHERE server = ?", (_NOWHERE, server)
    )
    connection.execute("DELETE FROM channels WHERE server = ?", (server,))
    note_returns(connection, [server])


def prune_abandoned(connection: sqlite3.Connection) -> bool:
    """Delete some rows of a campaign that was cut loose, and at last the campaign."""
    found = connection.execute(
        "SELECT id FROM campaigns WHERE server = ? LIMIT 1", (_NOWHERE,)
    ).fetchone()
    if found is None:
        return False
    if not (
        _delete(connection, "records", "rowid", "campaign = ?", *found)
        or _delete(connection, "log", "campaign, number", "campaign = ?", *found)
    ):
        connection.execute("DELETE FROM campaigns WHERE id = ?", found)
    return True


def prune_receipts(connection: sqlite3.Connection, now: int) -> bool:
    """Delete some receipts of interactions that Discord can no longer repeat."""
    oldest_id = ((now - RECEIPT_DAYS * DAY_SECONDS) * 1000 - _DISCORD_EPOCH_MS) << 22
    return _delete(connection, "receipts", "interaction", "interaction < ?", oldest_id)


def campaign_after(connection: sqlite3.Connection, campaign: int) -> int | None:
    """Find the next campaign by id."""
    row = connection.execute("SELECT min(id) FROM campaigns WHERE id > ?", (campaign,)).fetchone()
    return None if row[0] is None else int(row[0])


def prune_uploads(connection: sqlite3.Connection, campaign: int, now: int) -> bool:
    """Delete some files whose previews were never answered."""
    where, oldest = "campaign = ? AND kind = ? AND key < ?", Upload.key_at(now - UPLOAD_SECONDS)
    return _delete(connection, "records", "rowid", where, campaign, Upload.kind, oldest)


def prune_cards(connection: sqlite3.Connection, campaign: int, now: int) -> bool:
    """Delete some cards and fleeting records that are both old and far back in the log."""
    oldest, newest = connection.execute(
        "SELECT (SELECT min(number) FROM log WHERE campaign = :id),"
        " (SELECT max(number) FROM log WHERE campaign = :id)",
        {"id": campaign},
    ).fetchone()
    if newest is None or newest - CARD_ENTRIES < oldest:
        return False

    def time_of(number: int) -> int:
        query = "SELECT time FROM log WHERE campaign = ? AND number >= ? ORDER BY number LIMIT 1"
        return int(connection.execute(query, (campaign, number)).fetchone()[0])

    far_back = range(oldest, newest - CARD_ENTRIES + 1)
    long_ago = now - CARD_DAYS * DAY_SECONDS
    old_entries = bisect_left(far_back, long_ago, key=time_of)
    if not old_entries:
        return False
    last = far_back[old_entries - 1]
    bounds = dict.fromkeys(fleeting_kinds(), (f"{last + 1:08d}", _ENTRY_KEY))
    # A card is made just before its entry, so the last old entry's own card waits for the next.
    bounds[Posted.kind] = (f"{time_of(last) * 1000:011x}", "*")
    where = "campaign = ? AND kind = ? AND key < ? AND key GLOB ?"
    return any(
        _delete(connection, "records", "rowid", where, campaign, kind, *bound)
        for kind, bound in bounds.items()
    )


def _delete(
    connection: sqlite3.Connection, table: str, key: str, where: str, *values: object
) -> bool:
    some = f"SELECT {key} FROM {table} WHERE {where} LIMIT {ROWS_A_STEP}"
    return connection.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", values).rowcount > 0
