"""The numbers of Echoes that a campaign can change, read from `ruleset.toml`."""

from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, TypeVar, get_args

import msgspec

from rules.ruleset import Ruleset, setting

T = TypeVar("T")

Attribute = Literal["Strength", "Finesse", "Cognition", "Influence", "Constitution", "Willpower"]
Quality = Literal["Basic", "Refined", "Superior"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
QUALITIES: tuple[Quality, ...] = get_args(Quality)


class Echoes(Ruleset, frozen=True, kw_only=True):
    """The game's numbers first, and then the house defaults."""

    ticks_at_level_0: Annotated[int, setting("Ticks a round at Level 0", 1, 9)]
    ticks_from_level_1: Annotated[int, setting("Ticks a round from Level 1", 1, 9)]
    reserved_ticks: Annotated[int, setting("The most ticks held back for reactions", 0, 9)]

    marginal_band: Annotated[
        int, setting("How far over the Defense a hit is still marginal", 0, 10, house=True)
    ]
    naturals_decide: Annotated[
        bool, setting("A natural 1 always misses, and a natural 20 always hits", house=True)
    ]
    attack_ticks: Annotated[int, setting("Ticks for an attack or a Control roll", 1, 4, house=True)]
    attribute_damage: Annotated[
        Literal["once", "doubled on a critical", "never"],
        setting("How the attack's attribute adds to damage", house=True),
    ]
    halves_round: Annotated[Literal["down", "up"], setting("How half damage rounds", house=True)]
    reaction_after_halving: Annotated[
        bool, setting("A reaction comes off the damage after any halving", house=True)
    ]
    react_before_damage: Annotated[
        bool, setting("The target picks a reaction before damage is rolled", house=True)
    ]
    early_reactions: Annotated[
        bool, setting("Before their first turn, characters react with its ticks", house=True)
    ]
    deflect_mental: Annotated[bool, setting("Deflect also stops Mental Offense", house=True)]
    unarmed_needs_proficiency: Annotated[
        bool, setting("Unarmed combat needs proficiency, as a weapon does", house=True)
    ]
    physical_base: Annotated[int, setting("Where Physical Defense starts", 0, 30, house=True)]
    physical_attribute: Annotated[
        Attribute, setting("The attribute that adds to Physical Defense", house=True)
    ]
    mental_base: Annotated[int, setting("Where Mental Defense starts", 0, 30, house=True)]
    mental_attribute: Annotated[
        Attribute, setting("The attribute that adds to Mental Defense", house=True)
    ]
    down_at_0: Annotated[
        bool, setting("At 0 hit points a character is down, and cannot act", house=True)
    ]
    ep_over_level: Annotated[
        int, setting("From Level 1, EP are the Level plus this", 0, 50, house=True)
    ]
    ep_bonus: Annotated[int, setting("What each EP adds to a d20", 0, 10, house=True)]
    repose_refills_ep: Annotated[bool, setting("A Repose refills EP", house=True)]
    repose_heals: Annotated[bool, setting("A Repose refills hit points", house=True)]
    quality_wear: Annotated[
        tuple[int, ...],
        setting("What Basic, Refined and Superior add to a Wear Threshold", house=True),
    ]

    def __post_init__(self) -> None:
        if len(self.quality_wear) != len(QUALITIES):
            raise ValueError("quality_wear needs three numbers: Basic, Refined and Superior")

    def ticks_at(self, level: int) -> int:
        """Count the ticks that a round gives."""
        return self.ticks_from_level_1 if level else self.ticks_at_level_0

    def ep_at(self, level: int) -> int:
        """Count the EP of a rested character."""
        return level + self.ep_over_level if level else 0

    def halved(self, damage: int) -> int:
        """Halve damage."""
        return (damage + (self.halves_round == "up")) // 2


def read_data(file: str, shape: type[T]) -> T:
    """Read one of this package's TOML files."""
    return msgspec.toml.decode((files("rules.echoes") / file).read_bytes(), type=shape)


@cache
def echoes() -> Echoes:
    """Load the ruleset."""
    return read_data("ruleset.toml", Echoes)
