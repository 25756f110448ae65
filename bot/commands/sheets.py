"""Finding the character that a command is about."""

from typing import Annotated

from bot.commands.options import Option, names_of
from bot.state.people import Member
from bot.state.sheets import ActiveSheet, Sheet
from bot.table import Table

CharacterName = Annotated[
    str, Option("Which character. Your active one unless you say", suggest=names_of(Sheet))
]


def active_sheet(table: Table, member: Member | None = None) -> Sheet | None:
    """Give a member's active character, by default of the one who acts."""
    active = table.records.get(ActiveSheet, (member or table.member).id)
    return table.records.get(Sheet, active.character) if active else None


def find_sheet(table: Table, name: str) -> Sheet:
    """Find a character by its typed name, or by its key from a button."""
    return table.records.get(Sheet, name) or table.records.find(Sheet, name, "character")


def own_sheet(table: Table, name: str = "") -> Sheet | None:
    """Give the named character if the member may play it, or with no name their active one."""
    if not name:
        return active_sheet(table)
    sheet = find_sheet(table, name)
    table.need_owner(sheet.owner, f"act for {sheet.name}")
    return sheet


def is_hidden(table: Table, sheet: Sheet) -> bool:
    """Tell whether public cards must leave out a character's numbers."""
    return sheet.is_npc and not sheet.shown and not table.edition.npc_numbers_public
