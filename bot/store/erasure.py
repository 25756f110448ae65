"""Erasing a member from a campaign, whatever kinds of record it holds.

The campaign must stay playable and undoable for the others. So what is only the member's goes,
and in the rest a stand-in, which nobody can act as, takes their place.
"""

import re
import secrets
import sqlite3
from typing import Any

import msgspec

from bot.state.calls import Posted
from bot.state.history import Before
from bot.state.people import Seat
from bot.store.records import Records
from rules.record import fleeting_kinds

STAND_IN_NAME = "A former member"
_STAND_IN_ID = "erased-"
ERASED_TEXT = "erased on request"

# As `Table.new_key` makes them.
_RECORD_KEY = re.compile(r'"(\d{8}\.\d+)"')


def erase(connection: sqlite3.Connection, campaign: int, member: str) -> None:
    """Erase a member from one campaign's records, cards, log and undo history."""
    _Erasure(connection, campaign, member).carry_out()


def is_stand_in(member: str) -> bool:
    """Tell whether an id stands for a member who was erased."""
    return member.startswith(_STAND_IN_ID)


def erase_elsewhere_later(connection: sqlite3.Connection, seat: Seat) -> bool:
    """Leave other servers and DMs to housekeeping, since searching them all would hold up play."""
    (newest,) = connection.execute(
        "SELECT max(id) FROM campaigns WHERE server != ?", (seat.server,)
    ).fetchone()
    # A member of the terminal table exists nowhere else.
    if newest is None or not seat.member.id.isdecimal():
        return False
    connection.execute(
        "INSERT OR REPLACE INTO erasures VALUES (?, ?, ?)", (seat.member.id, seat.server, newest)
    )
    return True


def erase_next(connection: sqlite3.Connection) -> bool:
    """Take a waiting erasure one campaign further, and tell whether there was one."""
    waiting = connection.execute("SELECT member, server, campaign FROM erasures LIMIT 1").fetchone()
    if waiting is None:
        return False
    member, server, reached = waiting
    found = connection.execute(
        "SELECT id FROM campaigns WHERE id <= ? AND server != ? ORDER BY id DESC LIMIT 1",
        (reached, server),
    ).fetchone()
    if found is None:
        connection.execute("DELETE FROM erasures WHERE member = ?", (member,))
    else:
        erase(connection, found[0], member)
        connection.execute(
            "UPDATE erasures SET campaign = ? WHERE member = ?", (found[0] - 1, member)
        )
    return True


class _Erasure:
    def __init__(self, connection: sqlite3.Connection, campaign: int, member: str) -> None:
        self._connection = connection
        self._campaign = campaign
        self._member = member
        self._stand_in = f"{_STAND_IN_ID}{secrets.token_hex(4)}"
        # The id as a whole string, or as one part of a key or a menu's value. What may come
        # before it is checked afterwards, since a pattern that starts with plain text is quicker.
        id = re.escape(member)
        self._id = re.compile(rf'{id}(?<![^":/|,.]{id})(?![^":/|,])')
        self._fleeting = fleeting_kinds()
        self._names: set[str] = set()
        # The keys of the member's fleeting records, whose cards go with them.
        self._keys: set[str] = set()

    def carry_out(self) -> None:
        records = self._records_with(self._member)
        changes = [
            (place, msgspec.json.decode(data))
            for place, data in self._run("SELECT place, data FROM changes WHERE campaign = :id")
        ]
        earlier = [row for _, change in changes for row in change["before"]]
        self._learn_names([*records, *earlier])
        self._keys = {
            key for kind, key, data in (*records, *earlier) if self._is_theirs(kind, data)
        }
        records += self._cards_of_their_records()
        records += [row for name in self._names for row in self._records_with(name)]
        Records(self._connection, self._campaign).restore(
            new for row in dict.fromkeys(records) if (new := self._row(*row)) != row
        )
        for place, change in changes:
            self._rewrite_change(place, change)
        self._rewrite_log()

    def _run(self, sql: str, **values: object) -> list[Any]:
        known = {"id": self._campaign, "member": self._member}
        return self._connection.execute(sql, known | values).fetchall()

    def _records_with(self, text: str) -> list[Before]:
        return self._run(
            "SELECT kind, key, data FROM records WHERE campaign = :id AND instr(data, :text)",
            text=_json(text)[1:-1],
        )

    def _cards_of_their_records(self) -> list[Before]:
        if not self._keys:
            return []
        cards = self._connection.execute(
            "SELECT kind, key, data FROM records WHERE campaign = ? AND kind = ?",
            (self._campaign, Posted.kind),
        )
        return [row for row in cards if self._shows_their_record(row[2])]

    def _shows_their_record(self, data: str) -> bool:
        return not self._keys.isdisjoint(_RECORD_KEY.findall(data))

    def _is_theirs(self, kind: str, data: str | None) -> bool:
        """Tell a roll or a card of theirs, which holds their words too and so goes whole."""
        if data is None or kind not in self._fleeting:
            return False
        # Searched as text, since decoding thousands of rolls would hold up play.
        return bool(self._id.search(data)) or (
            kind == Posted.kind and self._shows_their_record(data)
        )

    def _learn_names(self, rows: list[Before]) -> None:
        """Collect every name under which the campaign has known the member."""
        logged = "SELECT DISTINCT member_name FROM log WHERE campaign = :id AND member = :member"
        self._names = {name for (name,) in self._run(logged)}
        member = re.compile(rf'"id":{re.escape(_json(self._member))},"name":("(?:[^"\\]|\\.)*")')
        written = {name for _, _, data in rows for name in member.findall(data or "")}
        self._names |= {msgspec.json.decode(name) for name in written}
        self._names.discard("")

    def _renamed(self, value: dict[str, Any]) -> dict[str, Any]:
        """Replace the name beside the member's id: `name` by `id`, or `player_name` by `player`."""
        ids = (key for key, it in value.items() if it == self._member)
        names = ("name" if key == "id" else f"{key}_name" for key in ids)
        return value | {key: STAND_IN_NAME for key in names if key in value}

    def _row(self, kind: str, key: str, data: str | None) -> Before:
        if data is None or self._id.search(key) or self._is_theirs(kind, data):
            return kind, key, None
        old = msgspec.json.decode(data)
        new = self._without_id(self._relabelled(old) if kind in self._fleeting else old)
        return kind, key, data if new == old else _json(new)

    def _without_id(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._id.sub(self._stand_in, value)
        if isinstance(value, list):
            return [self._without_id(it) for it in value]
        if isinstance(value, dict):
            named = self._renamed(value)
            return {self._without_id(key): self._without_id(it) for key, it in named.items()}
        return value

    def _relabelled(self, value: Any) -> Any:
        """Take the names out of labels. Elsewhere, the same word may be one of the game's."""
        if isinstance(value, list):
            return [self._relabelled(it) for it in value]
        if not isinstance(value, dict):
            return value
        return {
            key: self._unnamed(it) if key == "label" and type(it) is str else self._relabelled(it)
            for key, it in value.items()
        }

    def _unnamed(self, text: str) -> str:
        if not self._names:
            return text
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", STAND_IN_NAME, text)

    def _rewrite_change(self, place: int, change: dict[str, Any]) -> None:
        before = [list(self._row(*row)) for row in change["before"] if not self._id.search(row[1])]
        reopens = change["reopens"]
        is_theirs = self._without_id(reopens) != reopens
        new = change | {"before": before, "reopens": None if is_theirs else reopens}
        if new != change:
            self._run(
                "UPDATE changes SET data = :data WHERE campaign = :id AND place = :place",
                data=_json(new),
                place=place,
            )

    def _rewrite_log(self) -> None:
        self._run(
            "UPDATE log SET member = :stand_in, member_name = :name, text = :text"
            " WHERE campaign = :id AND member = :member",
            stand_in=self._stand_in,
            name=STAND_IN_NAME,
            text=ERASED_TEXT,
        )
        naming = "SELECT number, text FROM log WHERE campaign = :id AND instr(text, :name)"
        entries = dict(row for name in self._names for row in self._run(naming, name=name))
        for number, text in entries.items():
            self._run(
                "UPDATE log SET text = :text WHERE campaign = :id AND number = :number",
                text=self._unnamed(text),
                number=number,
            )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
