"""Putting a vehicle, with everyone in it, on a fight's board."""

from bot.cards.vehicles import states_of
from bot.commands.combat.fights import combatant_for, current_fight
from bot.commands.combat.hooks import Standing, combatant_described
from bot.commands.vehicles.finding import is_concealed, people_in, pilot_of, vehicle_of
from bot.table import Table
from rules.names import counted
from rules.twod20.turns.fight import Combatant, Fight
from rules.twod20.vehicles.vehicle import Vehicle

VEHICLE = "vehicle"


def muster(table: Table, fight: Fight, vehicle: Vehicle) -> Combatant:
    """Join a vehicle and those aboard to a fight. It is on its pilot's side."""
    people = [fight.join(combatant_for(sheet)) for _, sheet in people_in(table, vehicle)]
    joining = Combatant(key=vehicle.key, name=vehicle.name, kind=VEHICLE, takes_turns=False)
    joining.side = "players" if vehicle.tier == "pc" else "adversaries"
    if people:
        joining.side, joining.zone = people[0].side, people[0].zone
    joined = fight.join(joining)
    joined.side = joining.side
    for person in people:
        if person.aboard != joined.key:
            fight.place(person, joined.zone)
            person.aboard = joined.key
    return joined


def move_to(fight: Fight, vehicle: Combatant, zone: str) -> None:
    """Move a vehicle with everyone aboard."""
    for moved in fight.combatants:
        if vehicle.key in (moved.key, moved.aboard):
            fight.place(moved, zone)


def step_out(table: Table, character: str) -> None:
    """Leave someone who has got out standing in their vehicle's zone."""
    fight = current_fight(table)
    if fight and (person := fight.get(character)):
        zone = fight.zone_of(character)
        person.aboard, person.zone = "", zone.name if zone else ""


@combatant_described.listen
def _describe(table: Table, who: Combatant, standing: Standing) -> None:
    if who.aboard and (carrier := vehicle_of(table, who.key)):
        occupant = carrier.occupant(who.key)
        assert occupant is not None
        standing.parts.insert(0, f"{occupant.seat}, {occupant.room or carrier.name}")
    if who.kind != VEHICLE:
        return
    vehicle = table.records.get(Vehicle, who.key)
    standing.out = vehicle is None or vehicle.defeated
    if vehicle is None:
        return
    pilot = pilot_of(table, vehicle)
    standing.name, standing.owner = vehicle.name, pilot.owner if pilot else None
    if vehicle.stress and not is_concealed(table, vehicle):
        standing.parts.append(f"stress {vehicle.stress}/{vehicle.profile.max_stress}")
    standing.parts += [counted(len(vehicle.harms), "Harm")] if vehicle.harms else []
    standing.parts += states_of(vehicle)
