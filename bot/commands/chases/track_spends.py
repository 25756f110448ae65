"""What the winner of an exchange can buy."""

from typing import Literal

from bot.cards.card import Card
from bot.cards.challenge import challenge_menu
from bot.commands.chases.exchanges import pending_win, win_in
from bot.commands.declare import action
from bot.commands.rolls.spending import spend_button, spend_on
from bot.commands.rolls.stakes import roll_card, roll_offers
from bot.state.calls import Button, Menu, call
from bot.state.chases import Exchange
from bot.state.rolls import Roll
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.challenge import reroll_challenge
from rules.twod20.pools import Pay

Boost = Literal["Bonus Pace", "Evasion", "Create Hindrance"]

_PRICE = 1
_EFFECTS: dict[Boost, str] = {
    "Bonus Pace": "+1",
    "Evasion": "-2 Resistance",
    "Create Hindrance": "+1 their Resistance",
}


@roll_offers.listen
def _offer_spends(table: Table, roll: Roll, panel: str, controls: list[Button | Menu]) -> None:
    if roll.stake != "pursuit" or panel != "spend":
        return
    win = win_in(table, table.records.need(Exchange, roll.stake_key))
    if win is None:
        return
    boost = call("track.boost", roll=roll.key)
    controls[:] = [
        spend_button(table, roll, f"{name} ({effect})", boost.with_options(boost=name), _PRICE)
        for name, effect in _EFFECTS.items()
        if name != "Evasion" or win.resistance
    ]
    if not win.effort.rerolled:
        reroll = call("track.reroll", roll=roll.key)
        priced = spend_button(table, roll, "Reroll Pursuit", reroll, _PRICE)
        controls.append(challenge_menu(priced.label, priced.call, win.effort.faces, table.edition))


@action("track.boost")
def boost(table: Table, roll: str, boost: Boost, pay: Pay = "momentum") -> Card:
    """Buy Pace, a way past Resistance, or Resistance for the other side."""
    win = pending_win(table, roll)
    spend_on(table, win.roll, _PRICE, pay, boost)
    win.effort.bonus_pace += boost == "Bonus Pace"
    win.effort.evasion += boost == "Evasion"
    win.effort.hindrance += boost == "Create Hindrance"
    return roll_card(table, win.roll)


@action("track.reroll")
def reroll(table: Table, roll: str, dice: list[int], pay: Pay = "momentum") -> Card:
    """Buy a reroll of the chosen challenge dice."""
    win = pending_win(table, roll)
    if win.effort.rerolled:
        raise Refusal("Those dice have been rerolled once already. Apply them, or buy Bonus Pace.")
    spend_on(table, win.roll, _PRICE, pay, "Reroll Pursuit")
    reroll_challenge(win.effort.faces, dice, table.dice)
    win.effort.rerolled = True
    return roll_card(table, win.roll)
