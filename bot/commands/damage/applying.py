"""Apply, and damage that applies itself."""

from bot.cards.card import Card
from bot.cards.challenge import sum_line
from bot.cards.damage import damage_facts, result_lines, summary
from bot.commands.damage.aftermath import aftermath_controls
from bot.commands.damage.people import Person
from bot.commands.damage.previews import awaiting_ruling, own_preview, start_preview
from bot.commands.damage.reckoning import reckon
from bot.commands.damage.targets import get_target
from bot.commands.declare import action
from bot.commands.hooks import Hook
from bot.commands.sheets import find_sheet
from bot.state.calls import Button, call
from bot.state.damage import Hit, Outcome, Preview
from bot.state.rolls import Roll
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import listed
from rules.refusal import Refusal
from rules.twod20.challenge import roll_challenge
from rules.twod20.combat.injury import Blow
from rules.twod20.cover import Cover
from rules.twod20.health import SEIZED, SNARED
from rules.twod20.pools import amount_of

# Once a preview's hits are on their targets, before its card is drawn.
damage_applied: Hook[[Table, Preview]] = Hook()
# With the card that tells of applied damage, to which a listener adds the next step.
after_damage: Hook[[Table, Preview, Card]] = Hook()

_MOST_NAMED = 4


@action("damage.apply")
def apply(table: Table, preview: str) -> Card:
    """Mark the damage on its targets as they now are, and bank what is left on the attack."""
    return apply_preview(table, own_preview(table, preview, "apply this damage"))


def apply_preview(table: Table, applied: Preview) -> Card:
    """Apply an open preview, for a member who may."""
    shown, preview = applied.outcomes, applied.key
    commit(table, applied)
    if awaiting_ruling(applied):
        raise Refusal("In this game the GM enters what a hit does. Press Enter result.")
    if not applied.outcomes:
        raise Refusal("The target is gone. The GM can choose another, under More.")
    if changed := _changed(shown, applied.outcomes):
        who = listed(changed[:_MOST_NAMED] + ["others"] * (len(changed) > _MOST_NAMED))
        table.note(
            f"{who} changed since the preview, so this is worked out from how things are now."
        )
    if roll := table.records.get(Roll, preview):
        roll.locked, roll.test.bonus = True, roll.test.bonus_spent
        banked, lost = roll.test.bank(table.pools, table.edition)
        if banked:
            edition, over = table.edition, f" ({lost} lost over the cap)" if lost else ""
            pool = edition.threat_name if roll.test.adversary else edition.momentum_name
            table.note(f"Banked {amount_of(banked, pool)}{over}.")
    return result(table, preview)


def commit(table: Table, preview: Preview) -> None:
    """Put a preview's hits on their targets, and move the pools."""
    reckon(table, preview, for_real=True)
    preview.applied = True
    target = get_target(table, preview.hits[0].target)
    if preview.disarmed and isinstance(target, Person):
        inventory = target.sheet.inventory
        if weapon := next((it for it in inventory.wielded() if it.name == preview.disarmed), None):
            inventory.disarm(weapon)
    if isinstance(target, Person):
        for condition in preview.conditions:
            target.sheet.health.gain(condition)
        if SEIZED in preview.conditions:
            target.sheet.health.seized_by = preview.attacker
    for outcome in preview.outcomes[1:]:
        table.note(f"{outcome.name} takes {summary(outcome)}", shown=False)
    damage_applied.fire(table, preview)


@action("damage.result")
def result(table: Table, preview: str) -> Card:
    """Tell what applied damage did, and offer what follows."""
    applied = table.records.need(Preview, preview)
    first = applied.outcomes[0]
    card = Card(
        f"{first.name} takes {summary(first)}",
        result_lines(applied, table.edition),
        facts=damage_facts(applied),
        subject=call("damage.result", preview=preview),
        shows_pools=True,
    )
    card.controls += aftermath_controls(table, applied)
    if isinstance(target := get_target(table, first.hit.target), Person):
        card.controls += [*persist_buttons(target), *_help_buttons(target)]
    after_damage.fire(table, applied, card)
    return card


def suffer_persistent(table: Table, sheet: Sheet) -> Preview | None:
    """Roll and apply the Persistent damage due as a character's turn ends, and note it."""
    due = sheet.health.persistent_due()
    if not due:
        return None
    blows = [
        Blow(label="Persistent", kind=it.kind, faces=roll_challenge(it.dice, table.dice))
        for it in due
    ]
    # It is on them already, so no cover is in its way.
    hits = [Hit(target=sheet.key, blow=place, cover=Cover()) for place in range(len(blows))]
    preview = start_preview(table, blows, hits)
    commit(table, preview)
    for blow, outcome in zip(blows, preview.outcomes, strict=True):
        dice = sum_line(blow.faces, table.edition)
        table.note(f"Persistent {dice}. {sheet.name} takes {summary(outcome)}.")
    return preview


def persist_buttons(person: Person) -> list[Button]:
    """Offer the next round of Persistent damage, outside a fight."""
    if person.combatant or not person.sheet.health.persistent:
        return []
    return [Button("Next round of Persistent", call("damage.persist", character=person.key))]


def _help_buttons(person: Person) -> list[Button]:
    """Lead to the tests that a hit has made urgent. A turn's card has its own Break Free."""
    sheet, heal = person.sheet, call("heal", target=person.key)
    if sheet.plight == "dying":
        return [Button(f"Help {sheet.name}", heal, each=True)]
    is_stuck = sheet.health.has(SNARED) and not (person.combatant or person.defeated)
    return [Button("Break free", heal, each=True)] * is_stuck


@action("damage.persist")
def persist(table: Table, character: str) -> Card:
    """Suffer a round of Persistent damage, where no turn ends to bring it."""
    sheet = find_sheet(table, character)
    table.need_owner(sheet.owner, f"roll that for {sheet.name}")
    preview = suffer_persistent(table, sheet)
    if preview is None:
        raise Refusal(f"{sheet.name}'s Persistent damage has run out.")
    return result(table, preview.key)


def _changed(shown: list[Outcome], actual: list[Outcome]) -> list[str]:
    differing = [it for it in shown if it not in actual] + [it for it in actual if it not in shown]
    return list(dict.fromkeys(it.name for it in differing))
