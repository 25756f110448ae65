"""A 2d20 game's own numbers and words, read from `editions/*.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

import msgspec

from rules.ruleset import Ruleset, setting
from rules.twod20.turns.actions import action_lists

BASE_DICE = 2
CHALLENGE_SIDES = 6


class Points(msgspec.Struct, frozen=True):
    """Fortune or Determination: its name, what an adventure starts with, and the most held."""

    name: str
    start: int
    cap: int


class Edition(Ruleset, frozen=True, kw_only=True):
    """One 2d20 game."""

    attributes: tuple[str, ...]
    skills: tuple[str, ...]
    usual_attributes: tuple[int, int]
    usual_skills: tuple[int, int]

    fortune: Annotated[
        Literal["fortune", "determination"], setting("Whether heroes have Fortune or Determination")
    ]
    fortune_points: Points
    determination_points: Points
    npc_fortune_price: Annotated[int, setting("Threat that an NPC pays in place of Fortune", 0, 20)]

    most_dice: Annotated[int, setting("The most d20s in a test, not counting helpers", 2, 20)]
    dice_prices: Annotated[
        tuple[int, ...], setting("The price of the first, second and later bought d20")
    ]
    complication_price: Annotated[int, setting("Threat to buy off a Complication", 0, 20)]
    trait_price: Annotated[int, setting("The price of creating a trait", 0, 20)]
    helpers_widen_range: Annotated[
        bool, setting("Each helper after the first widens the Complication range by 1")
    ]

    challenge_scores: Annotated[
        tuple[int, ...], setting("What faces 1 to 6 of a challenge die score")
    ]
    challenge_icons: Annotated[
        tuple[int, ...], setting("The faces of a challenge die that show an Icon")
    ]

    momentum_name: Annotated[str, setting("What the players' pool is called")]
    momentum_cap: Annotated[int, setting("The most that the players' pool holds", 0, 99)]
    momentum_scene_loss: Annotated[int, setting("What the players' pool loses each scene", 0, 99)]
    threat_name: Annotated[str, setting("What the GM's pool is called")]
    threat_per_character: Annotated[
        int, setting("The GM's starting pool for each player character", 0, 20)
    ]

    npc_numbers_public: Annotated[bool, setting("Show every NPC's numbers to the players")]

    action_list: Annotated[str, setting("Which list of actions a fight uses: srd or chaos")]
    turn_pings: Annotated[bool, setting("Mention the players whose turn it is in a fight")]

    # The attribute that raises carrying capacity, and the skill that encumbrance hinders.
    carrying_attribute: str
    moving_skill: str
    encumbrance: Annotated[
        Literal["trait", "fatigue", "momentum", "off"], setting("What carrying too much costs")
    ]
    backpack_holds: Annotated[
        int, setting("The minor items that a Backpack adds", 0, 30, house=True)
    ]
    on_hand: Annotated[
        Literal["gm", "momentum", "chance", "mishap"],
        setting("What decides whether a trivial item is on hand"),
    ]
    economy: Annotated[
        Literal["requisition", "cash", "coin", "wealth-track", "wealth-level"],
        setting("How characters pay for what /supply gets them"),
    ]
    special_requisition: Annotated[
        int, setting("The Difficulty of a mission's first special requisition", 0, 10, house=True)
    ]

    def __post_init__(self) -> None:
        if self.action_list not in action_lists():
            raise ValueError(f"action_list is one of {', '.join(sorted(action_lists()))}")
        if not self.dice_prices:
            raise ValueError("dice_prices needs at least one price")
        if len(self.challenge_scores) != CHALLENGE_SIDES:
            raise ValueError("challenge_scores needs six numbers, one for each face")
        if not all(1 <= face <= CHALLENGE_SIDES for face in self.challenge_icons):
            raise ValueError("challenge_icons takes faces from 1 to 6")

    @property
    def points(self) -> Points:
        """Give whichever of Fortune and Determination the campaign uses."""
        return self.fortune_points if self.fortune == "fortune" else self.determination_points

    def price_of_dice(self, bought: int) -> int:
        """Total the price of extra d20s. Dice past the end of the list cost as much as the last."""
        last = len(self.dice_prices) - 1
        return sum(self.dice_prices[min(die, last)] for die in range(bought))


@cache
def editions() -> dict[str, Edition]:
    """Load every edition, the SRD first."""
    data = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in (files("rules.twod20") / "editions").iterdir()
        if file.name.endswith(".toml")
    }
    return {
        name: msgspec.convert(data["srd"] | data[name] | {"name": name}, Edition)
        for name in sorted(data, key=lambda name: (name != "srd", name))
    }
