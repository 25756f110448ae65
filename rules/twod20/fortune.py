"""Fortune and Determination: spending a point, and gaining one."""

from typing import Literal

from rules.refusal import Refusal
from rules.twod20.character import Character
from rules.twod20.edition import Edition
from rules.twod20.pools import Pools

SET_FACE = 1
REVERSAL_PRICE_PER_CHARACTER = 2

Spend = Literal["set a die", "reroll", "extra action", "get up", "create trait", "borrow talent"]
Gain = Literal["fail on purpose", "trait complication", "give in to value", "cross out value"]

GAINS: dict[str, tuple[Gain, ...]] = {
    "fortune": ("fail on purpose", "trait complication"),
    "determination": ("give in to value", "cross out value"),
}


def price(character: Character, edition: Edition) -> str:
    """Write what one spend costs this character."""
    if not character.is_npc:
        return f"1 {edition.points.name}"
    return f"{'+' if character.ally else ''}{edition.npc_fortune_price} {edition.threat_name}"


def can_pay(character: Character, pools: Pools, edition: Edition) -> bool:
    """Tell whether the price is at hand. An ally adds Threat, so it always is."""
    if not character.is_npc:
        return character.fortune > 0
    affordable = character.ally or pools.threat >= edition.npc_fortune_price
    return character.tier != "minor" and affordable


def pay(character: Character, pools: Pools, edition: Edition) -> None:
    """Pay for one spend: a point from a player character, Threat from an NPC."""
    name = edition.points.name
    if character.tier == "minor":
        raise Refusal(
            f"A Minor NPC cannot buy what {name} does. The GM can give it with "
            "/fortune spend and free, or raise its tier with /character edit."
        )
    if character.is_npc:
        cost = edition.npc_fortune_price
        pools.pay(cost, "threat", edition, "that", adversary=character.is_adversary)
    elif character.fortune:
        character.fortune -= 1
    else:
        raise Refusal(f"{character.name} has no {name} left. /fortune show has ways to gain it.")


def gain(character: Character, amount: int, edition: Edition) -> int:
    """Add points up to the cap, and say how many that was."""
    gained = min(amount, max(0, edition.points.cap - character.fortune))
    character.fortune += gained
    return gained
