"""From challenge dice and Resistance to stress."""

from rules.twod20.challenge import Tally
from rules.twod20.effects import Effects
from rules.twod20.stress import RESISTANCE_PER_PENETRATION


def ignored(icons: int, effects: Effects, penetration: int = 0) -> int:
    """Count the Resistance that Piercing and Penetration pass through."""
    return effects.get("Piercing", 0) * icons + RESISTANCE_PER_PENETRATION * penetration


def stress_past(rolled: Tally, effects: Effects, resistance: int, penetration: int = 0) -> int:
    """Take Resistance, which is armor and the cover roll together, off scored dice."""
    return max(0, rolled.total - max(0, resistance - ignored(rolled.icons, effects, penetration)))


def cover_left(dice: int, icons: int, effects: Effects) -> int:
    """Count the cover dice that are rolled, once Destructive has taken one for each Icon."""
    return max(0, dice - icons) if "Destructive" in effects else dice


def halved(total: int) -> int:
    """Halve damage, rounding up, as for a Secondary Target."""
    return -(-total // 2)
