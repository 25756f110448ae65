"""What every format's reader gives, and the decoding that they share."""

import codecs
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.commands.options import LONGEST_NAME
from rules.names import fold
from rules.refusal import Refusal
from rules.twod20.building import check_character
from rules.twod20.character import Character

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAMPLE = 400


class Draft(Struct, kw_only=True):
    """A character that a file holds, not yet in the campaign."""

    character: Character
    # The name of whoever plays it, if the file says.
    player: str = ""
    # Items to give it by name, where the format has no inventory.
    gear: list[str] = []
    # Whether the format holds health and an inventory, and so may overwrite a sheet's.
    is_whole: bool = False


class Reading(Struct):
    """A file's characters, and a sentence for each part of it that was passed over."""

    drafts: dict[str, Draft] = {}
    skipped: list[str] = []

    def add(self, draft: Draft) -> None:
        """Keep a character, or refuse one that a sheet cannot hold."""
        name = draft.character.name
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refusal(f"A character needs a name of 1 to {LONGEST_NAME} characters.")
        check_character(draft.character)
        if self.drafts.setdefault(fold(name), draft) != draft:
            raise Refusal(f"An earlier character is also called {name}. Rename one of them.")
        if self.drafts[fold(name)] is not draft:
            self.skipped.append(f"A second, identical {name}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal} Nothing was imported.") from None


def decoded(data: bytes) -> str:
    """Read text in any encoding that a spreadsheet or an editor saves."""
    if data.startswith(_WORKBOOKS):
        raise Refusal("That is a workbook or an archive. In the spreadsheet, save it as CSV.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), _unmarked(data))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refusal("That file is cut short or is not text. Save it again.") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFC", text).lstrip("\ufeff").rstrip("\x00\x1a")


def _unmarked(data: bytes) -> str:
    """Tell UTF-16 without its mark by the zero byte in every Latin letter."""
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    if odd.count(0) > len(odd) / 2:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) / 2 else "utf-8"
