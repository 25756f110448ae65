"""/fortune show: a character's points, with every spend and gain a tap away."""

from bot.cards.card import Card, dotted
from bot.commands.declare import Group
from bot.commands.fortune.paying import can_spend, spent_by
from bot.commands.sheets import CharacterName, need_sheet, sheet_shows
from bot.state.calls import Button, Choice, Menu, call
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import counted
from rules.twod20.fortune import GAINS, SET_FACE, Gain, Spend, price

fortune = Group("fortune", "A hero's Fortune or Determination")

_SPENDS: dict[Spend, str] = {
    "set a die": f"Set a die of the next test to {SET_FACE}",
    "reroll": "Reroll the last test",
    "extra action": "Take an extra major action",
    "get up": "Stop being Defeated",
    "create trait": "Create a trait for the scene",
    "borrow talent": "Borrow a talent for the scene",
}
_GAINS: dict[Gain, str] = {
    "fail on purpose": "Fail a test on purpose",
    "trait complication": "Take a Complication from your own trait",
    "give in to value": "Give in to a Value, with a Complication",
    "cross out value": "Cross out a Value",
}


@fortune.command("show")
def show(table: Table, character: CharacterName = "") -> Card:
    """Show a character's points, with the ways to spend and gain them."""
    return fortune_card(table, need_sheet(table, character))


def fortune_card(table: Table, sheet: Sheet, title: str = "") -> Card:
    """Draw a character's points under what was just done with them."""
    edition = table.edition
    points, cost = edition.points, price(sheet, edition)
    held = f"{sheet.name} has {sheet.fortune} {points.name}, of at most {points.cap}"
    if sheet.is_npc:
        limit = {"minor": "never", "notable": "once a scene", "major": "once a round"}[sheet.tier]
        held = f"{sheet.name} pays {cost} in place of {points.name}: {limit}"
    card = Card(title or held, [held if title else "", _bought(table, sheet)], shows_pools=True)
    card.subject = call("fortune show", character=sheet.key)
    card.facts["fortune"] = sheet.fortune
    if edition.fortune == "determination" and not sheet.is_npc:
        card.lines.append(dotted("Spend it only when a Value helps", *sheet.values)[:600])
    spends = [Choice(label, use) for use, label in _SPENDS.items()]
    spend = call("fortune spend", character=sheet.key)
    card.controls.append(Menu(f"Spend {cost}", spend, "use", spends))
    if not sheet.is_npc:
        gains = [Choice(_GAINS[way], way) for way in GAINS[edition.fortune]]
        gain = call("fortune gain", character=sheet.key)
        card.controls.append(Menu(f"Gain 1 {points.name}", gain, "way", gains))
    return card


def menu_button(table: Table, sheet: Sheet) -> list[Button]:
    """Offer the way to this card, for anyone but a Minor NPC."""
    button = Button(table.edition.points.name, call("fortune show", character=sheet.key))
    return [] if sheet.tier == "minor" else [button]


@sheet_shows.listen
def add_to_sheet(table: Table, sheet: Sheet, card: Card) -> None:
    """Show on a sheet what its Fortune has bought."""
    card.lines.append(_bought(table, sheet))
    if sheet.health.defeated and not sheet.health.is_gone and can_spend(table, sheet):
        get_up = call("fortune spend", use="get up", character=sheet.key)
        card.controls.append(Button(f"Get up: {price(sheet, table.edition)}", get_up))
    card.controls += menu_button(table, sheet)


def _bought(table: Table, sheet: Sheet) -> str:
    spent = spent_by(table, sheet)
    return dotted(
        spent.set_dice and f"Next test: {counted(spent.set_dice, 'die', 'dice')} set to {SET_FACE}",
        spent.borrowed_talents and f"Borrowed: {', '.join(spent.borrowed_talents)}"[:240],
    )
