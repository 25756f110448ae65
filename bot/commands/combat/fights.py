"""What other topics ask of a fight. Each takes keys, and has an answer outside a fight too."""

from bot.commands.combat.hooks import Standing, combatant_described
from bot.state.sheets import Sheet
from bot.table import Table
from rules.refusal import Refusal
from rules.twod20.turns.actions import ActionList, action_lists
from rules.twod20.turns.fight import Combatant, Fight, Side
from rules.twod20.turns.states import State
from rules.twod20.turns.zones import Range, Zone


def current_fight(table: Table) -> Fight | None:
    """Give the fight, if there is one."""
    return table.records.get(Fight, "")


def need_fight(table: Table) -> Fight:
    """Give the fight, or refuse."""
    if fight := current_fight(table):
        return fight
    raise Refusal("There is no fight going on. The GM starts one with /combat start.")


def action_list(table: Table) -> ActionList:
    """Give the actions and prices that the campaign plays with."""
    return action_lists()[table.edition.action_list]


def combatant(table: Table, key: str) -> Combatant | None:
    """Give a combatant, if there is a fight and they are in it."""
    fight = current_fight(table)
    return fight.get(key) if fight else None


def combatant_for(sheet: Sheet) -> Combatant:
    """Make the combatant that a character joins as."""
    side: Side = "adversaries" if sheet.is_adversary else "players"
    return Combatant(key=sheet.key, name=sheet.name, side=side)


def standing(table: Table, who: Combatant) -> Standing:
    """Look a combatant up in the record behind it."""
    found = Standing(who.name)
    if who.kind == "character":
        sheet = table.records.get(Sheet, who.key)
        found.out = sheet is None or sheet.health.defeated
        if sheet:
            found.name, found.owner, found.sheet = sheet.name, sheet.owner, sheet
    combatant_described.fire(table, who, found)
    return found


def out_of_action(table: Table, fight: Fight) -> set[str]:
    """Give the keys of those who get no turn."""
    return {it.key for it in fight.combatants if standing(table, it).out}


def zone_of(table: Table, key: str) -> Zone | None:
    """Give a combatant's zone."""
    fight = current_fight(table)
    return fight.zone_of(key) if fight else None


def range_between(table: Table, one: str, other: str) -> Range | None:
    """Give the range between two combatants, or None where the attacker picks it."""
    fight = current_fight(table)
    return fight.range_between(one, other) if fight else None


def in_reach(table: Table, one: str, other: str) -> bool:
    """Tell whether two combatants are in Reach of each other."""
    fight = current_fight(table)
    return fight is not None and fight.in_reach(one, other)


def engage(table: Table, one: str, other: str) -> None:
    """Put two combatants in Reach, as a melee attack does. The first goes to the other's zone."""
    fight = current_fight(table)
    if fight and (mover := fight.get(one)) and (met := fight.get(other)):
        zone = fight.zone_of(other)
        if zone and zone is not fight.zone_of(one):
            fight.place(mover, zone.name)
        fight.engage(mover, met)


def enemies_in_reach(table: Table, key: str) -> list[Combatant]:
    """List the enemies in a combatant's Reach who are still up."""
    fight = current_fight(table)
    if not (fight and (who := fight.get(key))):
        return []
    near = map(fight.need, who.reach)
    return [it for it in near if it.side != who.side and not standing(table, it).out]


def has_cover(table: Table, key: str) -> bool:
    """Tell whether a combatant's zone or states give them Cover."""
    zone = zone_of(table, key)
    return bool(zone and zone.cover.dice) or any(it.cover for it in states_of(table, key))


def states_of(table: Table, key: str) -> list[State]:
    """List a combatant's timed states."""
    who = combatant(table, key)
    return who.states if who else []


def has_state(table: Table, key: str, name: str) -> bool:
    """Tell whether a combatant holds a state, such as `states.AIM`."""
    return any(it.name == name for it in states_of(table, key))


def use_state(table: Table, key: str, name: str) -> bool:
    """Use a state up, and tell whether it was held."""
    who = combatant(table, key)
    return bool(who and who.use_state(name))


def has_reaction(table: Table, key: str) -> bool:
    """Tell whether the round's reaction is unused, and it is not their turn. Tiers are not read."""
    fight = current_fight(table)
    who = fight.get(key) if fight else None
    return not (fight and who and (who.reacted or fight.is_turn_of(key)))


def use_reaction(table: Table, key: str) -> None:
    """Use up a combatant's reaction for the round."""
    if who := combatant(table, key):
        who.reacted = True
