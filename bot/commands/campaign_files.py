"""/campaign export and import."""

import re
from typing import Annotated, Any

import msgspec

from bot.cards.card import Card, File, dotted
from bot.commands.campaign import campaign, start_campaign
from bot.commands.characters.roster import MOST_CHARACTERS
from bot.commands.declare import Who, action
from bot.commands.options import LARGEST_FILE, LONGEST_NAME, Option, check_file_parts, clean
from bot.commands.uploads import import_confirmation
from bot.state.calls import Posted, call
from bot.state.exports import Export, read_export
from bot.state.history import Entry
from bot.state.sheets import Sheet
from bot.state.uploads import Upload
from bot.table import Table
from rules.echoes.character import Character
from rules.names import counted
from rules.record import record_kinds
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.sprawl.fighter import Fighter

# Rolls older than this many entries have long been banked, and their cards do not travel.
_RECENT_ENTRIES = 1000
_LOG_PAGE = 1000
# Above what an export of the largest size holds.
_MOST_PARTS = 400_000
_CAST = {Sheet.kind: "character", Character.kind: "character", Fighter.kind: "fighter"}


@campaign.command("export", who=Who.ORGANISER, private=True)
def export(table: Table) -> Card:
    """Save the whole campaign as a file, with its secrets."""
    name = table.campaign.name
    whole = Export(name=name, records=_records(table), log=[])
    whole.log, is_cut = _log_that_fits(table, LARGEST_FILE - len(msgspec.json.encode(whole)))
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") or "campaign"
    card = Card(f"{name}, as a file", [_contents(whole)], private=True)
    if is_cut:
        card.lines.append("Older log entries are left out, so that the file can be attached.")
    card.lines.append("/campaign import makes a campaign from it, in any server.")
    card.files.append(File(f"{stem}.json", msgspec.json.encode(whole)))
    return card


@campaign.command("import", who=Who.ORGANISER, private=True)
def preview_import(
    table: Table,
    file: Annotated[File, Option("A file from /campaign export")],
    name: Annotated[str, Option("Another name for it", longest=LONGEST_NAME)] = "",
) -> Card:
    """Make a new campaign from an exported file, after asking. No campaign is overwritten."""
    check_file_parts(file.data, b"{[", _MOST_PARTS, "objects and lists")
    read = read_export(file.data)
    if len(read.records.get(Sheet.kind, [])) > MOST_CHARACTERS:
        raise Refusal(f"That file has over {MOST_CHARACTERS} characters. Remove some from it.")
    name = table.campaigns.free_name(name or clean(read.name)[: LONGEST_NAME - 3] or "Imported")
    return import_confirmation(
        table,
        f"Import {name}?",
        [_contents(read), f"It becomes this channel's campaign. {table.campaign.name} is kept."],
        call("campaign.import", name=name, export=read),
    )


@action("campaign.import", who=Who.ORGANISER, game=Ruleset)
def confirm_import(table: Table, name: str, export: Export) -> Card:
    """Import a campaign that has been previewed."""
    start_campaign(table, name)
    table.records.restore(export.rows())
    table.reread_rules()
    for entry in export.log:
        table.log.append(entry)
    table.setup.owner = table.member.id
    return Card(f"This channel now plays {name}", [_contents(export)], shows_pools=True)


def _records(table: Table) -> dict[str, list[dict[str, Any]]]:
    kinds = record_kinds().values()
    fleeting = [kind for kind in kinds if kind.fleeting]
    records: dict[str, list[dict[str, Any]]] = {}
    for kind, _, data in table.records.rows(without=[kind.kind for kind in fleeting]):
        records.setdefault(kind, []).append(msgspec.json.decode(data or "{}"))
    since = table.key_at(max(0, table.log.next_number - _RECENT_ENTRIES))
    for passing in fleeting:
        if passing not in (Posted, Upload) and (recent := table.records.all(passing, since)):
            records[passing.kind] = msgspec.to_builtins(recent)
    return dict(sorted(records.items()))


def _log_that_fits(table: Table, room: int) -> tuple[list[Entry], bool]:
    """Read the log back from its end, and tell whether the room ran out first."""
    kept: list[Entry] = []
    newest = table.log.next_number - 1
    while page := table.log.entries(newest, _LOG_PAGE):
        room -= len(msgspec.json.encode(page))
        # The newest page always goes: the keys of new records continue from its numbers.
        if room < 0 and kept:
            break
        kept += page
        newest = page[-1].number - 1
    return kept[::-1], bool(page)


def _contents(export: Export) -> str:
    cast = [(len(export.records.get(kind, [])), noun) for kind, noun in _CAST.items()]
    return dotted(
        *(counted(number, noun) for number, noun in cast if number),
        counted(len(export.log), "log entry", "log entries"),
    )
