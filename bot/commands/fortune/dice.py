"""Fortune on a test: a die set before the roll, and a reroll after it."""

import msgspec

from bot.cards.card import Card
from bot.cards.rolls import reroll_menu
from bot.commands.declare import action
from bot.commands.fortune.menu import menu_button
from bot.commands.fortune.paying import can_spend, charge, spent_by
from bot.commands.rolls.attempts import Attempt, before_roll
from bot.commands.rolls.more_dice import reroll_dice
from bot.commands.rolls.picker import pick, pick_offers
from bot.commands.rolls.stakes import open_roll, own_roll, remark, roll_offers, settle
from bot.commands.sheets import need_sheet
from bot.state.calls import Button, Call, Menu, call
from bot.state.rolls import Roll
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import counted
from rules.refusal import Refusal
from rules.twod20.edition import BASE_DICE
from rules.twod20.fortune import SET_FACE, price

_RECENT_ROLLS = 50


def set_a_die(table: Table, sheet: Sheet) -> None:
    """Set one more die of a character's next test."""
    spent = spent_by(table, sheet)
    if spent.set_dice >= BASE_DICE:
        raise Refusal(f"Both dice of {sheet.name}'s next test are set already. Roll it first.")
    spent.set_dice += 1


@before_roll.listen
def place_set_dice(table: Table, attempt: Attempt) -> None:
    """Put the dice that were paid for into the pool, which they do not enlarge."""
    if attempt.sheet is None:
        return
    spent = spent_by(table, attempt.sheet)
    room = BASE_DICE + attempt.buy + attempt.free - len(attempt.set_faces)
    if count := min(spent.set_dice, room):
        spent.set_dice -= count
        attempt.set_faces += [SET_FACE] * count
        dice = counted(count, "die", "dice")
        attempt.remarks.append(f"{table.edition.points.name} set {dice} to {SET_FACE}")


@pick_offers.listen
def offer_set_die(table: Table, sheet: Sheet, again: Call, card: Card) -> None:
    """Offer to set a die of the test that is about to be rolled."""
    count = spent_by(table, sheet).set_dice
    if count:
        card.lines.append(f"{counted(count, 'die is', 'dice are')} set to {SET_FACE}.")
    if count < BASE_DICE and can_spend(table, sheet):
        label = f"Set a die to {SET_FACE}: {price(sheet, table.edition)}"
        card.controls.append(Button(label, call("fortune.set_die", menus=again)))


@action("fortune.set_die")
def set_die_and_pick(table: Table, menus: Call) -> Card:
    """Pay for a set die, and go back to the test's menus."""
    sheet = need_sheet(table, menus.options["character"])
    table.note(f"{sheet.name} sets a die. {charge(table, sheet)}.")
    set_a_die(table, sheet)
    options = dict(menus.options)
    options["then"] = msgspec.convert(options["then"], Call)
    return pick(table, **options)


@roll_offers.listen
def offer_reroll(table: Table, roll: Roll, panel: str, controls: list[Button | Menu]) -> None:
    """Offer a reroll on a hero's failed test, and otherwise only behind Reroll and More."""
    sheet = table.records.get(Sheet, roll.roller.character) if roll.roller.character else None
    if sheet is None:
        return
    if panel == "more":
        controls += menu_button(table, sheet)
    has_failed = roll.test.score and not (roll.test.reaches_difficulty or roll.test.passed)
    is_urgent = panel == "main" and has_failed and not sheet.is_npc
    if roll.locked or not (is_urgent or panel == "reroll") or not can_spend(table, sheet):
        return
    cost, reroll = price(sheet, table.edition), call("fortune.reroll", roll=roll.key)
    if panel == "reroll":
        own = reroll_menu(roll).choices[: len(roll.test.faces)]
        controls.append(Menu(f"Dice to reroll for {cost}", reroll, "dice", own, many=True))
    controls.append(Button(f"Pay {cost}: reroll all", reroll))


@action("fortune.reroll")
def reroll(table: Table, roll: str, dice: list[int] | None = None) -> Card:
    """Pay to reroll the chosen dice of a test, or all of them."""
    return reroll_with_fortune(table, own_roll(table, roll, "reroll it"), dice)


def reroll_with_fortune(
    table: Table, roll: Roll, places: list[int] | None, *, free: bool = False
) -> Card:
    """Reroll the roller's own dice. Helpers' dice are not part of the pool."""
    paid = charge(table, table.records.need(Sheet, roll.roller.character), free=free)
    remark(table, roll, paid)
    reroll_dice(table, roll, places or list(range(len(roll.test.faces))))
    return settle(table, roll)


def last_roll(table: Table, sheet: Sheet) -> Roll:
    """Load a character's newest test."""
    for roll in table.records.newest(Roll, _RECENT_ROLLS):
        if roll.roller.character == sheet.key:
            return open_roll(table, roll.key)
    raise Refusal(f"{sheet.name} has no recent test to reroll. Press Reroll on the test's card.")
