"""Paying for what a fight sells: from the combatant's last test, and then from the pools."""

from bot.cards.pools import priced_button
from bot.commands.rolls.spending import spend_button, spend_on
from bot.state.calls import Button, Call
from bot.state.rolls import Roll, Unbanked
from bot.state.sheets import Sheet, holder_of
from bot.table import Table
from rules.twod20.pools import Pay
from rules.twod20.turns.fight import Side


def price_button(
    table: Table, side: Side, payer: str, label: str, spend: Call, cost: int
) -> Button:
    """Make a button that names its price. `payer` is a combatant's key, or empty for a side."""
    draw_on(table, payer)
    if roll := _roll_with_momentum(table, payer):
        return spend_button(table, roll, label, spend, cost)
    adversary = side == "adversaries"
    at_hand = 0 if adversary else table.pools.momentum
    return priced_button(label, spend, cost, at_hand, table.edition, adversary=adversary)


def pay_for(table: Table, side: Side, payer: str, what: str, cost: int, pay: Pay) -> None:
    """Take a price, and say what was paid."""
    edition = table.edition
    draw_on(table, payer)
    if roll := _roll_with_momentum(table, payer):
        spend_on(table, roll, cost, pay, what)
        table.notes.append(f"{roll.remarks[-1]}.")
        return
    payment = table.pools.pay(cost, pay, edition, what, adversary=side == "adversaries")
    table.note(f"Paid {payment.describe(edition)} for {what}.")


def draw_on(table: Table, payer: str) -> None:
    """Where Momentum is personal, turn to a combatant's own pool."""
    sheet = table.records.get(Sheet, payer)
    if sheet and not sheet.is_adversary:
        table.holder = holder_of(sheet)


def _roll_with_momentum(table: Table, payer: str) -> Roll | None:
    unbanked = table.records.get(Unbanked, payer) if payer else None
    rolls = (table.records.get(Roll, key) for key in reversed(unbanked.rolls if unbanked else []))
    return next(
        (it for it in rolls if it and not it.secret and it.test.unbanked + it.test.bonus_left), None
    )
