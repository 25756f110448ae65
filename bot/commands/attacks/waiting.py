"""A shot that waits, before any dice, for its target to react."""

from bot.cards.card import Card, dotted
from bot.cards.rolls import difficulty_text
from bot.commands.attacks.resolving import attempt_for, open_attack, roll_attack
from bot.commands.damage.people import Person
from bot.commands.damage.targets import need_target
from bot.commands.declare import action
from bot.state.attacks import Attack
from bot.state.calls import Button, call
from bot.table import Table
from rules.refusal import Refusal


def wait(table: Table, attack: Attack) -> Card:
    """Ask the target to choose, and mention whoever plays them."""
    card, owner = show(table, attack.key), need_target(table, attack.plan.target).owner
    card.pings = [owner] if owner else [] if table.is_gm else list(table.setup.gms)
    return card


@action("attack.shot")
def show(table: Table, attack: str) -> Card:
    """Draw a shot as it stands before its dice."""
    shot = table.records.need(Attack, attack)
    verb = "attacks" if shot.weapon.form in ("grenade", "placed") else "shoots at"
    card = Card(f"{shot.attacker_name} {verb} {shot.target_name}")
    card.subject = call("attack.shot", attack=attack)
    if shot.roll:
        return card
    attempt, react = attempt_for(table, shot), call("attack.react", attack=attack)
    difficulty = difficulty_text(attempt.difficulty, attempt.terms)
    card.title += ", who may react"
    card.lines = [
        dotted(shot.weapon.name, difficulty, *shot.remarks),
        "Hit the Dirt: prone, harder to hit, and more Cover until their next turn.",
    ]
    card.controls = [
        Button("Hit the Dirt", react.with_options(dive=True), "primary"),
        Button("Stand", react.with_options(dive=False)),
    ]
    total = max(0, attempt.difficulty + sum(term.change for term in attempt.terms))
    card.facts, card.shows_pools = {"difficulty": total, "waiting": "reaction"}, True
    return card


@action("attack.react")
def react(table: Table, attack: str, dive: bool) -> Card:
    """Hit the Dirt or stand, and let the shot be rolled."""
    shot = open_attack(table, attack)
    target = need_target(table, shot.plan.target)
    table.need_owner(target.owner, f"react for {target.name}")
    if shot.roll:
        raise Refusal("That shot has been rolled already. See the newest card.")
    if dive:
        if not (isinstance(target, Person) and target.can_react):
            raise Refusal(f"{target.name} has no reaction left now. Press Stand.")
        target.hit_the_dirt()
        shot.situation.prone = shot.situation.hit_the_dirt = True
        shot.remarks.append(f"{target.name} hit the dirt")
    return roll_attack(table, shot)
