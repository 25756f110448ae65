"""A campaign's own items, and what characters have had on hand."""

from typing import ClassVar

from rules.record import Record
from rules.twod20.gear.items import AnyItem


class CampaignItem(Record, kw_only=True):
    """An item made with /gear new. It takes the place of a standard item of the same name."""

    kind: ClassVar[str] = "item"

    name: str
    profile: AnyItem


class OnHand(Record, kw_only=True):
    """The trivial items that a character has produced this session. Its key is the character's."""

    kind: ClassVar[str] = "on_hand"

    items: list[str] = []
