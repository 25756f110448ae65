"""Gear on a character's sheet, and what scenes and adventures do to it."""

import re

from bot.cards.card import Card, dotted
from bot.cards.gear.inventory import gear_facts, sheet_lines, some
from bot.commands.gear.group import item_called
from bot.commands.hooks import adventure_ends, adventure_starts, played_scene_ends
from bot.commands.sheets import is_hidden, sheet_made, sheet_shows
from bot.state.calls import Button, call
from bot.state.gear import CampaignItem
from bot.state.sheets import Sheet
from bot.table import Table
from rules.names import listed
from rules.refusal import Refusal
from rules.twod20.gear.carrying import load_of
from rules.twod20.gear.catalogue import plain_armor
from rules.twod20.gear.inventory import Inventory
from rules.twod20.gear.items import Armor, Weapon
from rules.twod20.gear.upkeep import discomfort, leave_behind, refill, replace_lost

_COUNTED = re.compile(r"(?:([1-9]\d?)\s*[x×]?\s+)?(.*?)(?:\s+[x×]\s*([1-9]\d?))?", re.DOTALL)


@sheet_shows.listen
def _show_gear(table: Table, sheet: Sheet, card: Card) -> None:
    card.lines += sheet_lines(sheet, table.edition)
    card.facts |= gear_facts(sheet, table.edition)
    if sheet.inventory.items:
        card.controls.append(Button("Gear", call("gear show", character=sheet.key)))


@sheet_made.listen
def _outfit(table: Table, sheet: Sheet, names: list[str]) -> None:
    """Give a new character the gear that was listed, with an NPC's first weapon in hand."""
    unknown = []
    for typed in names:
        if plain := plain_armor(typed):
            _wear_unless_matched(sheet.inventory, plain)
            continue
        name, count = _name_and_count(table, typed)
        try:
            item = item_called(table, name)
            sheet.inventory.give(item, count, personal=count)
        except Refusal:
            unknown.append(typed[:40])
            continue
        if sheet.is_npc and isinstance(item, Weapon) and not sheet.inventory.wielded():
            sheet.inventory.wield(item)
    if unknown:
        table.note(f"Left off {sheet.name}'s gear: {some(unknown)}. See /gear lookup or /gear new.")


def _wear_unless_matched(inventory: Inventory, armor: Armor) -> None:
    """Put plain armor on, unless its number only sums up what is worn already."""
    if inventory.resistance != armor.resistance:
        inventory.give(armor, personal=1)
        inventory.wear(armor)


def _name_and_count(table: Table, typed: str) -> tuple[str, int]:
    """Read "2 Frag Grenades" or "Knife x3", but not into a name such as "12 Gauge"."""
    parts = _COUNTED.fullmatch(typed)
    if parts is None or table.records.named(CampaignItem, typed):
        return typed, 1
    return parts[2], int(parts[1] or parts[3] or 1)


@played_scene_ends.listen
def _tire(table: Table) -> None:
    edition = table.edition
    for sheet in table.records.all(Sheet):
        burden = load_of(sheet, edition).fatigue if edition.encumbrance == "fatigue" else 0
        causes = {"Uncomfortable armor": discomfort(sheet.inventory), "encumbrance": burden}
        points = sum(causes.values())
        # Adversaries wait offstage for many scenes, and would arrive exhausted.
        if not (points and edition.srd_combat) or sheet.is_adversary or sheet.health.is_gone:
            continue
        sheet.health.take_fatigue(points, sheet.max_stress)
        if not is_hidden(table, sheet):
            why = listed(cause for cause in causes if causes[cause])
            state = sheet.health.defeated and sheet.health.state
            table.note(dotted(f"{sheet.name} takes {points} Fatigue from {why}", state) + ".")


@adventure_ends.listen
def _leave_dropped_gear(table: Table) -> None:
    for sheet in table.records.all(Sheet):
        leave_behind(sheet.inventory)


@adventure_starts.listen
def _resupply(table: Table) -> None:
    refilled = []
    for sheet in table.records.all(Sheet):
        inventory, is_public = sheet.inventory, not is_hidden(table, sheet)
        leave_behind(inventory)
        if refill(inventory) and is_public:
            refilled.append(sheet.name)
        if (replaced := replace_lost(inventory)) and is_public:
            table.note(f"Replaced for {sheet.name}: {some(replaced)}.")
        if inventory.lost and is_public:
            waiting = some([it.name for it in inventory.lost])
            table.note(f"{sheet.name} waits for {waiting}: the GM can replace it in /gear show.")
    if refilled:
        table.note(f"Resources and Reloads are refilled for {some(refilled)}.")
