"""The standard items, read from `catalogue.toml`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from rules.names import fold, hint, listed
from rules.refusal import Refusal
from rules.twod20.effects import combined
from rules.twod20.gear.items import HIGHEST_NUMBER, AnyItem, Armor, Item, Weapon

_MOST_LISTED = 8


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


def plain_armor(typed: str) -> Armor | None:
    """Make the weightless armor that "Armor 2" in a stat line stands for, such as a thick hide."""
    rated = re.fullmatch(r"(?i)armou?r\s*(\d\d?)", typed)
    if rated is None or int(rated[1]) > HIGHEST_NUMBER:
        return None
    return Armor(name=f"Armor {int(rated[1])}", resistance=int(rated[1]), size="trivial")


def by_every_name(items: Iterable[Item]) -> dict[str, Item]:
    """Map names and aliases to items. A name wins over another item's alias."""
    items = list(items)
    named = {item.name: item for item in items}
    taken = set(map(fold, named))
    return named | {it: item for item in items for it in item.aliases if fold(it) not in taken}


def item_named(typed: str, items: Iterable[Item]) -> Item | None:
    """Give the item whose whole name was typed, in the plural too, or in another word order."""
    known = by_every_name(items)
    for whole in (_wanted(typed), _wanted(typed).removesuffix("s")):
        if exact := [item for name, item in known.items() if fold(name) == whole]:
            return exact[0]
    # As tables print them: "[Grenade] Frag" and "Bayonet (fixed)".
    return next((item for name, item in known.items() if _words(name) == _words(typed)), None)


def items_meant(typed: str, items: Iterable[Item]) -> list[Item]:
    """List the items that a typed name could mean: whole, in the plural, or by its start or end."""
    known, wanted = by_every_name(items), _wanted(typed)
    if named := item_named(typed, known.values()):
        return [named]
    # By the last word too, or "rifle" would mean only the Rifle Butt and "grenade" the launcher.
    fitting = (
        item
        for name, item in known.items()
        if fold(name).startswith(wanted) or fold(name.rpartition(" ")[2]) == wanted
    )
    return list({item.name: item for item in fitting}.values()) if wanted else []


def _wanted(typed: str) -> str:
    return fold(typed.partition(",")[0] if fold(typed).endswith("etc") else typed)


def _words(name: str) -> list[str]:
    return sorted(map(fold, re.findall(r"[^\s()\[\],:]+", name)))


def find_item(typed: str, items: Iterable[Item], what: str = "item") -> Item:
    """Pick the one item that a typed name means, or refuse with a hint."""
    items = list(items)
    meant = items_meant(typed, items)
    if len(meant) > 1:
        names = [item.name for item in meant[:_MOST_LISTED]]
        raise Refusal(f'"{typed}" could be {listed(names, "or")}. Pick one.')
    if not meant:
        advice = hint(typed, by_every_name(items))
        raise Refusal(f'There is no {what} called "{typed}". {advice}'.strip())
    return meant[0]
