"""The log, and the changes that /undo can take back."""

from msgspec import Struct

from bot.state.calls import Call

UNDO_DEPTH = 100
LOG_ENTRIES_KEPT = 200_000

# A record's kind, its key, and its JSON before a change, or None where the change made it.
Before = tuple[str, str, str | None]


class Entry(Struct, frozen=True):
    """One line of a campaign's log."""

    number: int
    time: int
    member: str
    member_name: str
    command: str
    text: str
    dice: list[int]
    # Shown only to its member, a named GM and Manage Server.
    secret: bool = False
    undone: bool = False


class Change(Struct, frozen=True):
    """What it takes to undo one entry."""

    entry: int
    before: list[Before]
    # The card on which the change was made, to show again once it is undone.
    reopens: Call | None = None
    organisers_only: bool = False
