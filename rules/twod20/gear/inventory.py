"""What a character carries."""

from msgspec import Struct


class Inventory(Struct, kw_only=True):
    """A character's items."""
