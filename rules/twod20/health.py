"""How hurt a character is."""

from typing import Literal

from msgspec import Struct

HarmKind = Literal["wound", "trauma"]


class Harm(Struct, kw_only=True):
    """A Wound or Trauma: a named trait with no automatic penalty."""

    kind: HarmKind = "wound"
    name: str = ""
    treated: bool = False


class Health(Struct, kw_only=True):
    """Stress, Fatigue, Harms and conditions."""

    stress: int = 0
    fatigue: int = 0
    harms: list[Harm] = []
    defeated: bool = False
    dying: bool = False
    # In lower case, such as "prone".
    conditions: list[str] = []
