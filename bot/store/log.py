"""One campaign's log and undo stack."""

import sqlite3
from functools import cached_property

import msgspec

from bot.state.history import LOG_ENTRIES_KEPT, UNDO_DEPTH, Change, Entry

_COLUMNS = "number, time, member, member_name, command, text, dice, secret, undone"


class Log:
    """Every query goes by the primary key, so a long history costs no more than a short one."""

    def __init__(self, connection: sqlite3.Connection, campaign: int) -> None:
        self._connection = connection
        self._campaign = campaign

    @cached_property
    def _tops(self) -> tuple[int, int]:
        entry, change = self._connection.execute(
            "SELECT (SELECT max(number) FROM log WHERE campaign = ?),"
            " (SELECT max(place) FROM changes WHERE campaign = ?)",
            (self._campaign, self._campaign),
        ).fetchone()
        return entry or 0, change or 0

    @property
    def next_number(self) -> int:
        """Give the number of the entry that this command will make. It is never used twice."""
        return self._tops[0] + 1

    def append(self, entry: Entry) -> None:
        """Add an entry, and drop the oldest past the limit."""
        # Python's sqlite3 looks for an adapter for a bool, and binds an int at once.
        *head, dice, secret, undone = msgspec.structs.astuple(entry)
        self._connection.execute(
            "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (self._campaign, *head, " ".join(map(str, dice)), int(secret), int(undone)),
        )
        if entry.number > LOG_ENTRIES_KEPT:
            self._connection.execute(
                "DELETE FROM log WHERE campaign = ? AND number <= ?",
                (self._campaign, entry.number - LOG_ENTRIES_KEPT),
            )

    def entries(self, newest: int, count: int) -> list[Entry]:
        """Read entries backwards from a number."""
        rows = self._connection.execute(
            f"SELECT {_COLUMNS} FROM log WHERE campaign = ? AND number <= ?"
            " ORDER BY number DESC LIMIT ?",
            (self._campaign, newest, count),
        )
        return [
            Entry(number, time, member, name, command, text, _faces(dice), secret > 0, undone > 0)
            for number, time, member, name, command, text, dice, secret, undone in rows
        ]

    def push_change(self, change: Change) -> None:
        """Put a change on the undo stack, and drop the one that is now too deep."""
        place = self._tops[1] + 1
        self._connection.execute(
            "INSERT INTO changes VALUES (?, ?, ?)",
            (self._campaign, place, msgspec.json.encode(change).decode()),
        )
        if place > UNDO_DEPTH:
            self._connection.execute(
                "DELETE FROM changes WHERE campaign = ? AND place <= ?",
                (self._campaign, place - UNDO_DEPTH),
            )

    def pop_change(self) -> Change | None:
        """Take the newest change off the stack, and mark its entry as undone."""
        top = (self._campaign, self._tops[1])
        where = "FROM changes WHERE campaign = ? AND place = ?"
        row = self._connection.execute(f"SELECT data {where}", top).fetchone()
        if row is None:
            return None
        change = msgspec.json.decode(row[0], type=Change)
        self._connection.execute(f"DELETE {where}", top)
        self._connection.execute(
            "UPDATE log SET undone = 1 WHERE campaign = ? AND number = ?",
            (self._campaign, change.entry),
        )
        return change


def _faces(dice: str) -> list[int]:
    return [int(face) for face in dice.split()]
