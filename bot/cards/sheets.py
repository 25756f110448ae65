"""A character's sheet, and the line that stands for it in a list."""

from collections.abc import Iterable

from bot.cards.card import Card, bar, dotted
from bot.state.sheets import Sheet
from rules.names import counted
from rules.twod20.edition import Edition

_LONGEST_LINE = 240


def sheet_card(sheet: Sheet, edition: Edition) -> Card:
    """Draw a sheet with its numbers."""
    health = sheet.health
    card = glance_card(sheet)
    card.lines = [
        scores_line(sheet, edition.attributes),
        scores_line(sheet, edition.skills),
        _list_line("Focuses", sheet.focuses),
        _list_line("Traits", sheet.traits),
        _list_line("Talents", sheet.talents),
        _list_line("Values", sheet.values),
        dotted(
            f"Stress {bar(health.stress, sheet.max_stress)}",
            health.fatigue and f"Fatigue {health.fatigue}",
            not sheet.is_npc and f"{edition.points.name} {sheet.fortune}",
        ),
        dotted(
            sheet.courage and f"Courage {sheet.courage}",
            sheet.scale and f"Scale {sheet.scale}",
            sheet.implacable and f"Implacable {sheet.implacable}",
            sheet.resilient and "Resilient",
        ),
        *card.lines,
    ]
    card.facts |= {
        "attributes": dict(sheet.attributes),
        "skills": dict(sheet.skills),
        "focuses": list(sheet.focuses),
        "stress": health.stress,
        "max_stress": sheet.max_stress,
        "fatigue": health.fatigue,
        "fortune": sheet.fortune,
    }
    return card


def glance_card(sheet: Sheet) -> Card:
    """Draw what anyone can see of a character: its Harms and conditions."""
    health = sheet.health
    harms = [str(it) for it in health.harms]
    facts = {
        "name": sheet.name,
        "tier": sheet.tier,
        "harms": len(health.harms),
        "defeated": health.defeated,
        "dying": health.dying,
        "conditions": list(health.conditions),
    }
    lines = [_list_line("Harms", harms), _list_line("Conditions", health.conditions)]
    return Card(dotted(sheet.name, standing(sheet), _state(sheet)), lines, facts=facts)


def standing(sheet: Sheet) -> str:
    """Say whose a character is, or what kind of NPC."""
    if not sheet.is_npc:
        return f"played by {sheet.owner.name}" if sheet.owner else "no player yet"
    group = f", group of {sheet.group_size}" if sheet.group_size > 1 else ""
    return f"{sheet.tier.title()} {'ally' if sheet.ally else 'NPC'}{group}"


def roster_line(sheet: Sheet, *, active: bool) -> str:
    """Write a character's line in a list, which holds no hidden number."""
    harms = len(sheet.health.harms)
    hurt = _state(sheet) or (harms and counted(harms, "Harm"))
    return dotted(sheet.name, standing(sheet), active and "active", hurt)


def scores_line(sheet: Sheet, names: Iterable[str]) -> str:
    """Write attributes or skills with their ratings."""
    return dotted(*(f"{name} {sheet.rating(name)}" for name in names))


def is_clipped(sheet: Sheet) -> bool:
    """Tell whether the card had to cut one of the lists short."""
    lists = (sheet.focuses, sheet.traits, sheet.talents, sheet.values)
    return any(len(_joined(it)) > _LONGEST_LINE for it in lists)


def _state(sheet: Sheet) -> str:
    return sheet.health.state.capitalize()


def _joined(entries: list[str]) -> str:
    return ("; " if any("," in it for it in entries) else ", ").join(entries)


def _list_line(label: str, entries: list[str]) -> str:
    text = _joined(entries)
    cut = "…" if len(text) > _LONGEST_LINE else ""
    return f"{label}: {text[:_LONGEST_LINE]}{cut}" if text else ""
