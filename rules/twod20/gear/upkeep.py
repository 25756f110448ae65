"""What wear and downtime do to an inventory."""

from rules.twod20.gear.inventory import Inventory
from rules.twod20.gear.items import Armor, Item, Weapon

# The GM may rule that gear this rare takes time to replace.
SLOW_TO_REPLACE = 4


def discomfort(inventory: Inventory) -> int:
    """Count the Fatigue that worn armor causes at the end of a scene."""
    return sum("Uncomfortable" in armor.qualities for armor in inventory.worn)


def refill(inventory: Inventory) -> bool:
    """Bring Resources and Reloads back up, and tell whether any were short."""
    short = [held for held in inventory.items if held.stock < held.full_stock]
    for held in short:
        held.stock = held.full_stock
    return bool(short)


def leave_behind(inventory: Inventory) -> None:
    """Lose whatever was dropped and never picked up."""
    for fallen in inventory.dropped:
        inventory.lose(fallen)
    inventory.dropped = []


def replace_lost(inventory: Inventory, *, rare_too: bool = False) -> list[str]:
    """Give back lost personal gear, and name it. Rare items wait for the GM's word."""
    replaced = []
    for owed in list(inventory.lost):
        waits = owed.item.restriction >= SLOW_TO_REPLACE and not rare_too
        if not waits and inventory.has_room_for(owed):
            inventory.lost.remove(owed)
            inventory.receive(owed)
            replaced.append(owed.name)
    return replaced


def give_up(inventory: Inventory, name: str) -> None:
    """Forget a dropped or lost item, so that it is never replaced."""
    inventory.dropped = [it for it in inventory.dropped if it.name != name]
    inventory.lost = [it for it in inventory.lost if it.name != name]


def redefine(inventory: Inventory, item: Item) -> None:
    """Give every copy of an item its new profile."""
    for held in (*inventory.items, *inventory.dropped, *inventory.lost):
        if held.name == item.name:
            was_worn, used = held.worn, held.full_stock - held.stock
            held.custom, held.worn = item, False
            held.stock = max(0, held.full_stock - used)
            held.grip = held.grip if isinstance(item, Weapon) else 0
            if was_worn and isinstance(item, Armor):
                inventory.wear(item)


def hand_in(inventory: Inventory, name: str, most: int) -> int:
    """Give back requisitioned copies of an item, and say how many there were to give."""
    held = inventory.get(name)
    count = min(most, held.issued) if held else 0
    if count:
        inventory.take(name, count, issued_first=True)
    return count
