"""The standard items, read from `catalogue.toml`."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from rules.names import find, fold, listed
from rules.refusal import Refusal
from rules.twod20.effects import combined
from rules.twod20.gear.items import AnyItem, Item, Weapon


@cache
def standard_items() -> dict[str, Item]:
    """Map each standard item's name to its profile."""
    text = (files("rules.twod20.gear") / "catalogue.toml").read_text(encoding="utf-8")
    rows = [row | {"type": kind} for kind, rows in tomllib.loads(text).items() for row in rows]
    return {item.name: item for item in msgspec.convert(rows, list[AnyItem])}


@cache
def standard_weapons() -> dict[str, Weapon]:
    """Map each standard weapon's name to its profile."""
    return {name: it for name, it in standard_items().items() if isinstance(it, Weapon)}


def innate_attacks() -> list[Weapon]:
    """List what everyone can do with nothing in hand."""
    return [weapon for weapon in standard_weapons().values() if not weapon.hands]


def grenades() -> list[Weapon]:
    """List the standard types of grenade."""
    return [weapon for weapon in standard_weapons().values() if weapon.form == "grenade"]


def launched(launcher: Weapon, grenade: Weapon) -> Weapon:
    """Give a launcher the damage, effects and qualities of the grenade that it fires."""
    return replace(
        launcher,
        name=f"{launcher.name} ({grenade.name.removesuffix(' Grenade')})",
        aliases=(),
        damage=grenade.damage,
        effects=combined(launcher.effects, grenade.effects),
        qualities=combined(launcher.qualities, grenade.qualities),
        loaded=(launcher.name, grenade.name),
    )


def by_every_name(items: Iterable[Item]) -> dict[str, Item]:
    """Map names and aliases to items. A name wins over another item's alias."""
    items = list(items)
    named = {item.name: item for item in items}
    taken = set(map(fold, named))
    return named | {it: item for item in items for it in item.aliases if fold(it) not in taken}


def find_item(typed: str, items: Iterable[Item], what: str = "item") -> Item:
    """Pick an item by its name, an alias or the start of either, or refuse with a hint."""
    known, wanted = by_every_name(items), fold(typed)
    if exact := next((item for name, item in known.items() if fold(name) == wanted), None):
        return exact
    # "Grenade" starts only the launcher's name, and hardly ever means it.
    types = {it.name: it for it in known.values() if getattr(it, "form", "") == "grenade"}
    if wanted in ("grenade", "grenades") and len(types) > 1:
        raise Refusal(f'"{typed}" could be {listed(list(types)[:8], "or")}. Pick one.')
    if wanted in ("grenade", "grenades") and types:
        return next(iter(types.values()))
    starting = {item.name for name, item in known.items() if fold(name).startswith(wanted)}
    return known[starting.pop() if len(starting) == 1 else find(typed, known, what)]
