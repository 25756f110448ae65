"""Changing an attack once it is rolled: free rerolls, and the toggles."""

from bot.cards.attacks import toggle_label
from bot.cards.card import Card
from bot.commands.attacks.drawing import free_reroll, workings_of
from bot.commands.attacks.resolving import open_attack
from bot.commands.damage.reckoning import reckon
from bot.commands.declare import action
from bot.commands.rolls.more_dice import reroll_dice
from bot.commands.rolls.stakes import need_unlocked, own_roll, remark, settle
from bot.state.attacks import Toggle
from bot.state.damage import Preview
from bot.state.rolls import Roll, Term
from bot.state.sheets import Sheet
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.challenge import roll_challenge
from rules.twod20.combat.attack import Workings
from rules.twod20.effects import combined


@action("attack.reroll")
def reroll(table: Table, roll: str) -> Card:
    """Reroll the worst die, as Aim, a steady grip or Parrying allows."""
    side = own_roll(table, roll, "reroll it")
    need_unlocked(side)
    attack = open_attack(table, side.stake_key)
    free = free_reroll(table, attack, side)
    if free is None:
        raise Refusal("No free reroll is left on that test. See the newest card.")
    attack.rerolled.append(free[0])
    reroll_dice(table, side, [free[1]])
    return settle(table, side)


@action("attack.toggle")
def toggle(table: Table, attack: str, name: Toggle, on: bool) -> Card:
    """Correct a fact of the fiction, and keep the dice."""
    changed = open_attack(table, attack)
    roll = own_roll(table, changed.roll, "change this attack")
    need_unlocked(roll)
    attacker = table.records.need(Sheet, changed.plan.character)
    before = workings_of(changed, attacker)
    setattr(changed.situation, name, on)
    after = workings_of(changed, attacker)
    if changed.plan.difficulty is None:
        _swap_terms(roll, before, after)
    if preview := table.records.get(Preview, roll.key):
        _swap_damage(table, preview, before, after)
        for hit in preview.hits:
            hit.aware = not changed.situation.unaware
        reckon(table, preview)
    roll.remarks = [it for it in roll.remarks if not it.startswith(f"{name.title()}:")]
    remark(table, roll, f"{toggle_label(name, changed.situation)}, after the roll")
    return settle(table, roll)


def _swap_terms(roll: Roll, before: Workings, after: Workings) -> None:
    """Change only the terms that differ, so that what the GM or a trait added stays."""
    gone = before.terms.keys() - after.terms.keys()
    new = [Term(*term) for term in after.terms.items() if term[0] not in before.terms]
    roll.terms = [term for term in roll.terms if term.reason not in gone] + new


def _swap_damage(table: Table, preview: Preview, before: Workings, after: Workings) -> None:
    """Add or set aside dice. Those set aside come back as they were, so nothing is rerolled."""
    blow, aside = preview.blows[0], preview.dice.setdefault("set aside", [])
    for _ in range(after.dice - before.dice):
        blow.faces += [aside.pop()] if aside else roll_challenge(1, table.dice)
    for _ in range(min(before.dice - after.dice, len(blow.faces))):
        aside.append(blow.faces.pop())
    lost = before.blow.effects.keys() - after.blow.effects.keys()
    kept = {effect: rating for effect, rating in blow.effects.items() if effect not in lost}
    gained = {it: n for it, n in after.blow.effects.items() if it not in before.blow.effects}
    blow.effects = combined(kept, gained)
