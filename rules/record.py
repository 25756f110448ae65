"""The base of everything that a campaign keeps."""

from typing import ClassVar

from msgspec import Struct


class Record(Struct, kw_only=True):
    """One thing that is loaded, saved and undone as a whole.

    `kind` and the field names are the stored format: a new field needs a default, and a rename
    needs a migration. A record with a `name` field can be looked up by it.
    """

    kind: ClassVar[str]
    # The state behind a card, such as one roll, rather than a lasting part of the campaign.
    fleeting: ClassVar[bool] = False

    # Empty for a kind of which a campaign has only one.
    key: str = ""
