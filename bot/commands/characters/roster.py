"""Adding characters to a campaign, and choosing a member's active one."""

import re

from bot.commands.sheets import sheet_made
from bot.state.people import Member
from bot.state.sheets import ActiveSheet, Sheet
from bot.table import Table
from rules.names import fold
from rules.refusal import Refusal

MOST_CHARACTERS = 500


def need_room(table: Table, more: int) -> None:
    """Refuse to grow a campaign past its limit."""
    held = len(table.records.names(Sheet))
    if held + more > MOST_CHARACTERS:
        raise Refusal(
            f"A campaign holds at most {MOST_CHARACTERS} characters, and this one has {held}. "
            "Make room with /character delete or /npc clear."
        )


def need_free_name(table: Table, name: str) -> None:
    """Refuse a name that a character already has."""
    if taken := table.records.named(Sheet, name):
        raise Refusal(
            f"There is already a character called {taken.name}. Pick another name, or change "
            "that one with /character edit."
        )


def enrol(table: Table, sheet: Sheet, gear: list[str]) -> Sheet:
    """Store a new character. The caller has checked its name and that there is room."""
    sheet.key = table.new_key()
    sheet.added_by = table.member.id if sheet.is_npc else ""
    table.records.add_new(sheet)
    sheet_made.fire(table, sheet, gear)
    return sheet


def activate(table: Table, sheet: Sheet, member: Member) -> None:
    """Make a character the one that a member's rolls use."""
    table.records.add(ActiveSheet(key=member.id, character=sheet.key))


def numbered_names(table: Table, name: str, count: int) -> list[str]:
    """Name copies "Thug 1", "Thug 2" and so on, after any that the campaign has."""
    pattern = re.compile(re.escape(fold(name)) + r"(\d{1,6})")
    taken = (pattern.fullmatch(fold(it)) for it in table.records.names(Sheet))
    last = max((int(match[1]) for match in taken if match), default=0)
    return [f"{name} {last + copy}" for copy in range(1, count + 1)]
