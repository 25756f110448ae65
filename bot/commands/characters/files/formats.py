"""Telling a file's format by what it holds, whatever its name."""

import re

from bot.commands.characters.files import foundry, own_json, party_csv
from bot.commands.characters.files.reading import Reading, decoded
from bot.commands.options import check_file_parts
from rules.refusal import Refusal
from rules.twod20.edition import Edition

# Another program's JSON needs only a module with `recognises` and `read`, and a place here.
_JSON_FORMATS = (own_json, foundry)
_LONGEST_CSV = 2_000_000
_MOST_CELLS = 100_000
_MOST_VALUES = 400_000
_STARTS_AS_JSON = re.compile(r'\s*(\{|\[\s*[\[{\]"])')
# What copying JSON out of a chat or an editor leaves around it: a code fence, or comments on top.
_WRAPPING = re.compile(r"\A(?:[ \t]*(?:```|//|#)[^\n]*\n)+|```\s*\Z")


def read_characters(data: bytes, edition: Edition) -> Reading:
    """Read a file of characters, or refuse it whole."""
    text = decoded(data)
    if not text.strip():
        raise Refusal("That file is empty. Attach JSON from /character export, or a party as CSV.")
    # The lines stay, so that an error's line number is the file's own.
    unwrapped = _WRAPPING.sub(lambda it: "\n" * it[0].count("\n"), text)
    if not _STARTS_AS_JSON.match(unwrapped):
        if len(text) > _LONGEST_CSV:
            raise Refusal(f"A CSV file holds at most {_LONGEST_CSV:,} characters of text. Trim it.")
        check_file_parts(data, b",;\t|\n\r", _MOST_CELLS, "cells")
        return party_csv.read(text, edition)
    check_file_parts(data, b",{[", _MOST_VALUES, "values")
    document = own_json.parse(unwrapped)
    for reader in _JSON_FORMATS:
        if reader.recognises(document):
            reading: Reading = reader.read(document, edition)
            return reading
    raise Refusal(
        "That JSON is not a character file that the bot knows. Attach one from /character export, "
        "a Foundry VTT actor, or a party as CSV. A whole campaign goes to /campaign import."
    )
