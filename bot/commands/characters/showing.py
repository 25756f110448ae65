"""/character show and use."""

from bot.cards.card import Card
from bot.cards.sheets import glance_card, sheet_card
from bot.commands.characters.groups import WhichCharacter, character
from bot.commands.characters.roster import activate
from bot.commands.sheets import (
    CharacterName,
    find_sheet,
    is_hidden,
    need_sheet,
    sees_numbers,
    sheet_shows,
)
from bot.state.calls import Button, call
from bot.state.sheets import Sheet
from bot.table import Table


def draw_sheet(table: Table, sheet: Sheet, title: str = "") -> Card:
    """Draw as much of a sheet as the member may see, in private if it is a hidden NPC's."""
    if sees_numbers(table, sheet):
        card = sheet_card(sheet, table.edition)
        card.controls.append(Button("Roll a test", call("test", character=sheet.key), "primary"))
        sheet_shows.fire(table, sheet, card)
    else:
        card = glance_card(sheet)
        card.lines.append("The GM has not shown its numbers.")
    if title:
        card.title, card.lines = title, [card.title, *card.lines]
    card.subject = call("character show", name=sheet.key)
    card.private = is_hidden(table, sheet)
    return card


@character.command("show")
def show(table: Table, name: CharacterName = "") -> Card:
    """Show a character's sheet, with buttons to roll from it."""
    return draw_sheet(table, find_sheet(table, name) if name else need_sheet(table))


@character.command("use")
def use(table: Table, name: WhichCharacter) -> Card:
    """Choose the character that your rolls use in this campaign."""
    sheet = need_sheet(table, name)
    activate(table, sheet, table.member)
    return draw_sheet(table, sheet, f"{table.member.name} now plays {sheet.name}")
