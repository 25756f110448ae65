"""/character new and /npc add."""

from copy import deepcopy
from typing import Annotated, Literal

from bot.cards.card import Card
from bot.commands.characters.groups import NewName, Stats, character, npc
from bot.commands.characters.roster import (
    activate,
    enrol,
    need_free_name,
    need_room,
    numbered_names,
)
from bot.commands.characters.showing import draw_sheet
from bot.commands.declare import Who
from bot.commands.options import Option
from bot.state.sheets import Sheet
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.building import apply_stat_line
from rules.twod20.character import LARGEST_GROUP, Tier
from rules.twod20.stat_line import example_stat_line, gaps_and_oddities, read_stat_line


@character.command("new")
def new(
    table: Table,
    name: NewName,
    stats: Stats,
    tier: Annotated[Tier, Option("A player character, unless you choose a kind of NPC")] = "pc",
) -> Card:
    """Make a character from a pasted stat line."""
    if tier != "pc":
        table.need_gm("add an NPC")
        return add(table, name, stats, tier)
    need_room(table, 1)
    need_free_name(table, name)
    sheet = Sheet(name=name, owner=table.member, fortune=table.edition.points.start)
    enrol(table, sheet, _fill(table, sheet, stats))
    activate(table, sheet, table.member)
    return draw_sheet(table, sheet, f"{name} is ready to play")


@npc.command("add", who=Who.GM, private=True)
def add(
    table: Table,
    name: NewName,
    stats: Stats,
    tier: Annotated[Literal["minor", "notable", "major"], Option("Minor unless you say")] = "minor",
    count: Annotated[int, Option("How many numbered copies", low=1, high=50)] = 1,
    group: Annotated[int, Option("Minor NPCs who act as one", low=1, high=LARGEST_GROUP)] = 1,
    ally: Annotated[bool, Option("On the players' side")] = False,
) -> Card:
    """Add an NPC, or several copies of one."""
    need_room(table, count)
    model = Sheet(name=name, tier=tier, group_size=group, ally=ally)
    gear = _fill(table, model, stats)
    sheets = []
    for model.name in [name] if count == 1 else numbered_names(table, name, count):
        need_free_name(table, model.name)
        sheets.append(enrol(table, deepcopy(model), gear))
    last = f" to {sheets[-1].name}" if count > 1 else ""
    return draw_sheet(table, sheets[0], f"Added {sheets[0].name}{last}")


def _fill(table: Table, sheet: Sheet, stats: str) -> list[str]:
    edition = table.edition
    line = read_stat_line(stats, edition)
    apply_stat_line(sheet, line, edition)
    if not (sheet.attributes or sheet.skills):
        raise Refusal(f"No score could be read. Write them like {example_stat_line(edition)}.")
    table.notes += line.unread + gaps_and_oddities(sheet.attributes | sheet.skills, edition)
    return line.lists.get("gear", [])
