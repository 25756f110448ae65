"""Asking before an import, and keeping what the file held only until the answer."""

import secrets
import time

import msgspec

from bot.cards.card import Card
from bot.commands.catalogue import catalogue
from bot.commands.declare import action
from bot.commands.prompts import cancel, confirmation
from bot.state.calls import Call, Form, call
from bot.state.uploads import Upload
from bot.table import Table
from rules.refusal import Refusal
from rules.ruleset import Ruleset


def import_confirmation(table: Table, question: str, lines: list[str], deed: Call) -> Card:
    """Ask before a call that holds a file's contents, which a card would keep for months."""
    key = Upload.key_at(int(time.time())) + secrets.token_hex(8)
    _write(table, key, Upload(key=key, member=table.member.id, deed=deed))
    yes, no = call("upload.confirm", upload=key), call("upload.cancel", upload=key)
    return confirmation(question, lines, yes, otherwise=no)


@action("upload.confirm", game=Ruleset)
def confirm(table: Table, upload: str) -> Card | Form:
    """Make the call that was kept, which checks for itself who may."""
    kept = table.records.get(Upload, upload)
    if kept is None:
        raise Refusal("That preview was answered, or is too old. Import the file again.")
    _write(table, upload, None)
    return catalogue()[kept.deed.name].run(table, kept.deed.options)


@action("upload.cancel", game=Ruleset)
def discard(table: Table, upload: str) -> Card:
    """Close a preview, and forget its file."""
    _write(table, upload, None)
    return cancel(table)


def _write(table: Table, key: str, upload: Upload | None) -> None:
    """Write past the log and the undo history, which would keep a copy. Unsaved changes go."""
    data = msgspec.json.encode(upload).decode() if upload else None
    table.records.restore([(Upload.kind, key, data)])
