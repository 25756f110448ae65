"""Passing play on: ending a turn, picking the next, and Keep the Initiative."""

from bot.cards.card import Card
from bot.commands.combat.board import announce, pings_for
from bot.commands.combat.counting import note_lapsed, open_turn
from bot.commands.combat.fights import action_list, need_fight, out_of_action, standing
from bot.commands.combat.group import (
    CombatantName,
    combat,
    find_combatant,
    need_on_side,
    need_player_of,
    plays,
)
from bot.commands.combat.hooks import round_starts, turn_ends
from bot.commands.combat.prices import pay_for
from bot.commands.combat.turn_card import need_turn, turn_card
from bot.commands.damage.previews import awaiting_apply
from bot.commands.declare import action
from bot.table import Table
from rules.names import listed
from rules.refusal import Refusal
from rules.twod20.pools import Pay
from rules.twod20.turns import order
from rules.twod20.turns.fight import Combatant, Fight, Side


@combat.command("next")
def next_turn(table: Table, character: CombatantName = "") -> Card:
    """End the turn, or between turns begin one.

    With no name, it begins your own character's turn, or that of the first who is waiting. The GM
    can name anyone, even out of order.
    """
    fight = need_fight(table)
    named = find_combatant(table, fight, character) if character else None
    if fight.turn:
        need_player_of(table, fight.need(fight.turn.combatant), "end {}'s turn")
        close_turn(table, fight)
        if not named:
            return hand_on(table, fight)
    _recall_damage(table)
    _finish_round(table, fight)
    up = order.up_next(fight, out_of_action(table, fight))
    taker = named or next((it for it in up if plays(table, it)), up[0] if up else None)
    if taker is None:
        table.note("Nobody can take a turn. Add someone with /combat join.")
        return announce(table, fight)
    if taker not in up:
        table.need_gm(f"give {standing(table, taker).name} a turn out of order")
        table.note("The GM gives this turn out of order.")
    need_on_side(table, fight, taker.side, "pick who goes next")
    return _begin(table, fight, taker)


@action("turn.pick")
def pick(table: Table, character: str) -> Card:
    """Begin the turn of one who may go next."""
    fight = need_fight(table)
    taker = fight.need(character)
    if fight.turn:
        name = standing(table, fight.need(fight.turn.combatant)).name
        raise Refusal(f"It is {name}'s turn now, and that must end first. See /combat board.")
    if taker not in order.up_next(fight, out_of_action(table, fight)):
        raise Refusal(f"{standing(table, taker).name} cannot go next now. See /combat board.")
    need_on_side(table, fight, taker.side, "pick who goes next")
    return _begin(table, fight, taker)


@action("turn.end")
def end_turn(table: Table, turn: str) -> Card:
    """End a turn."""
    fight, _, _ = need_turn(table, turn, "end {}'s turn")
    close_turn(table, fight)
    return hand_on(table, fight)


@action("turn.keep")
def end_and_keep(table: Table, turn: str, pay: Pay = "momentum") -> Card:
    """End a turn, and pay for an ally to go next."""
    fight, _, taker = need_turn(table, turn, "end {}'s turn")
    _keep(table, fight, taker.side, taker.key, pay)
    close_turn(table, fight)
    return hand_on(table, fight)


@action("combat.keep")
def keep(table: Table, side: Side, pay: Pay = "momentum") -> Card:
    """Pay between turns for a side to go next."""
    fight = need_fight(table)
    need_on_side(table, fight, side, "keep the initiative")
    if fight.turn:
        raise Refusal("The next turn has begun, so it is too late. The GM can /undo that.")
    _keep(table, fight, side, "", pay)
    return hand_on(table, fight)


def close_turn(table: Table, fight: Fight) -> None:
    """Let what happens at the end of a turn happen."""
    assert fight.turn is not None
    taker = fight.need(fight.turn.combatant)
    table.note(f"{standing(table, taker).name}'s turn ends", shown=False)
    fight.aftermath = ""
    turn_ends.fire(table, fight, taker)
    fight.lapse("turn ends", taker.key)
    fight.turn = None


def hand_on(table: Table, fight: Fight) -> Card:
    """Ask who goes next, unless only one can."""
    _recall_damage(table)
    _finish_round(table, fight)
    up = order.up_next(fight, out_of_action(table, fight))
    return _begin(table, fight, up[0]) if len(up) == 1 else announce(table, fight)


def _recall_damage(table: Table) -> None:
    if names := awaiting_apply(table):
        table.notes.append(f"Damage to {listed(names)} is not applied yet. Its card is still open.")


def _keep(table: Table, fight: Fight, side: Side, payer: str, pay: Pay) -> None:
    order.keep_initiative(fight, side, out_of_action(table, fight))
    price = action_list(table).keep_initiative_price
    pay_for(table, side, payer, "keeping the initiative", price, pay)


def _finish_round(table: Table, fight: Fight) -> None:
    """Begin the next round, if everyone who can has acted in this one."""
    out = out_of_action(table, fight)
    takers = [it for it in fight.combatants if it.takes_turns]
    if order.waiting(fight, out) or not any(it.acted for it in takers):
        return
    for who in takers:
        if who.assisted or not who.acted:
            turn_ends.fire(table, fight, who)
            fight.lapse("turn ends", who.key)
        if not who.acted:
            fight.lapse("next turn", who.key)
    note_lapsed(table, fight.lapse("next round ends"))
    if faded := table.pools.fade(table.edition.momentum_round_loss):
        table.note(f"{table.edition.momentum_name} fades by {faded}.")
    order.begin_round(fight)
    table.note(f"Round {fight.round} begins.")
    round_starts.fire(table, fight)


def _begin(table: Table, fight: Fight, taker: Combatant) -> Card:
    open_turn(table, fight, taker)
    card = turn_card(table, fight)
    card.pings = pings_for(table, [taker])
    return card
