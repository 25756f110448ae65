"""Turn order: sides alternate, and each picks someone who has not acted."""

from collections.abc import Container

from rules.refusal import Refusal
from rules.twod20.turns.fight import Combatant, Fight, Side, Turn, other_side


def waiting(fight: Fight, out: Container[str], side: Side | None = None) -> list[Combatant]:
    """List those still to act this round. `out` holds the keys of the defeated."""
    return [
        it
        for it in fight.combatants
        if it.takes_turns and not it.acted and it.key not in out and side in (None, it.side)
    ]


def up_next(fight: Fight, out: Container[str]) -> list[Combatant]:
    """List those who may take the next turn. A side with nobody left passes."""
    return waiting(fight, out, fight.initiative) or waiting(fight, out)


def begin_turn(fight: Fight, taker: Combatant, key: str) -> Turn:
    """Open a turn."""
    fight.turn = Turn(combatant=taker.key, key=key)
    taker.acted = True
    fight.initiative = other_side(taker.side)
    if fight.kept != taker.side:
        fight.kept = None
    return fight.turn


def begin_round(fight: Fight) -> None:
    """Give everyone their turn and their reaction back."""
    fight.round += 1
    for it in fight.combatants:
        it.acted = it.assisted = it.waited = it.reacted = False
        it.majors_taken = 0


def why_not_keep(fight: Fight, side: Side, out: Container[str]) -> str:
    """Say why a side cannot Keep the Initiative, or nothing if it can."""
    if fight.kept == side:
        return "That side has just kept the initiative. An enemy must act before it does so again."
    if fight.initiative == side:
        return "That side has the initiative already. Pick who goes next on /combat board."
    enemies = [it for it in fight.combatants if it.side != side and it.key not in out]
    round_is_over = not waiting(fight, out)
    if not enemies or not (round_is_over or waiting(fight, out, other_side(side))):
        return "No enemy is left to act this round, so that side goes next for nothing."
    if not (round_is_over or waiting(fight, out, side)):
        return "Everyone on that side has acted this round, so nobody could go next."
    return ""


def keep_initiative(fight: Fight, side: Side, out: Container[str]) -> None:
    """Let a side go twice running, or open the next round after closing this one."""
    if reason := why_not_keep(fight, side, out):
        raise Refusal(reason)
    fight.initiative = fight.kept = side
